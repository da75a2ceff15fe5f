package saved

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved/values"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func TestSnapshotSharesNothing(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(
		values.All{Lists: [][]int16{{1}}, ByCell: map[values.Cell][]string{{}: {"a"}}, Chain: &values.Chain{Value: 1}},
		values.Brain{Weight: new(1.0)}, ecs.BufferOf(values.Note{Words: []string{"a"}}),
	)
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	sum := w.Checksum()
	for _, write := range []func(*values.All){
		func(a *values.All) { a.Lists[0][0]++ },
		func(a *values.All) { a.ByCell[values.Cell{}][0] = "b" },
		func(a *values.All) { a.Chain.Value++ },
		func(*values.All) { *ecs.Mut[values.Brain](w, e).Weight = 2 },
		func(*values.All) { ecs.Mut[ecs.Buffer[values.Note]](w, e).At(0).Words[0] = "b" },
	} {
		for range 2 { // the second time writes to what the restore made
			write(ecs.Mut[values.All](w, e))
			assert.NotEqual(t, sum, w.Checksum())
			require.NoError(t, w.Restore(&s))
			assert.Equal(t, sum, w.Checksum())
		}
	}
}

func TestTransient(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(values.All{Int: 1}, values.Sprite{})
	sum := w.Checksum()
	ecs.Mut[values.All](w, e).Counter = 5
	ecs.Mut[values.Sprite](w, e).Draw = func() {}
	ecs.Resource[Screen](w).Drawn = 1
	ecs.Send(w, values.Click{})
	assert.Equal(t, sum, w.Checksum())

	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	ecs.Resource[Screen](w).Drawn = 2
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, values.All{Int: 1}, *ecs.Mut[values.All](w, e))
	assert.Nil(t, ecs.Mut[values.Sprite](w, e).Draw)
	assert.Equal(t, 2, ecs.Resource[Screen](w).Drawn)
	assert.Zero(t, ecs.NewEventReader[values.Click](w).Len())
}

func TestSaveRefuses(t *testing.T) {
	w := ecs.NewWorld()
	var s ecs.Snapshot
	assert.ErrorContains(t, w.Restore(&s), "empty snapshot")
	require.NoError(t, w.Save(&s))

	e := w.Spawn(values.Leaky{})
	assert.ErrorContains(t, w.Save(&s), "values.Leaky.Parts[].Done has type chan bool, which cannot be saved; give it or a type around it a Clone method")
	w.Despawn(e)
	ecs.Resource[values.Wrapped](w).Extra = new(1)
	assert.ErrorContains(t, w.Save(&s), "values.Wrapped.Extra has type *int")
	require.NoError(t, w.Restore(&s), "a refusal leaves the snapshot whole")

	loop := make([]values.Tree, 1)
	loop[0].Kids = loop
	w.Spawn(loop[0])
	assert.ErrorContains(t, w.Save(&s), "holds itself")
	assert.ErrorContains(t, w.Restore(&s), "empty snapshot")
}

func TestNotInTheMiddleOfAFrame(t *testing.T) {
	g := start(t, ecs.NewWorld(), 1)
	defer g.app.Close()
	var s ecs.Snapshot
	require.NoError(t, g.Save(&s))
	system := *Schedule.Startup[0].System
	system.Run = func(*ecsimpl.Call) error { return errors.Join(g.Save(&s), g.Restore(&s)) }
	g.app.Close()
	app, err := ecs.NewApp(g.World, &ecs.Plan{Fixed: []ecsimpl.Node{{System: &system}}})
	require.NoError(t, err)
	defer app.Close()
	assert.Equal(t, 2, strings.Count(app.Step().Error(), "in the middle of a frame"))
}

func TestReadersAndResourcesOutliveARestore(t *testing.T) {
	w := ecs.NewWorld()
	early, total := ecs.NewEventReader[Shout](w), ecs.Resource[Total](w)
	ecs.Send(w, Shout(1))
	assert.Equal(t, []Shout{1}, slices.Collect(early.All()))
	ecs.Send(w, Shout(2))
	*total = 7
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))

	ecs.Send(w, Shout(3))
	late := ecs.NewEventReader[Shout](w)
	assert.Equal(t, []Shout{2, 3}, slices.Collect(early.All()))
	*total = 8
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, []Shout{2}, slices.Collect(early.All()))
	assert.Equal(t, []Shout{1, 2}, slices.Collect(late.All()))
	assert.Equal(t, Total(7), *total)
}

