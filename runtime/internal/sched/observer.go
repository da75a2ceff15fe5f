package sched

import (
	"runtime/trace"
	"slices"
)

// An Observer is told what an app does, but only in the calls that it has asked
// for, with [App.ObserveNext] or the result of End, and while the execution
// tracer runs. Other calls cost two tests of a flag.
type Observer interface {
	// Begin comes before a call runs any system, and may block. If it returns
	// false, which it may only for Update and Step, the call does nothing.
	Begin(m Method) bool
	// End comes when a call has ended, however it did, and also without Begin if
	// ObserveNext came during the call. It reports whether to observe the next.
	End() bool
	// Start and Stop enclose one activity of one worker, between Begin and End,
	// on that worker's goroutine. They do not nest. system counts in [Outline.Systems].
	Start(worker, system int, what Activity)
	Stop(worker int)
	// Close comes when the app has been closed.
	Close()
}

// A Method is a method of App that runs systems.
type Method uint8

// The methods.
const (
	UpdateMethod Method = iota
	StepMethod
	DrawMethod
	RunMethod
)

func (m Method) String() string { return [...]string{"Update", "Step", "Draw", "Run"}[m] }

// An Activity is what a worker does for a system.
type Activity uint8

// The activities.
const (
	Running  Activity = iota // the system's function
	Setup                    // its condition, change filters and merges
	Playback                 // its commands
)

// SetObserver gives the app its observer, before any other use of it.
func (a *App) SetObserver(o Observer) { a.observer = o }

// Observer returns what SetObserver was given.
func (a *App) Observer() Observer { return a.observer }

// ObserveNext has the app call its observer at the next start or end of a call.
// Any goroutine may call it.
func (a *App) ObserveNext() { a.observed.Store(true) }

// admit comes before a call runs any system, and reports whether it is to.
func (a *App) admit(m Method) bool {
	return !a.observed.Load() && !trace.IsEnabled() || a.beginObserved(m)
}

func (a *App) beginObserved(m Method) bool {
	if a.observer == nil {
		return true
	}
	a.observed.Store(true)
	// Replacing the bodies leaves an unobserved app no test to make around a system's function.
	for _, t := range a.tasks[a.timed:] {
		t.timed, t.body = true, t.timedBody
	}
	a.timed = len(a.tasks)
	return a.observer.Begin(m)
}

func (a *App) endObserved() {
	// Cleared first, so that an ObserveNext during End is not lost.
	a.observed.Store(false)
	if a.observer.End() {
		a.observed.Store(true)
		return
	}
	for _, t := range a.tasks[:a.timed] {
		t.timed, t.body = false, t.sys.Run
	}
	a.timed = 0
}

// during tells the observer of the time that f takes, also if it panics.
func (t *task) during(c *Call, what Activity, f func()) {
	t.app.observer.Start(c.worker, t.number, what)
	defer t.app.observer.Stop(c.worker)
	f()
}

// timesSetup reports whether beginning and ending a run are observed, and worth reading the clock for.
func (t *task) timesSetup() bool {
	return t.timed && (t.selective || t.sys.If != nil || len(t.sys.Reduce) > 0)
}

func (t *task) timedBody(c *Call) (err error) {
	t.during(c, Running, func() { err = t.sys.Run(c) })
	return err
}

func (t *task) timedPlay() (f *failure) {
	if !t.timed || !slices.ContainsFunc(t.outputs[:t.used], func(o *output) bool { return !o.commands.Empty() }) {
		return t.play()
	}
	t.during(t.app.calls[0], Playback, func() { f = t.play() })
	return f
}
