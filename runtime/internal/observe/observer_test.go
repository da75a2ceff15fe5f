package observe

import (
	"context"
	"runtime/trace"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

func TestWaitsAreTheTimeOutsideTheAppBetweenDraws(t *testing.T) {
	r, at := new(recorder), time.Second
	for wait := range time.Duration(waitsLen + 2) {
		r.arrive(sched.UpdateMethod, at)
		r.left = at + 20*time.Millisecond
		r.arrive(sched.DrawMethod, r.left+wait)
		at = r.left + wait + 5*time.Millisecond
		r.left = at
	}
	assert.Equal(t, Loop{Frames: 10, Waits: []time.Duration{2, 3, 4, 5, 6, 7, 8, 9}}, r.loop)
}

func idleApp(t *testing.T) *sched.App {
	idle := &sched.System{Name: "idle", Run: func(*sched.Call) error { return nil }}
	a, err := sched.NewApp(world.New(0), &sched.Schedule{Update: []sched.Node{{System: idle}}}, sched.Config{Workers: 1, FixedStep: 1, MaxSteps: 1})
	require.NoError(t, err)
	t.Cleanup(a.Close)
	Attach(a)
	return a
}

// readBetweenFrames runs frames until the app has been read.
func readBetweenFrames(t *testing.T, a *sched.App, read func(View)) error {
	done := make(chan error)
	go func() { done <- Of(a).Read(t.Context(), read) }()
	for {
		require.NoError(t, a.Update(0))
		select {
		case err := <-done:
			return err
		case <-time.After(time.Millisecond):
		}
	}
}

func TestNothingIsMeasuredOnceReadsEnd(t *testing.T) {
	if trace.IsEnabled() {
		t.Skip("the test itself is being traced")
	}
	a := idleApp(t)
	require.NoError(t, a.Update(0))
	assert.Nil(t, Of(a).meter)

	require.NoError(t, readBetweenFrames(t, a, func(View) {}))
	Of(a).recorder.until = now() + time.Hour
	require.NoError(t, a.Update(0))
	assert.Len(t, Of(a).recorder.frame.Workers[0], 1)

	Of(a).recorder.until = -1
	require.NoError(t, a.Update(0))
	assert.Nil(t, Of(a).recorder)
	assert.Nil(t, Of(a).meter)
	a.SetObserver(struct{ sched.Observer }{}) // any call of it panics
	defer Attach(a)
	assert.NotPanics(t, func() { _ = a.Update(0) })
}

func TestFailedReadsLeaveTheAppRunning(t *testing.T) {
	a := idleApp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, Of(a).Read(ctx, func(View) { t.Error("a read that gave up was served") }), context.Canceled)
	assert.False(t, Of(a).requests.pending.Load())
	assert.ErrorContains(t, readBetweenFrames(t, a, func(View) { panic("oops") }), "oops")
	assert.NoError(t, a.Update(0))
}

func TestAWorkerLogIsBounded(t *testing.T) {
	l := &workerLog{recording: true, spent: make([]time.Duration, 2)}
	for i := range maxSpans + 1 {
		assert.False(t, l.overflowed)
		l.add(Span{System: i % 2})
	}
	assert.Len(t, l.spans, maxSpans)
	assert.True(t, l.overflowed)
}
