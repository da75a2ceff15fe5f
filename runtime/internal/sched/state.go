package sched

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A change of state has four steps: the exit phase, the end of the scoped entities, the new values, and the
// enter phase. The world remembers how far it has come, and which systems are done. So after a failure
// any app can take it up again, in this world or in one restored from it, and no system runs twice.

// transitional reports whether a phase runs only when a state changes.
func transitional(phase int) bool { return phase == exit || phase == enter }

// repeats reports whether a phase is part of each frame, step or draw.
func repeats(phase int) bool { return phase >= pre }

// expectStates notes the states whose zero value the first frame must enter.
func (a *App) expectStates() {
	for _, n := range a.schedule.Enter {
		for _, v := range n.System.On {
			if !slices.Contains(a.expected, v.Type) {
				a.expected = append(a.expected, v.Type)
				a.states.Expect(v.Type)
			}
		}
	}
}

// ApplyStates runs the pending startup systems and changes of state.
func (a *App) ApplyStates() error {
	if err := a.enter("ApplyStates"); err != nil {
		return err
	}
	defer a.leave()
	a.admit(RunMethod)
	f := a.runStartup()
	if f == nil {
		f = a.changeStates(a.world.Clock().Elapsed)
	}
	return a.conclude(f)
}

// changeStates makes the changes that have been asked for. Their systems see the given time.
// It is small enough to be inlined, so that a program without states makes no call.
func (a *App) changeStates(elapsed time.Duration) *failure {
	if a.states.Unused() {
		return nil
	}
	return a.runChanges(elapsed)
}

// runChanges goes on to the changes that exit and enter systems ask for. One that leads
// to a value which this call has entered already is left for the next, so the loop ends.
func (a *App) runChanges(elapsed time.Duration) *failure {
	states := a.states
	a.entered = a.entered[:0]
	for states.UnderWay() || states.BeginFirst(a.expected) || states.BeginPending(a.entered) {
		a.now = a.world.Clock().At(0, elapsed)
		if states.Leaving() {
			if f := a.runSegments(a.phases[exit]); f != nil {
				return f
			}
			states.Leave()
		}
		f := a.runSegments(a.phases[enter])
		// An enter system that always fails must not keep the caller from choosing another state.
		if f == nil || states.Overruled() {
			a.entered = states.End(a.entered)
			a.world.ForgetDone()
		}
		if f != nil {
			return f
		}
	}
	return nil
}

// triggered reports whether the change under way is one that an exit or enter system is for, and has yet to run in.
func (t *task) triggered() bool {
	states := t.app.states
	return !t.state.Done && slices.ContainsFunc(t.sys.On, func(v store.StateValue) bool {
		return t.phase == exit && states.Leaves(v) || t.phase == enter && states.Enters(v)
	})
}

// markDone comes after a run of a segment of the exit or enter phase.
func (s *segment) markDone() {
	if s.app.alone || s.app.restarted {
		return
	}
	for _, t := range s.tasks {
		t.state.Done = t.state.Done || !t.stopped() && t.triggered()
	}
}