func TestChecksumIgnoresPaddingAndNaNBits(t *testing.T) {
	sum := func(padding byte, nan uint32) uint64 {
		w := ecs.NewWorld()
		e := w.Spawn(Genes{Awake: true}, Position{X: math.Float32frombits(nan)})
		// Code is aligned, so the byte after Awake is padding.
		*(*byte)(unsafe.Add(unsafe.Pointer(ecs.Mut[Genes](w, e)), 1)) = padding
		return w.Checksum()
	}
	assert.Equal(t, sum(0, 0x7fc00000), sum(0xff, 0xffc00001))
	assert.NotEqual(t, sum(0, 0x7fc00000), sum(0, 0x7f800000))
}

func TestChecksumSeesEachKindOfState(t *testing.T) {
	build := func(seed uint64, change func(w *ecs.World, a, b, c ecs.Entity)) uint64 {
		w := ecs.NewWorld(ecs.Seed(seed))
		a := w.Spawn(Shield(1), Team{"a"}, Heat(1), ecs.BufferOf(Stop{1}))
		change(w, a, w.Spawn(Follows{Target: a}), w.Spawn(Follows{Target: a}))
		return w.Checksum()
	}
	nothing := func(*ecs.World, ecs.Entity, ecs.Entity, ecs.Entity) {}
	sums := map[uint64]string{build(1, nothing): "seed"}
	for name, change := range map[string]func(w *ecs.World, a, b, c ecs.Entity){
		"nothing":  nothing,
		"value":    func(w *ecs.World, a, _, _ ecs.Entity) { ecs.Set(w, a, Shield(2)) },
		"disabled": func(w *ecs.World, a, _, _ ecs.Entity) { ecs.SetEnabled[Shield](w, a, false) },
		"shared":   func(w *ecs.World, a, _, _ ecs.Entity) { ecs.Set(w, a, Team{"b"}) },
		"chunk":    func(w *ecs.World, a, _, _ ecs.Entity) { ecs.Set(w, a, Heat(2)) },
		"buffer":   func(w *ecs.World, a, _, _ ecs.Entity) { ecs.Set(w, a, ecs.BufferOf(Stop{2})) },
		"resource": func(w *ecs.World, _, _, _ ecs.Entity) { *ecs.Resource[Mood](w) = 1 },
		"event":    func(w *ecs.World, _, _, _ ecs.Entity) { ecs.Send(w, Shout(0)) },
		"siblings": func(w *ecs.World, a, b, _ ecs.Entity) { ecs.Set(w, b, Follows{}); ecs.Set(w, b, Follows{Target: a}) },
		"freed bc": func(w *ecs.World, _, b, c ecs.Entity) { w.Despawn(b); w.Despawn(c) },
		"freed cb": func(w *ecs.World, _, b, c ecs.Entity) { w.Despawn(c); w.Despawn(b) },
	} {
		sum := build(0, change)
		assert.Empty(t, sums[sum], name)
		sums[sum] = name
	}
}

func TestAnAppChangesNoChecksum(t *testing.T) {
	w := ecs.NewWorld()
	ecs.Send(w, Shout(1))
	w.Spawn(Position{})
	sum := w.Checksum()
	defer start(t, w, 2).app.Close()
	assert.Equal(t, sum, w.Checksum())
}

func TestWarmSnapshotsAllocateNothing(t *testing.T) {
	g := start(t, ecs.NewWorld(), 1)
	defer g.app.Close()
	ecs.SpawnN(g.World, 9000, func(i int) Position { return Position{X: float32(i)} })
	e := g.Spawn(Genes{}, Shield(1), Team{"a"}, Heat(1), ecs.BufferOf(Stop{1}))
	g.Spawn(Follows{Target: e})
	ecs.SetEnabled[Shield](g.World, e, false)
	ecs.Send(g.World, Shout(1))
	var s ecs.Snapshot
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		if g.Save(&s) != nil || !g.Despawn(ecs.Spawn(g.World, Position{})) || g.Restore(&s) != nil {
			t.Fail()
		}
	}))
}
