package watched

import (
	"bytes"
	"compress/gzip"
	"io"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const frame = time.Second / 60

func start(t *testing.T, movers, workers int) (*ecs.World, *ecs.App) {
	w, _ := NewWorld(movers)
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(workers))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return w, app
}

func timing(app *ecs.App, name string) ecs.Timing {
	all := slices.Collect(app.Timings())
	return all[slices.IndexFunc(all, func(t ecs.Timing) bool { return t.System == "watched."+name })]
}

func TestTimingsCountEachKindOfCall(t *testing.T) {
	_, app := start(t, 10, 2)
	require.NoError(t, app.Update(frame))
	assert.Empty(t, slices.Collect(app.Timings()))

	app.Measure(true)
	require.NoError(t, app.Update(3*frame))
	require.NoError(t, app.Update(0))
	assert.Zero(t, timing(app, "tick").Last, "no step was due")
	app.Measure(true)
	require.NoError(t, app.Step())
	require.NoError(t, app.Draw())
	app.Measure(false)
	require.NoError(t, app.Update(frame))
	var got []ecs.Timing
	for t := range app.Timings() {
		got = append(got, ecs.Timing{System: t.System[len("watched."):], Phase: t.Phase, Frames: t.Frames})
	}
	assert.Equal(t, []ecs.Timing{
		{System: "begin", Phase: "startup"},
		{System: "tick", Phase: "fixed", Frames: 3},
		{System: "move", Phase: "update", Frames: 2},
		{System: "bounce", Phase: "update", Frames: 2},
		{System: "drag", Phase: "update", Frames: 2},
		{System: "count", Phase: "update", Frames: 2},
		{System: "wounded", Phase: "update", Frames: 2},
		{System: "direct", Phase: "post", Frames: 2},
		{System: "paint", Phase: "draw", Frames: 1},
	}, got)

	app.Measure(true)
	assert.Equal(t, ecs.Timing{System: "watched.move", Phase: "update"}, timing(app, "move"))
}

// eventually repeats a call until done, since a coarse clock can make any one call take no time.
func eventually(t *testing.T, call func() error, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); {
		require.NoError(t, call())
		require.True(t, time.Now().Before(deadline), "gave up")
	}
}

func TestEachSystemHasItsOwnTime(t *testing.T) {
	for _, workers := range []int{1, 4} {
		w, app := start(t, 50000, workers)
		update := func() error { return app.Update(frame) }
		app.Measure(true)
		var sum time.Duration
		eventually(t, update, func() bool {
			sum += timing(app, "bounce").Last
			return timing(app, "move").Total > 0 && timing(app, "bounce").Total > 0 && timing(app, "drag").Total > 0
		})
		assert.Equal(t, sum, timing(app, "bounce").Total)

		moved, bounced := timing(app, "move"), timing(app, "bounce")
		eventually(t, func() error { return app.Run(move) }, func() bool { return timing(app, "move").Total > moved.Total })
		assert.Equal(t, bounced, timing(app, "bounce"))

		// With no row left, the interleaved systems have nothing to be charged for.
		w.Reset()
		require.NoError(t, update())
		assert.Zero(t, timing(app, "move").Last)
	}
}

func TestMeasuringKeepsFailures(t *testing.T) {
	w, app := start(t, 10, 2)
	app.Measure(true)
	script := ecs.Resource[Script](w)
	*script = Script{Fail: true, Spawns: 1}
	assert.ErrorIs(t, app.Update(frame), ErrScripted)
	*script = Script{Panic: true, Spawns: 1}
	assert.Panics(t, func() { _ = app.Update(frame) })
	*script = Script{Spawns: 1}
	require.NoError(t, app.Update(frame))
	assert.Equal(t, 12, w.Len())
	assert.Equal(t, 3, timing(app, "direct").Frames)
}

func TestTraceNamesSystems(t *testing.T) {
	if trace.IsEnabled() {
		t.Skip("the test itself is being traced")
	}
	w, app := start(t, 10000, 2)
	ecs.Resource[Script](w).Spawns = 1
	var out bytes.Buffer
	require.NoError(t, trace.Start(&out))
	err := app.Update(frame)
	trace.Stop()
	require.NoError(t, err)
	for _, region := range []string{"move", "bounce", "drag", "tick", "wounded (setup)", "direct (commands)"} {
		// A trace writes a string after its length, which tells a region from a function on a stack.
		name := "watched." + region
		assert.True(t, bytes.Contains(out.Bytes(), append([]byte{byte(len(name))}, name...)), "no region %s", name)
	}
}

func TestProfileNamesSystems(t *testing.T) {
	_, app := start(t, 200000, 2)
	missing := []string{"watched.ecsRunMove", "watched.ecsRunBounce", "watched.ecsRunDrag"}
	eventually(t, func() error {
		var out bytes.Buffer
		if err := pprof.StartCPUProfile(&out); err != nil {
			t.Skip(err)
		}
		for i := 0; i < 100 && app.Update(frame) == nil; i++ {
		}
		pprof.StopCPUProfile()
		unzipped, err := gzip.NewReader(&out)
		require.NoError(t, err)
		profile, err := io.ReadAll(unzipped)
		missing = slices.DeleteFunc(missing, func(name string) bool { return bytes.Contains(profile, []byte(name)) })
		return err
	}, func() bool { return len(missing) == 0 })
}
