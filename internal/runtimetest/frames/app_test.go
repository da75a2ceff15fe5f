package frames

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

func start(t *testing.T, w *ecs.World, options ...ecs.Option) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, append([]ecs.Option{ecs.Workers(4)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

func frame(t *testing.T, app *ecs.App) {
	t.Helper()
	require.NoError(t, app.Update(time.Second/60))
}

func takeLog(w *ecs.World) Log {
	l := ecs.Resource[Log](w)
	defer func() { *l = nil }()
	return *l
}

func recovered(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func atEachWorkerCount(t *testing.T, test func(t *testing.T, workers ecs.Option)) {
	for _, n := range []int{1, 2, 8} {
		t.Run(fmt.Sprint(n, " workers"), func(t *testing.T) { test(t, ecs.Workers(n)) })
	}
}

func TestPhasesAndTime(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(Clock{})
	app := start(t, w, ecs.FixedStep(time.Second), ecs.MaxSteps(2))
	require.NoError(t, app.Update(time.Second/2))
	require.NoError(t, app.Draw())
	assert.Equal(t, Log{"startup 0s 0 0 f0 t0", "pre", "update 500ms 0.5 0.5 f1 t0", "post", "draw 0.5"}, takeLog(w))

	require.NoError(t, app.Update(4750*time.Millisecond))
	require.NoError(t, app.Draw())
	assert.Equal(t, Log{
		"pre", "fixed 1s 1 1 f2 t1", "fixed 1s 1 2 f2 t2", "update 4.75s 4.75 5.25 f2 t2", "post", "draw 0.25",
	}, takeLog(w))

	require.NoError(t, app.Step())
	require.NoError(t, app.Run(logUpdate))
	assert.Equal(t, Log{"fixed 1s 1 3 f2 t3", "update 4.75s 4.75 5.25 f2 t3"}, takeLog(w))

	app.Close()
	require.NoError(t, start(t, w, ecs.FixedStep(time.Second)).Update(750*time.Millisecond))
	assert.Equal(t, Log{"pre", "fixed 1s 1 4 f3 t4", "update 750ms 0.75 6 f3 t4", "post"}, takeLog(w), "the world keeps the time")
}

func TestResetStartsAgain(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w)
	old := w.Spawn(Clock{})
	frame(t, app)
	first := slices.Clone(*ecs.Resource[Log](w))
	ecs.Send(w, Key(1))
	w.Reset()
	w.Spawn(Clock{})
	frame(t, app)
	assert.Equal(t, first, takeLog(w))
	assert.False(t, w.Alive(old))
	assert.Zero(t, *ecs.Resource[Heard](w))
}

func TestCommandsPlayAtSyncInRowOrder(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		w := ecs.NewWorld()
		ecs.SpawnN(w, 20_000, func(i int) Seed { return Seed{i} })
		w.Spawn(Counting{})
		frame(t, start(t, w, workers))
		assert.Equal(t, Log{"before 0", "after 20000"}, takeLog(w))
		i := 0
		for s := range NewSproutsQuery(w).All() {
			require.Equal(t, i, s.Sprout.N)
			i++
		}
	})
}

func TestErrorEndsTheFrame(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		w := ecs.NewWorld()
		w.Spawn(Seed{}, Clock{})
		ecs.SpawnN(w, 30_000, func(i int) Fuse { return Fuse{Error: i / 9000} })
		app := start(t, w, workers)
		err := app.Update(0)
		require.ErrorIs(t, err, ErrBurnt)
		assert.EqualError(t, err, "system frames.burn: burnt 1", "the first in row order")
		assert.NotContains(t, takeLog(w), "post")

		w.Reset()
		w.Spawn(Seed{})
		frame(t, app)
		assert.Equal(t, 1, NewSproutsQuery(w).Len(), "the failed frame's commands are dropped")
	})
}

