package storage

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func panicText(f func()) (text string) {
	defer func() { text = fmt.Sprint(recover()) }()
	f()
	return ""
}

func get[T any, P ecs.Component[T]](t *testing.T, w *ecs.World, e ecs.Entity) T {
	t.Helper()
	v, ok := ecs.Get[T, P](w, e)
	require.True(t, ok)
	return v
}

func play(t *testing.T, w *ecs.World, record func(*ecs.Commands)) error {
	app := start(t, w)
	defer app.Close()
	ecs.Resource[Script](w).Record = record
	return app.Update(0)
}

// Package variables are initialised in no promised order with the generated ones.
var earlyWorld = ecs.NewWorld()
var early = earlyWorld.Spawn(Body{ID: 3}, Team{4})

func TestSpawnDuringInitialisation(t *testing.T) {
	assert.Equal(t, ID(3), get[ID](t, earlyWorld, early))
}

func TestBadHandlesDoNothing(t *testing.T) {
	other := ecs.NewWorld()
	ecs.SpawnN(other, 50, func(i int) ID { return ID(i) })
	w := ecs.NewWorld()
	dead := w.Spawn(ID(0))
	w.Despawn(dead)
	live := w.Spawn(ID(1), Switch{2})
	freed := w.Spawn(ID(2))
	w.Despawn(freed)
	var provisional ecs.Entity
	require.NoError(t, play(t, other, func(cmd *ecs.Commands) { provisional = cmd.Spawn(Tag{}) }))

	for _, e := range []ecs.Entity{{}, dead, freed, other.Spawn(Tag{}), provisional} {
		_, has := ecs.Get[ID](w, e)
		_, found := NewEveryoneQuery(w).Get(e)
		assert.Equal(t, make([]bool, 10), []bool{
			has, found, w.Alive(e), w.Despawn(e), ecs.Has[ID](w, e), ecs.Set(w, e, ID(9)), ecs.Remove[ID](w, e),
			ecs.Mut[ID](w, e) != nil, ecs.SetEnabled[Switch](w, e, false), ecs.Set(w, live, Likes{Target: e}) && !e.IsZero(),
		}, "%v", e)
		assert.Zero(t, w.Clone(e))
	}
	assert.Equal(t, 1, w.Len())
	assert.Equal(t, ID(1), get[ID](t, w, live))
}

func TestMisuseSaysWhatToDo(t *testing.T) {
	type player struct{ Pos }
	w := ecs.NewWorld()
	e := w.Spawn(ID(1), Team{}, Likes{})
	spawn := func(values ...any) func() { return func() { w.Spawn(values...) } }
	for want, f := range map[string]func(){
		"pass the storage.Pos itself":                   spawn(&Pos{}),
		"storage.player, which is not a component":      spawn(player{}),
		"int, which is not a component":                 spawn(7),
		"given nil":                                     spawn(nil),
		"storage.Pos is given twice":                    spawn(Body{}, Pos{}),
		"storage.Team cannot be changed in place":       func() { ecs.Mut[Team](w, e) },
		"storage.Likes cannot be changed in place":      func() { ecs.Mut[Likes](w, e) },
		"declare it //ecs:component enableable":         func() { ecs.SetEnabled[ID](w, e, false) },
		"storage.ID is not a relation":                  func() { ecs.NewRelated[ID](w) },
		"storage.Body is a bundle, which has no lookup": func() { ecs.NewLookup[Body](w) },
		"storage.Zone cannot be changed in place":       func() { ecs.NewLookupRW[Zone](w) },
		"mark it //ecs:buffer":                          func() { ecs.Spawn(w, ecs.BufferOf(1)) },
		"belongs to another world":                      func() { w.DespawnAll(NewTaggedQuery(ecs.NewWorld())) },
		"a zero query":                                  func() { TaggedQuery{}.Len() },
		"a zero Commands":                               func() { new(ecs.Commands).Despawn(e) },
		"a zero World cannot be used; make one with":    func() { ecs.Spawn(new(ecs.World), Tag{}) },
	} {
		assert.Contains(t, panicText(f), want)
	}
	assert.Equal(t, 1, w.Len())
}

func TestStructuralChangeInLoop(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 3, func(i int) ID { return ID(i) })
	q := NewEveryoneQuery(w)
	for r := range q.All() {
		assert.True(t, ecs.Set(w, r.Entity, r.ID+1), "overwriting is no structural change")
	}
	assert.Contains(t, panicText(func() {
		for r := range q.All() {
			ecs.Set(w, r.Entity, Tag{})
		}
	}), "Commands")
	assert.Contains(t, panicText(func() {
		for range q.Chunks() {
			w.Spawn(ID(0))
		}
	}), "Commands")
	for r := range q.All() {
		w.Despawn(r.Entity)
		break
	}
	assert.Equal(t, 3, q.Len())
}

