package ecs

import (
	"iter"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/observe"
)

// A Timing is the time that workers have spent on one system, added up: on its
// function, its condition and filters, and the playback of its commands.
type Timing struct {
	// System is the system's name, such as "sim.Move".
	System string
	// Phase is its phase, as phase= spells it, or "enter" or "exit".
	Phase string
	// Last is its time in the last of Frames, over all the fixed steps in that.
	Last time.Duration
	// Total is its time in all of Frames.
	Total time.Duration
	// Frames counts the calls of Update, Step, Draw and Run that took in the
	// system, also those in which it had nothing to do.
	Frames int
}

// Measure starts or stops timing the systems, for [App.Timings]. Starting sets
// the timings to zero. It costs two readings of the clock for each piece of a
// system's work, and is off at first.
func (a *App) Measure(on bool) { observe.Of(a.core()).Measure(on) }

// Timings yields the timing of each system, in the order of the schedule. It
// yields nothing until [App.Measure] has been turned on.
func (a *App) Timings() iter.Seq[Timing] {
	return func(yield func(Timing) bool) {
		for _, t := range observe.Of(a.core()).Timings() {
			if !yield(Timing(t)) {
				return
			}
		}
	}
}