func TestPanicIsRaisedOnTheCaller(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		w := ecs.NewWorld()
		w.Spawn(Seed{})
		ecs.SpawnN(w, 30_000, func(int) Fuse { return Fuse{} })
		bad := w.Spawn(Fuse{Panic: true})
		app := start(t, w, workers)
		err, _ := recovered(func() { _ = app.Update(0) }).(error)
		require.ErrorIs(t, err, ErrBurnt)
		assert.ErrorContains(t, err, "system frames.burn panicked")
		assert.ErrorContains(t, err, "decls.go", "the stack")

		w.Despawn(bad)
		frame(t, app)
		assert.Equal(t, 1, NewSproutsQuery(w).Len())
	})
}

func TestFailedStartupRunsAgain(t *testing.T) {
	w := ecs.NewWorld()
	e := w.Spawn(Early{Fail: true})
	app := start(t, w)
	require.ErrorIs(t, app.Update(0), ErrBurnt)
	ecs.Set(w, e, Early{})
	frame(t, app)
	frame(t, app)
	assert.Equal(t, 1, NewSproutsQuery(w).Len())
}

func TestIndependentSystemsOverlap(t *testing.T) {
	Arrivals.Store(0)
	w := ecs.NewWorld()
	e := w.Spawn(Left{Wait: true}, Right{Wait: true})
	frame(t, start(t, w, ecs.Workers(2)))
	assert.True(t, ecs.Mut[Left](w, e).Met && ecs.Mut[Right](w, e).Met)
}

func TestOneSystemIsSplit(t *testing.T) {
	Arrivals.Store(0)
	w := ecs.NewWorld()
	a, b := w.Spawn(Left{Wait: true}), w.Spawn(Left{Wait: true}, Counting{})
	frame(t, start(t, w, ecs.Workers(2)))
	assert.True(t, ecs.Mut[Left](w, a).Met && ecs.Mut[Left](w, b).Met)
}

func TestGoexitOnAWorkerEndsTheFrame(t *testing.T) {
	Arrivals.Store(0)
	isCaller := func() bool { return strings.Contains(string(debug.Stack()), "TestGoexitOnAWorkerEndsTheFrame(") }
	run := func(*ecsimpl.Call) error {
		if meet() && !isCaller() {
			runtime.Goexit()
		}
		return nil
	}
	plan := &ecs.Plan{Update: []ecsimpl.Node{{System: &ecsimpl.System{Name: "a", Run: run}}, {System: &ecsimpl.System{Name: "b", Run: run}}}}
	app, err := ecs.NewApp(ecs.NewWorld(), plan, ecs.Workers(2))
	require.NoError(t, err)
	defer app.Close()
	assert.Contains(t, fmt.Sprint(recovered(func() { _ = app.Update(0) })), "called runtime.Goexit")
}

func TestOneWorkerStartsNoGoroutine(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SpawnN(w, 20_000, func(int) Dice { return Dice{} })
	before := runtime.NumGoroutine()
	frame(t, start(t, w, ecs.Workers(1)))
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
}

func TestExclusiveSystems(t *testing.T) {
	w := ecs.NewWorld()
	app := start(t, w)
	hook := ecs.Resource[Hook](w)
	hook.World = func(given *ecs.World) {
		given.Spawn(Sprout{})
		assert.ErrorContains(t, app.Update(0), "while the app runs")
	}
	frame(t, app)
	assert.Equal(t, 1, w.Len())

	*hook = Hook{Row: func() { w.Spawn(Sprout{}) }}
	assert.Contains(t, fmt.Sprint(recovered(func() { _ = app.Update(0) })), "take *ecs.Commands")

	*hook = Hook{World: func(*ecs.World) { app.Close() }}
	frame(t, app)
	assert.ErrorContains(t, app.Update(0), "closed app")
}

