package inspect

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/observe"
)

func TestAWindowIsToldFromAHeadlessLoop(t *testing.T) {
	guess := func(waits ...time.Duration) observe.PauseMode {
		return guessPauseMode(observe.Loop{HasDrawn: true, Frames: len(waits), Waits: waits})
	}
	const ms = time.Millisecond
	assert.Equal(t, observe.Proceed, guess(ms, ms))
	assert.Equal(t, observe.Skip, guess(ms, ms, ms))
	assert.Equal(t, observe.Hold, guess(0, 0, 0))
	assert.Equal(t, observe.Hold, guess(0, 50*ms, 0), "one hiccup is no window")
	assert.Equal(t, observe.Skip, guess(0, 0, 0, ms, ms, ms, ms, ms))
	assert.Equal(t, observe.Hold, guessPauseMode(observe.Loop{}))
	assert.Equal(t, observe.Hold, guessPauseMode(observe.Loop{HasDrawn: true, Frames: enoughFrames}), "it drew once, but no longer")
}

func halted(mode string) func(state) bool {
	return func(s state) bool { return s.Halted == mode }
}

func TestPausedHeadlessLoopLosesNoFrame(t *testing.T) {
	for name, call := range map[string]func(*ecs.App) error{
		"Update": func(app *ecs.App) error { return app.Update(frame) },
		"Step":   (*ecs.App).Step,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 10)
			r.post("pause")
			var calls atomic.Int64
			stop := r.loop(func() error {
				defer calls.Add(1)
				return call(r.app)
			})
			assert.Zero(t, r.until("", halted("hold")).Reading.Tick)
			r.post("step")
			r.post("step")
			r.until("", func(s state) bool { return s.Reading.Tick == 2 && calls.Load() == 2 })
			assert.EqualValues(t, 2, r.read("").Tick)

			r.post("resume")
			r.until("", func(s state) bool { return s.Reading.Tick > 10 && !s.Paused && s.Halted == "" })
			stop()
			assert.EqualValues(t, calls.Load(), ecs.Resource[watched.Score](r.w).Steps)
		})
	}
}

func TestPausedWindowGoesOnDrawing(t *testing.T) {
	r := newRig(t, 10)
	var draws atomic.Int64
	r.loop(func() error {
		time.Sleep(time.Millisecond)
		draws.Add(1)
		return errors.Join(r.app.Draw(), r.app.Update(frame))
	})
	r.post("pause")
	at, drawn := r.until("", halted("skip")).Reading.Frame, draws.Load()
	at = max(at, r.read("").Frame) // a reading comes before the state of the pause
	s := r.until("", func(state) bool { return draws.Load() > drawn+5 })
	assert.Equal(t, at, s.Reading.Frame)

	r.post("step")
	r.until("", func(s state) bool { return s.Reading.Frame == at+1 })
	r.post("pause?mode=hold")
	r.until("", halted("hold"))
	assert.Equal(t, at+1, r.read("").Frame)
}

func TestAnyLoopCanBeToldToSkip(t *testing.T) {
	r := newRig(t, 10)
	r.post("pause?mode=skip")
	var calls atomic.Int64
	r.loop(func() error {
		calls.Add(1)
		return r.app.Update(frame)
	})
	assert.Zero(t, r.until("", func(state) bool { return calls.Load() > 3 }).Reading.Frame)
}
