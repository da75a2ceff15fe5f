package states

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/states/weather"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// start makes an app whose fixed step is a second.
func start(t testing.TB, w *ecs.World, options ...ecs.Option) *ecs.App {
	app, err := ecs.NewApp(w, Schedule, append([]ecs.Option{ecs.Workers(3), ecs.FixedStep(time.Second)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return app
}

// started returns a world that has entered a screen, with an empty log.
func started(t testing.TB, in screen, options ...ecs.Option) (*ecs.World, *ecs.App) {
	w := ecs.NewWorld()
	app := start(t, w, options...)
	change(t, w, app, in)
	takeLog(w)
	return w, app
}

func change(t testing.TB, w *ecs.World, app *ecs.App, to screen) {
	ecs.SetState(w, to)
	require.NoError(t, app.ApplyStates())
}

// update runs a frame, and returns its log.
func update(t *testing.T, w *ecs.World, app *ecs.App, dt time.Duration) string {
	t.Helper()
	require.NoError(t, app.Update(dt))
	return takeLog(w)
}

func takeLog(w *ecs.World) string {
	s := ecs.Resource[script](w)
	defer func() { s.log = nil }()
	return strings.Join(s.log, " ")
}

func takeNotes(w *ecs.World) notes {
	n := ecs.Resource[notes](w)
	defer func() { *n = nil }()
	return *n
}

func TestTheFirstFrameEntersTheZeroValue(t *testing.T) {
	w := ecs.NewWorld()
	ecs.SetState(w, level)
	app := start(t, w)
	require.NoError(t, app.Draw())
	assert.Equal(t, "boot", takeLog(w))
	assert.Equal(t, menu, ecs.State[screen](w))
	assert.Equal(t, "greet fade build dress play", update(t, w, app, time.Second))
}

func TestTheStepsOfAChange(t *testing.T) {
	w, app := started(t, menu)
	w.Spawn(witness{})
	ecs.SetState(w, level)
	ecs.Resource[script](w).ask = map[string]screen{"play": over}
	assert.Equal(t, "fade build dress play tally fade mourn", update(t, w, app, 2*time.Second))
	assert.Equal(t, notes{"enter 1 props 2 tick 0 delta 0", "exit 1 props 2 tick 1", "enter 2 props 0 tick 1 delta 0", "changed 2"}, takeNotes(w))
	update(t, w, app, 0)
	assert.Empty(t, takeNotes(w))
}

func TestTheLastCallWins(t *testing.T) {
	for _, workers := range []int{1, 2, 8} {
		w, app := started(t, level, ecs.Workers(workers))
		ecs.SetState(w, over)
		ecs.SetState(w, level)
		assert.Empty(t, update(t, w, app, 0), "the present value changes nothing")

		ecs.SpawnN(w, 10_000, func(int) voter { return voter(menu) })
		w.Spawn(voter(over))
		update(t, w, app, 0)
		assert.Equal(t, "tally fade mourn", update(t, w, app, 0))
	}
}

func TestChangesThatChaseEachOtherEnd(t *testing.T) {
	w, app := started(t, menu)
	ecs.Resource[script](w).ask = map[string]screen{"build": over, "mourn": level}
	ecs.SetState(w, level)
	assert.Equal(t, "fade build dress tally fade mourn", update(t, w, app, 0))
	assert.Equal(t, "build dress tally fade mourn", update(t, w, app, 0))
}

func TestScopes(t *testing.T) {
	w, app := started(t, menu)
	early := w.Spawn(ecs.ScopedTo(level))
	both := w.Spawn(ecs.ScopedTo(over), ecs.ScopedTo(weather.Calm))
	freed := w.Spawn(ecs.ScopedTo(menu))
	moody := w.Spawn(ecs.ScopedTo(mood(0)))
	ecs.Remove[ecs.Scope[screen]](w, freed)
	row, _ := newExposedQuery(w).Single()
	assert.Equal(t, over, row.Scope.Value)
	alive := func() []bool { return []bool{w.Alive(early), w.Alive(both), w.Alive(freed), w.Alive(moody)} }

	change(t, w, app, level)
	assert.Equal(t, []bool{true, true, true, true}, alive())
	ecs.SetState(w, weather.Storm)
	ecs.SetState(w, mood(1<<63))
	change(t, w, app, menu)
	assert.Equal(t, []bool{false, false, true, false}, alive())
	assert.Equal(t, mood(1<<63), ecs.State[mood](w))
	assert.Equal(t, 1, w.Len())

	assert.PanicsWithValue(t, "ecs: Scope was given int, which is not a state; mark it //ecs:state and run go generate", func() { w.Spawn(ecs.Scope[int]{}) })
}

func TestAFailedChangeIsTakenUpAgain(t *testing.T) {
	w, app := started(t, menu)
	ecs.Resource[script](w).fail = map[string]int{"dress": 100}
	ecs.SetState(w, level)
	for _, want := range []string{"fade build dress!", "dress!"} {
		assert.ErrorIs(t, app.Update(0), errScripted)
		assert.Equal(t, want, takeLog(w))
		assert.Equal(t, 2, w.Len())
	}
	ecs.SetState(w, menu)
	assert.ErrorIs(t, app.Update(0), errScripted)
	assert.Equal(t, "dress! tally fade greet", update(t, w, app, 0))
	assert.Zero(t, w.Len())
}

func TestResetInAnEnterSystem(t *testing.T) {
	w, app := started(t, level)
	ecs.Resource[script](w).reset = true
	for range 2 {
		ecs.SetState(w, over)
		assert.Equal(t, "tally fade mourn", update(t, w, app, 0))
		assert.Equal(t, "boot greet fade build dress", update(t, w, app, 0))
	}
}

func TestRandomNumbersOfAnEntryGoByStepsAndEntries(t *testing.T) {
	rolls := func(frames int) (all []die) {
		w, app := started(t, menu)
		e := w.Spawn(die(0))
		for range frames {
			update(t, w, app, time.Second/time.Duration(frames))
		}
		for range 2 {
			change(t, w, app, level)
			all = append(all, *ecs.Mut[die](w, e))
			change(t, w, app, menu)
		}
		return all
	}
	got := rolls(1)
	assert.NotEqual(t, got[0], got[1])
	assert.Equal(t, got, rolls(8))
}

func TestEventsAndChangeFilters(t *testing.T) {
	w, app := started(t, over)
	e := w.Spawn(prop{5})
	for i, to := range []screen{menu, level, level, over} {
		change(t, w, app, to)
		ecs.Send(w, shout(i))
		update(t, w, app, 700*time.Millisecond)
	}
	assert.Equal(t, notes{"level 1", "level 2", "seldom 0", "seldom 1", "seldom 2", "entry 0", "entry 1", "entry 2"}, takeNotes(w))

	change(t, w, app, menu)
	ecs.Set(w, e, prop{6})
	ecs.Set(w, e, prop{7})
	change(t, w, app, over)
	assert.Equal(t, notes{"prop 5 to 7", "entry 3"}, takeNotes(w))
}

func TestAKernelReadsAndSetsStates(t *testing.T) {
	w, app := started(t, menu)
	ecs.SpawnN(w, 100, func(i int) fuse { return fuse{1.5 + float32(i)} })
	var seen []screen
	for frame := range 4 {
		if frame == 1 {
			ecs.SetState(w, level)
		}
		update(t, w, app, 0)
		seen = append(seen, ecs.State[screen](w))
	}
	assert.Equal(t, []screen{menu, level, level, over}, seen)
	assert.Equal(t, 102, w.Len())
}

func TestEvery(t *testing.T) {
	w, app := started(t, menu, ecs.FixedStep(time.Hour))
	chimes := func(frames ...time.Duration) (ran []bool) {
		for _, dt := range frames {
			ran = append(ran, strings.Contains(update(t, w, app, dt*time.Second/2), "chime"))
		}
		return ran
	}
	assert.Equal(t, []bool{false, true, false, true, false, true}, chimes(3, 1, 0, 13, 2, 1), "a long frame runs it once")
	ecs.SetState(w, over)
	assert.Equal(t, []bool{false}, chimes(4))
	ecs.SetState(w, menu)
	assert.Equal(t, []bool{false, true}, chimes(1, 3), "what came in another state is not saved up")

	ecs.Resource[script](w).fail = map[string]int{"build": 1}
	ecs.SetState(w, level)
	require.Error(t, app.Update(2*time.Second))
	assert.Equal(t, []bool{true, false}, chimes(0, 0), "a frame that fails before it does not lose it")
}

func TestRun(t *testing.T) {
	w, app := started(t, menu)
	ecs.SetState(w, level)
	var ran []bool
	for _, system := range []any{play, build, build, tally, chime, vote, seeChange, seeChange} {
		ok, err := app.TryRun(system)
		require.NoError(t, err)
		ran = append(ran, ok)
	}
	assert.Equal(t, []bool{false, true, true, true, true, true, true, false}, ran)
	assert.Equal(t, "build build tally chime", takeLog(w))
	assert.NoError(t, app.Run(play), "being skipped is no error")
	assert.Equal(t, "fade build dress play play chime", update(t, w, app, 2*time.Second), "nothing has been used up")

	ecs.Resource[script](w).fail = map[string]int{"play": 1}
	ok, err := app.TryRun(play)
	assert.True(t, ok)
	assert.ErrorIs(t, err, errScripted)
	ok, err = app.TryRun(inPlay)
	assert.False(t, ok)
	assert.ErrorContains(t, err, "is not a system")
}

func TestTheZeroValueWaitsForAnAppThatEntersIt(t *testing.T) {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, &ecs.Plan{Startup: Schedule.Startup})
	require.NoError(t, err)
	assert.Equal(t, "boot", update(t, w, app, 0))
	app.Close()
	for _, want := range []string{"greet", ""} {
		app = start(t, w)
		assert.Equal(t, want, update(t, w, app, 0))
		app.Close()
	}
}

func TestOnlyAChangeShowsInTheChecksum(t *testing.T) {
	w := ecs.NewWorld()
	sums := []uint64{w.Checksum()}
	ecs.State[screen](w)
	ecs.SetState(w, menu)
	start(t, w)
	assert.Equal(t, sums[0], w.Checksum())
	for _, to := range []screen{level, over} {
		ecs.SetState(w, to)
		assert.False(t, slices.Contains(sums, w.Checksum()))
		sums = append(sums, w.Checksum())
	}
}

// The race detector judges this one.
func TestWorkersMayShareAWorld(t *testing.T) {
	w, pool := ecs.NewWorld(), job.NewPool(4)
	defer pool.Close()
	job.For(pool, make([]int, 64), 1, 0, func(int, int, []int) {
		ecs.SetState(w, ecs.State[screen](w)+1)
		ecs.SetState(w, weather.Storm)
	})
	require.NoError(t, start(t, w).ApplyStates())
	assert.Equal(t, position{level, weather.Storm}, position{ecs.State[screen](w), ecs.State[weather.Sky](w)})
}

func TestScopedEntitiesEndEvenIfDisabledOrAHookPanics(t *testing.T) {
	w, app := started(t, level)
	w.Spawn(lamp{}, ecs.ScopedTo(level), ecs.Disabled{})
	w.Spawn(lamp{Faulty: true}, ecs.ScopedTo(level))
	ecs.SetState(w, menu)
	assert.PanicsWithValue(t, errScripted, func() { _ = app.Update(0) })
	assert.Equal(t, notes{"out in 1", "out in 1"}, takeNotes(w))
	assert.Zero(t, w.Len())
	assert.Equal(t, "tally fade greet", update(t, w, app, 0))
}
