package storage

import (
	"bytes"
	"reflect"
	"strconv"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func pocket(v value) Pocket {
	return Pocket{For: v.target, More: []Pocket{{Label: strconv.Itoa(v.n), More: []Pocket{{For: v.target}}}}}
}

func pockets(v value) (b ecs.Buffer[Pocket]) {
	for range v.n + 1 {
		b.Append(pocket(v))
	}
	return b
}

func pack(v value) Pack {
	p := Pack{Marks: make([]int32, v.n+1), Grudge: map[ecs.Entity]Pocket{{}: pocket(v)}}
	p.Marks[0], p.Sides[1].Inner = int32(v.n), pocket(v)
	return p
}

func unpack(p Pack) value {
	v := value{int(p.Marks[0]), p.Sides[1].Inner.For}
	return agreed(v, v.n >= 0 && reflect.DeepEqual(p, pack(v)))
}

// ownedMemory calls visit with each slice and map of a value from pack or pockets, the innermost first.
func ownedMemory(component any, visit func(reflect.Value)) {
	inPocket := func(p Pocket) {
		visit(reflect.ValueOf(p.More[0].More))
		visit(reflect.ValueOf(p.More))
	}
	switch c := component.(type) {
	case Pack:
		inPocket(c.Sides[1].Inner)
		inPocket(c.Grudge[ecs.Entity{}])
		visit(reflect.ValueOf(c.Grudge))
		visit(reflect.ValueOf(c.Marks))
	case ecs.Buffer[Pocket]:
		for _, p := range c.All() {
			inPocket(p)
		}
	}
}

// scribble wipes what a component owns, which must not show in any copy.
func scribble(component any) { ownedMemory(component, reflect.Value.Clear) }

func (h *history) checkUnshared() {
	owners := map[unsafe.Pointer]ID{}
	for id, r := range h.model {
		claim := func(v reflect.Value) {
			if other, taken := owners[v.UnsafePointer()]; taken {
				h.t.Fatalf("entities %d and %d share a %s", id, other, v.Type())
			}
			owners[v.UnsafePointer()] = id
		}
		if r.has(packKind) {
			ownedMemory(*ecs.Mut[Pack](h.w, h.handles[id]), claim)
		}
		if r.has(pocketsKind) {
			ownedMemory(*ecs.Mut[ecs.Buffer[Pocket]](h.w, h.handles[id]), claim)
		}
	}
}

func TestOwnedNilAndEmptyStaySo(t *testing.T) {
	w := ecs.NewWorld()
	require.Equal(t, Pack{}, *ecs.Mut[Pack](w, ecs.Spawn(w, Pack{})))

	empty := Pack{Marks: make([]int32, 0, 8), Grudge: map[ecs.Entity]Pocket{}}
	own := ecs.Mut[Pack](w, ecs.Spawn(w, empty))
	require.Equal(t, empty, *own)
	own.Marks, own.Grudge[ecs.Entity{}] = append(own.Marks, 7), Pocket{}
	require.Equal(t, []int32{0}, empty.Marks[:1], "the template's spare room was shared")
	require.Empty(t, empty.Grudge)
}

func TestOwnedElementsWithReferences(t *testing.T) {
	w := ecs.NewWorld()
	template := Grid{Rows: [][]int{{1}, nil}, Pins: []*int{new(1)}}
	own := ecs.Mut[Grid](w, w.Clone(w.Spawn(template)))
	require.Same(t, template.Pins[0], own.Pins[0])
	template.Rows[0][0], template.Pins[0] = 2, nil
	require.Equal(t, Grid{[][]int{{1}, nil}, []*int{new(1)}}, *own)
}

func TestOwnedByAChunk(t *testing.T) {
	w := ecs.NewWorld()
	template := Roster{[]string{"a"}}
	e := w.Spawn(template)
	template.Names[0] = "b"
	require.Equal(t, []string{"a"}, ecs.Mut[Roster](w, e).Names)
}

func TestGetCopiesTheOwnedFieldsOfABundle(t *testing.T) {
	w := ecs.NewWorld()
	want := Packer{1, pack(value{n: 1}), pockets(value{n: 2})}
	e := ecs.Spawn(w, want)
	for range 2 {
		got, _ := ecs.Get[Packer](w, e)
		require.Equal(t, want, got)
		scribble(got.Pack)
		scribble(got.Pockets)
	}
}

func TestHandlesInOwnedKeysAreRewritten(t *testing.T) {
	w := ecs.NewWorld()
	app, root, outsider := start(t, w), w.Spawn(ID(1)), w.Spawn(ID(2))
	dead := w.Spawn(ID(3))
	w.Despawn(dead)
	ecs.Resource[Script](w).Record = func(cmd *ecs.Commands) {
		child, nobody := cmd.Spawn(ecs.ChildOf{Target: root}), cmd.Clone(dead)
		ecs.Set(cmd, root, Pack{Grudge: map[ecs.Entity]Pocket{child: {Label: "child"}, outsider: {For: child}, nobody: {}}})
	}
	require.NoError(t, app.Update(0))
	for _, e := range []ecs.Entity{root, w.Clone(root)} {
		child := childKind.sources(w, e)[0]
		require.Equal(t, map[ecs.Entity]Pocket{child: {Label: "child"}, outsider: {For: child}}, ecs.Mut[Pack](w, e).Grudge)
	}
}

func TestAnOwnedCyclePanics(t *testing.T) {
	loop := make([]Pocket, 1)
	loop[0].More = loop
	require.PanicsWithValue(t, "ecs: an owned []storage.Pocket holds itself, so it cannot be copied; break the cycle, or remove the tag",
		func() { ecs.NewWorld().Spawn(ecs.BufferOf(loop...)) })
}

func TestChangedGoesByOwnedContents(t *testing.T) {
	w := ecs.NewWorld()
	app, e := start(t, w), w.Spawn(pack(value{n: 1}))
	after := func(edit func(*Pack)) Repacks {
		edit(ecs.Mut[Pack](w, e))
		*ecs.Resource[Repacks](w) = nil
		require.NoError(t, app.Update(0))
		return *ecs.Resource[Repacks](w)
	}
	require.Empty(t, after(func(*Pack) {}))
	require.Empty(t, after(func(p *Pack) { *p = pack(value{n: 1}) }))
	require.Equal(t, Repacks{{1, 5}}, after(func(p *Pack) { p.Marks[0] = 5 }))
	require.Equal(t, Repacks{{5, 6}}, after(func(p *Pack) { p.Marks[0] = 6 }))
	require.Len(t, after(func(p *Pack) { p.Marks = append(p.Marks, 0) }), 1)
	require.Len(t, after(func(p *Pack) { p.Grudge[ecs.Entity{}].More[0].Label = "x" }), 1)
	require.Len(t, after(func(p *Pack) { p.Grudge = map[ecs.Entity]Pocket{e: p.Grudge[ecs.Entity{}]} }), 1)
	require.Len(t, after(func(p *Pack) { p.Sides[0].Inner.More = []Pocket{} }), 1)
	require.Empty(t, after(func(*Pack) {}))
}

func TestOwnedFieldsAreSaved(t *testing.T) {
	w := ecs.NewWorld()
	want := Packer{1, pack(value{n: 1}), pockets(value{n: 2})}
	e := ecs.Spawn(w, want)
	var snapshot ecs.Snapshot
	require.NoError(t, w.Save(&snapshot))
	sum := w.Checksum()
	for range 2 {
		scribble(*ecs.Mut[Pack](w, e))
		scribble(*ecs.Mut[ecs.Buffer[Pocket]](w, e))
		require.NotEqual(t, sum, w.Checksum())
		require.NoError(t, w.Restore(&snapshot))
		require.Equal(t, sum, w.Checksum())
	}
	var file bytes.Buffer
	loaded := ecs.NewWorld()
	require.NoError(t, save.Write(&file, w))
	require.NoError(t, save.Read(&file, loaded))
	got, _ := ecs.Get[Packer](loaded, e)
	require.Equal(t, want, got)
}