func TestBadCalls(t *testing.T) {
	newApp := func(w *ecs.World, plan *ecs.Plan, options ...ecs.Option) error {
		_, err := ecs.NewApp(w, plan, options...)
		return err
	}
	planOf := func(s ecsimpl.System) *ecs.Plan { return &ecs.Plan{Post: []ecsimpl.Node{{System: &s}}} }
	stale := new(ecsimpl.Decl)
	ecsimpl.Declare(stale, (*struct{ Gained []int })(nil), ecsimpl.Resource, 0)
	w := ecs.NewWorld()
	app := start(t, w)
	for want, err := range map[string]error{
		"needs a world":                      newApp(nil, Schedule),
		"needs a schedule":                   newApp(ecs.NewWorld(), nil),
		"already has an app":                 newApp(w, Schedule),
		"Workers(0)":                         newApp(ecs.NewWorld(), Schedule, ecs.Workers(0)),
		"FixedStep(0s)":                      newApp(ecs.NewWorld(), Schedule, ecs.FixedStep(0)),
		"MaxSteps(0)":                        newApp(ecs.NewWorld(), Schedule, ecs.MaxSteps(0)),
		"EventBacklog(-1)":                   newApp(ecs.NewWorld(), Schedule, ecs.EventBacklog(-1)),
		"rejected package game":              newApp(ecs.NewWorld(), planOf(ecsimpl.System{Package: "game", Rejected: true})),
		"has gained references":              newApp(ecs.NewWorld(), planOf(ecsimpl.System{Resources: []ecsimpl.Term{{Type: stale}}})),
		"cannot run backwards":               app.Update(-1),
		"meet is not a system of frames.Sch": app.Run(meet),
		"Run was given string":               app.Run("sow"),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestRunOneSystem(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(Seed{}, Clock{})
	app := start(t, w)
	require.NoError(t, app.Run(sow))
	ecs.Send(w, Key(4))
	require.NoError(t, app.Run((*Heard).inSteps))
	assert.Equal(t, 1, NewSproutsQuery(w).Len())
	assert.Equal(t, Heard{Fixed: []Key{4}}, *ecs.Resource[Heard](w))
	assert.Empty(t, takeLog(w))
}

func TestReduceMergesInChunkOrder(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		w := ecs.NewWorld()
		for i := range 3*4096 + 10 {
			e := ecs.Spawn(w, Weight(1+i/4096))
			ecs.SetEnabled[Weight](w, e, i%2 == 0 && i/4096 != 1)
		}
		ecs.Resource[Sum](w).Total = 1
		app := start(t, w, workers)
		frame(t, app)
		frame(t, app)
		assert.Equal(t, Sum{1 + 2*8212, []float32{2048, 6144, 20, 2048, 6144, 20}}, *ecs.Resource[Sum](w))
	})
}

func TestChunkSystemSeesEnabledRowsAndItsChunksValues(t *testing.T) {
	w := ecs.NewWorld()
	var es []ecs.Entity
	for i := range 6 {
		es = append(es, w.Spawn(Weight(i), Bounds{}, Scale(1+i%2*9)))
	}
	ecs.SetEnabled[Weight](w, es[5], false)
	frame(t, start(t, w))
	assert.Equal(t, []Weight{4, 30}, []Weight{ecs.Mut[Bounds](w, es[0]).Max, ecs.Mut[Bounds](w, es[1]).Max})
}

func TestRandDependsOnSeedSystemTimeAndEntity(t *testing.T) {
	rolls := func(seed uint64, frames int, dt time.Duration) (a, b Dice) {
		w := ecs.NewWorld(ecs.Seed(seed))
		e, f := w.Spawn(Dice{}), w.Spawn(Dice{})
		app := start(t, w, ecs.FixedStep(time.Second))
		for range frames {
			require.NoError(t, app.Update(dt))
		}
		return *ecs.Mut[Dice](w, e), *ecs.Mut[Dice](w, f)
	}
	a, b := rolls(7, 1, time.Second)
	assert.Equal(t, Dice{0xf2e3d4d57c89b04d, 0x831ddac29b7136da, 0xcbb5f2d7ee8eb57c}, a, "replays depend on these numbers")
	reseeded, _ := rolls(8, 1, time.Second)
	faster, _ := rolls(7, 2, time.Second/2)
	all := []uint64{a.Update, a.Other, a.Fixed, b.Update, reseeded.Update, faster.Update}
	slices.Sort(all)
	assert.Len(t, slices.Compact(all), 6)
	assert.Equal(t, a.Fixed, faster.Fixed, "a step's numbers do not depend on the frame rate")
}

func TestArenaIsResetForEachCall(t *testing.T) {
	w := ecs.NewWorld()
	w.Spawn(Scratch{})
	e := w.Spawn(Scratch{})
	frame(t, start(t, w))
	assert.False(t, ecs.Mut[Scratch](w, e).Dirty)
}
