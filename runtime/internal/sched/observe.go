package sched

import (
	"runtime/trace"
	"time"
)

// A callKind is a method of App that runs systems.
type callKind uint8

const (
	updateCall callKind = iota
	stepCall
	drawCall
	runCall
)

// covers reports whether a system of the phase has had its turn in such a call, even if it did not run.
func (k callKind) covers(phase int) bool {
	switch k {
	case updateCall:
		return pre <= phase && phase <= post
	case stepCall:
		return phase == fixed
	}
	return k == drawCall && phase == draw
}

// watchFor is for how long after a visit the app goes on measuring for the next.
const watchFor = 2 * time.Second

// An observation is all that an app keeps for those who look at it: its own
// code, the execution tracer and the inspector. But for the desk, it belongs to
// the goroutine that calls the app.
type observation struct {
	// active is set while every call is to go through admit and dismiss.
	active bool
	drew   bool // Draw has been called
	desk   desk

	meter   *meter
	metered bool // the present call is
	call    callKind
	began   time.Duration

	measuring bool
	timings   []Timing

	watch *vigil // nil unless somebody has visited of late
}

// observed is all that a call costs while nobody looks.
func (a *App) observed() bool { return a.active || a.desk.wanted.Load() || trace.IsEnabled() }

// admit comes before a call runs any system, and reports whether it is to. It
// serves visitors, and holds or turns away a frame while the app is paused.
func (a *App) admit(call callKind) bool {
	a.active = true
	a.serve()
	if a.watch != nil {
		a.watch.arrive(call, stopwatch())
		if (call == updateCall || call == stepCall) && !a.pass() {
			return false
		}
	}
	if a.meter == nil {
		a.meter = newMeter(a)
	}
	a.meter.fit(a.tasks)
	a.metered, a.call, a.began = true, call, stopwatch()
	for _, l := range a.meter.lanes {
		l.origin, l.tracing, l.recording = a.began, trace.IsEnabled(), a.watch != nil
		l.stints, l.overflowed = l.stints[:0], false
	}
	return true
}

// dismiss comes when a call has ended, however it did.
func (a *App) dismiss() {
	if a.metered {
		a.metered = false
		a.account(stopwatch() - a.began)
	}
	a.serve()
	if w := a.watch; w != nil {
		if w.left = stopwatch(); w.left > w.until && !a.desk.wanted.Load() {
			a.watch = nil
		}
	}
	if a.active = a.measuring || a.watch != nil || trace.IsEnabled(); !a.active && a.meter != nil {
		a.removeMeter()
	}
}

func (a *App) account(took time.Duration) {
	for system, phase := range a.meter.phases {
		spent := a.meter.collect(system)
		if spent == 0 && !a.call.covers(phase) {
			continue
		}
		if a.measuring {
			t := &a.timings[system]
			t.Last, t.Total, t.Frames = spent, t.Total+spent, t.Frames+1
		}
		if a.watch != nil {
			a.watch.loads[system].add(spent)
		}
	}
	if a.watch != nil {
		a.watch.record(a.call, took, a.meter.lanes)
	}
}

// Timing is ecs.Timing, which documents it.
type Timing struct {
	System, Phase string
	Last, Total   time.Duration
	Frames        int
}

// Measure starts the timings afresh, unless they are being kept, or stops them.
func (a *App) Measure(on bool) {
	if on && !a.measuring {
		a.active, a.timings = true, nil
		for _, s := range a.Outline().Systems {
			a.timings = append(a.timings, Timing{System: s.Name, Phase: s.Phase})
		}
	}
	a.measuring = on
}

// Timings returns what has been measured, in the order of the schedule.
func (a *App) Timings() []Timing { return a.timings }
