package sched

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A reader misses the events that are sent while its condition is false. Asking
// just before it runs cannot tell which those were, so a gated reader's
// condition is also asked around each phase, and at each event from outside.

// gated reports whether the system reads events under a condition that can be
// asked at any time.
func (s *System) gated() bool { return s.If != nil && !s.IfTakesTime && len(s.Reads) > 0 }

// AskGates pauses or resumes the gated readers: all, or those of one type of event.
func (a *App) AskGates(of *store.Type) {
	for _, t := range a.gated {
		if of != nil && !slices.Contains(t.sys.Reads, of) {
			continue
		}
		a.asking.task = t
		if !t.sys.If(a.asking) {
			t.pauseInboxes()
			continue
		}
		for _, c := range t.state.Cursors {
			c.Resume()
		}
	}
}

// guardGates asks all the gates, and makes a failure of a panic.
func (a *App) guardGates() (f *failure) {
	defer func() {
		if r := recover(); r != nil {
			f = panicOf(a.asking.task, r)
		}
	}()
	a.AskGates(nil)
	return nil
}
