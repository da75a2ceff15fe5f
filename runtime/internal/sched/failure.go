package sched

import (
	"fmt"
	"runtime/debug"
	"slices"
)

// A Panic is what a system's panic is raised again as.
type Panic struct {
	System string
	Value  any
	Stack  []byte
}

// Error names the system, and gives the value and the stack of its panic.
func (p *Panic) Error() string {
	return fmt.Sprintf("system %s panicked: %v\n\n%s", p.System, p.Value, p.Stack)
}

// Unwrap returns the value, if it is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// A failure is what ends a frame early: an error, a panic, or else a reset of the world.
type failure struct {
	err   error
	panic *Panic
}

// wasReset ends a frame whose world a system has reset. The caller is told of no error.
var wasReset = new(failure)

// or returns which to report of f and a later failure, either of which may be nil.
// A panic is never hidden behind an error; otherwise the earlier wins.
func (f *failure) or(later *failure) *failure {
	if later == nil || f != nil && f != wasReset && (f.panic != nil || later.panic == nil) {
		return f
	}
	return later
}

func errorOf(t *task, err error) *failure {
	return &failure{err: fmt.Errorf("system %s: %w", t.sys.Name, err)}
}

// panicOf is given the result of recover, where a call of t has not returned. The call's stack must still be there.
func panicOf(t *task, recovered any) *failure {
	if recovered == nil { // as a failing test does
		recovered = "it called runtime.Goexit"
	}
	return &failure{panic: &Panic{t.sys.Name, recovered, debug.Stack()}}
}

// stopped reports whether t has failed in the present run, or waits for a task that has.
func (t *task) stopped() bool { return t.failingPart.Load() != noPart }

// fail records that a part of t failed, and stops its later parts and the tasks that wait for it.
//
// Its earlier parts still run, so that the failure reported is the first in row order. So do
// all other tasks: on several workers they may have already, and one worker must give the same world.
func (s *segment) fail(t *task, part int, f *failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if int32(part) < t.failingPart.Load() {
		t.failure = f.or(t.failure)
		t.failingPart.Store(int32(part))
	} else {
		t.failure = t.failure.or(f)
	}
	s.failed = true
	for _, later := range s.tasks[t.index+1:] {
		if slices.ContainsFunc(later.after, (*task).stopped) {
			later.failingPart.Store(0)
		}
	}
}

// awaitFail lets a fail under way stop all that it will, so that no task runs on a part which one that it waits for has skipped.
func (s *segment) awaitFail() {
	s.mu.Lock()
	defer s.mu.Unlock()
}

// abort is fail for a call that has not returned.
func (s *segment) abort(c *Call, recovered any) {
	c.arena.Reset()
	s.fail(c.task, c.part, panicOf(c.task, recovered))
}

// verdict drops what the stopped tasks have recorded, readies them for another run, and returns the failure to report.
func (s *segment) verdict() (first *failure) {
	for _, t := range s.tasks {
		if t.stopped() {
			first = first.or(t.failure)
			t.discard()
			t.failure = nil
			t.failingPart.Store(noPart)
		}
	}
	s.failed = false
	return first
}

// commandsStand reports whether the commands of a completed run are played back although the frame has failed.
// They are if the run cannot be repeated: it has used up events, changes, a multiple of every= or its one start or change of state, or has told others by events.
func (t *task) commandsStand() bool {
	return t.selective || len(t.sys.Reads)+len(t.sys.Sends) > 0 || t.phase == startup || transitional(t.phase) || t.sys.Every > 0
}