func TestSingle(t *testing.T) {
	w := ecs.NewWorld()
	var found []bool
	for _, values := range [][]any{{Tag{}}, {ID(1)}, {ID(2), Tag{}}} {
		w.Spawn(values...)
		r, ok := NewEveryoneQuery(w).Single()
		found = append(found, ok && r.ID == 1)
	}
	assert.Equal(t, []bool{false, true, false}, found)
}

func TestColumnsCannotBeExtendedIntoOtherRows(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 3, func(i int) ID { return ID(i) })
	for c := range NewEveryoneQuery(w).Chunks() {
		assert.Equal(t, []int{3, 3, 3}, []int{c.Len(), cap(c.ID()), cap(c.Entity())})
	}
}

func TestBundles(t *testing.T) {
	w := ecs.NewWorld()
	prefab := Soldier{Body{ID: 4}, Team{2}, ecs.BufferOf(Item{}, Item{}, Item{})}
	a, b := ecs.Spawn(w, prefab), w.Spawn(Switch{})
	assert.False(t, ecs.Has[Soldier](w, b))
	assert.True(t, ecs.Set(w, b, prefab))
	ecs.Mut[ecs.Buffer[Item]](w, a).Set(0, Item{Owner: a})
	assert.Zero(t, prefab.Items.At(0), "the prefab shares its buffer")
	assert.Equal(t, prefab, get[Soldier](t, w, b))
	assert.True(t, ecs.Remove[Body](w, b))
	assert.Equal(t, []bool{false, false, true}, []bool{ecs.Has[Pos](w, b), ecs.Has[Tag](w, b), ecs.Has[Team](w, b)})
}

func TestSpawnNMayNest(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 3, func(i int) ID {
		ecs.SpawnN(w, 1, func(int) ID { return ID(10 + i) })
		return ID(i)
	})
	var ids []ID
	for r := range NewEveryoneQuery(w).All() {
		ids = append(ids, r.ID)
	}
	assert.ElementsMatch(t, []ID{0, 1, 2, 10, 11, 12}, ids)
}

func TestBufferMethods(t *testing.T) {
	b := ecs.BufferOf(1, 2, 3)
	b.Insert(1, 7, 8)
	b.RemoveAt(0)
	b.Append(9)
	b.Truncate(9)
	assert.Equal(t, []int{7, 8, 2, 3, 9}, b.Items())
	b.Truncate(2)
	assert.Equal(t, []int{7, 8}, b.Items())
	b.Clear()
	assert.Zero(t, b.Len())
}

func TestCommandsCopyBuffersWhenRecorded(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(ID(0))
	require.NoError(t, play(t, w, func(cmd *ecs.Commands) {
		b := ecs.BufferOf(Item{Owner: e})
		ecs.Set(cmd, e, b)
		b.Set(0, Item{})
	}))
	assert.Equal(t, e, get[ecs.Buffer[Item]](t, w, e).At(0).Owner)
}

func TestRemoveThenDespawnByCommand(t *testing.T) {
	w := ecs.NewWorld()
	e, keep := w.Spawn(ID(0), Pos{}), w.Spawn(ID(1), Pos{})
	require.NoError(t, play(t, w, func(cmd *ecs.Commands) {
		ecs.Remove[Pos](cmd, e)
		cmd.Despawn(e)
		cmd.Despawn(e)
		ecs.Set(cmd, e, Tag{})
		ecs.Set(cmd, cmd.Clone(keep), Tag{})
	}))
	assert.Equal(t, 2, w.Len())
	clone, _ := NewTaggedQuery(w).Single()
	assert.Equal(t, ID(1), clone.ID)
}

func TestChunkComponent(t *testing.T) {
	w := ecs.NewWorld()
	a, b := w.Spawn(ID(0), Bounds{}), w.Spawn(ID(1), Bounds{})
	ecs.Mut[Bounds](w, a).N = 5
	assert.Equal(t, Bounds{5}, get[Bounds](t, w, b), "one value a chunk")
	ecs.Set(w, a, Tag{})
	assert.Equal(t, []Bounds{{0}, {5}}, []Bounds{get[Bounds](t, w, a), get[Bounds](t, w, b)})
	ecs.Set(w, b, Tag{})
	ecs.Remove[Tag](w, b)
	assert.Zero(t, get[Bounds](t, w, b), "an emptied chunk forgets its value")
}

func TestRepeatedSmallBatchesLeaveNoTrailOfChunks(t *testing.T) {
	w := ecs.NewWorld()
	for i := range 100 {
		w.Spawn(ID(i), Pos{})
		ecs.SetAll(w, NewPlacedQuery(w), Tag{})
	}
	assert.Len(t, slices.Collect(NewTaggedQuery(w).Chunks()), 1)
}

func TestWholeChunksMoveNoRow(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(ID(0), Pos{})
	for range 1000 {
		w.Spawn(ID(0), Pos{})
	}
	before := ecs.Mut[Pos](w, e)
	ecs.SetAll(w, NewPlacedQuery(w), Tag{})
	ecs.RemoveAll[Tag](w, NewTaggedQuery(w))
	assert.Same(t, before, ecs.Mut[Pos](w, e))
}
