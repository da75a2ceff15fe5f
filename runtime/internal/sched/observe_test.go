package sched

import (
	"context"
	"runtime/trace"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRhythmTellsAWindowFromAHeadlessLoop(t *testing.T) {
	// Each loop gives the time that it spends outside the app before a frame's Draw.
	manner := func(waits ...time.Duration) Manner {
		r, now := new(rhythm), time.Second
		for _, wait := range waits {
			r.arrive(updateCall, now)
			r.left = now + 20*time.Millisecond
			r.arrive(drawCall, r.left+wait)
			now = r.left + wait + 5*time.Millisecond
			r.left = now
		}
		return r.manner(true)
	}
	const ms = time.Millisecond
	assert.Equal(t, Auto, manner(ms, ms))
	assert.Equal(t, Skip, manner(ms, ms, ms))
	assert.Equal(t, Hold, manner(0, 0, 0))
	assert.Equal(t, Hold, manner(0, 50*ms, 0), "one hiccup is no window")
	assert.Equal(t, Skip, manner(0, 0, 0, 0, 0, 0, 0, 0, ms, ms, ms, ms, ms))

	r := new(rhythm)
	assert.Equal(t, Hold, r.manner(false))
	for range patience {
		r.arrive(stepCall, 0)
	}
	assert.Equal(t, Hold, r.manner(true), "it drew once, but no longer")
}

func idleApp(t *testing.T) *App {
	idle := &System{Name: "idle", Run: func(*Call) error { return nil }}
	a, err := NewApp(NewWorld(0), &Schedule{Update: []Node{{System: idle}}}, Config{Workers: 1, FixedStep: 1, MaxSteps: 1})
	require.NoError(t, err)
	t.Cleanup(a.Close)
	return a
}

// visitBetweenFrames runs frames until the app has had the visit.
func visitBetweenFrames(t *testing.T, a *App, look func(Scene)) error {
	done := make(chan error)
	go func() { done <- a.Visit(t.Context(), look) }()
	for {
		require.NoError(t, a.Update(0))
		select {
		case err := <-done:
			return err
		case <-time.After(time.Millisecond):
		}
	}
}

func TestNothingIsMeasuredOnceVisitsEnd(t *testing.T) {
	if trace.IsEnabled() {
		t.Skip("the test itself is being traced")
	}
	a := idleApp(t)
	require.NoError(t, a.Update(0))
	assert.Nil(t, a.meter)

	require.NoError(t, visitBetweenFrames(t, a, func(Scene) {}))
	a.watch.until = stopwatch() + time.Hour
	require.NoError(t, a.Update(0))
	assert.NotNil(t, a.tasks[0].gauge)

	a.watch.until = -1
	require.NoError(t, a.Update(0))
	assert.False(t, a.observed())
	assert.Nil(t, a.meter)
	assert.Nil(t, a.tasks[0].gauge)
}

func TestFailedVisitsLeaveTheAppRunning(t *testing.T) {
	a := idleApp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, a.Visit(ctx, func(Scene) { t.Error("a visit that gave up was served") }), context.Canceled)
	assert.False(t, a.desk.wanted.Load())
	assert.ErrorContains(t, visitBetweenFrames(t, a, func(Scene) { panic("oops") }), "oops")
	assert.NoError(t, a.Update(0))
}

func TestALaneIsBounded(t *testing.T) {
	l := &lane{recording: true, spent: make([]time.Duration, 2)}
	for i := range maxStints + 1 {
		assert.False(t, l.overflowed)
		l.note(i%2, Running, stopwatch())
	}
	assert.Len(t, l.stints, maxStints)
	assert.True(t, l.overflowed)
}
