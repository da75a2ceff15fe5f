// Package observe watches a running app: it times systems, records what each
// worker did, and lets other goroutines pause the app and read it between frames.
package observe

import (
	"runtime/trace"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/sched"
)

// An Observer is all that is kept for those who look at an app: its own code,
// the execution tracer and the inspector. But for its requests, it belongs to
// the goroutine that calls the app.
type Observer struct {
	app      *sched.App
	serial   uint64
	requests requestQueue

	meter   *meter // nil while nobody looks
	metered bool   // the present call is
	method  sched.Method
	began   time.Duration

	measuring bool
	timings   []Timing

	recorder *recorder // nil unless somebody has read the app of late
}

var attached atomic.Uint64

// Attach gives a new app its observer.
func Attach(app *sched.App) {
	app.SetObserver(&Observer{app: app, serial: attached.Add(1), requests: requestQueue{wake: make(chan struct{}, 1)}})
}

// Of returns the observer that Attach gave to app.
func Of(app *sched.App) *Observer { return app.Observer().(*Observer) }

// Serial tells the app from all others that the process has had. Any goroutine may call it.
func (o *Observer) Serial() uint64 { return o.serial }

var epoch = time.Now()

// now reads the monotonic clock.
func now() time.Duration { return time.Since(epoch) }

// Begin implements sched.Observer. It serves readers, and holds or turns away a
// frame while the app is paused.
func (o *Observer) Begin(m sched.Method) bool {
	o.serve()
	if o.recorder != nil {
		o.recorder.arrive(m, now())
		if (m == sched.UpdateMethod || m == sched.StepMethod) && !o.passPause() {
			return false
		}
	}
	if o.meter == nil {
		o.meter = newMeter(o.app.Outline())
	}
	o.metered, o.method, o.began = true, m, now()
	for _, w := range o.meter.workers {
		w.origin, w.tracing, w.recording = o.began, trace.IsEnabled(), o.recorder != nil
		w.spans, w.overflowed = w.spans[:0], false
	}
	return true
}

// End implements sched.Observer.
func (o *Observer) End() bool {
	if o.metered {
		o.metered = false
		o.account(now() - o.began)
	}
	o.serve()
	if r := o.recorder; r != nil {
		r.left = now()
		if r.left > r.until && !o.requests.pending.Load() {
			o.recorder = nil
		}
	}
	wanted := o.measuring || o.recorder != nil || trace.IsEnabled()
	if !wanted {
		o.meter = nil
	}
	return wanted
}

func (o *Observer) account(took time.Duration) {
	for i, s := range o.meter.systems {
		spent := o.meter.collect(i)
		if spent == 0 && !covers(o.method, s.phase) {
			continue
		}
		if o.measuring {
			t := &o.timings[i]
			t.Last, t.Total, t.Frames = spent, t.Total+spent, t.Frames+1
		}
		if o.recorder != nil {
			o.recorder.loads[i].add(spent)
		}
	}
	if o.recorder != nil {
		o.recorder.record(o.method, took, o.meter.workers)
	}
}

// covers reports whether a system of the phase has had its turn in a call of m, even if it did not run.
func covers(m sched.Method, phase string) bool {
	switch m {
	case sched.UpdateMethod:
		return phase != "startup" && phase != "draw"
	case sched.StepMethod:
		return phase == "fixed"
	}
	return m == sched.DrawMethod && phase == "draw"
}

// Timing is ecs.Timing, which documents it.
type Timing struct {
	System, Phase string
	Last, Total   time.Duration
	Frames        int
}

// Measure starts the timings afresh, unless they are being kept, or stops them.
func (o *Observer) Measure(on bool) {
	if on && !o.measuring {
		o.app.ObserveNext()
		o.timings = nil
		for _, s := range o.app.Outline().Systems {
			o.timings = append(o.timings, Timing{System: s.Name, Phase: s.Phase})
		}
	}
	o.measuring = on
}

// Timings returns what has been measured, in the order of the schedule.
func (o *Observer) Timings() []Timing { return o.timings }
