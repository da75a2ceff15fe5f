package sched

import (
	"fmt"
	"runtime/debug"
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

// A failure is a system's error or panic.
type failure struct {
	err   error
	panic *Panic
}

// outranks reports whether f is to be reported instead of old. A panic is never
// hidden behind an error; otherwise the earlier wins.
func (f *failure) outranks(old *failure, earlier bool) bool {
	if old == nil {
		return true
	}
	if (f.panic == nil) != (old.panic == nil) {
		return f.panic != nil
	}
	return earlier
}

// fail records that a part of t failed. Later parts and systems are then
// skipped, but earlier ones still run, so that the failure reported is the one
// that running them one by one would have met.
func (s *segment) fail(t *task, part int, f *failure) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f.outranks(t.failure, int32(part) < t.failingPart.Load()) {
		t.failure = f
	}
	t.failingPart.Store(min(t.failingPart.Load(), int32(part)))
	s.failing.Store(min(s.failing.Load(), int32(t.index)))
}

func errorOf(t *task, err error) *failure {
	return &failure{err: fmt.Errorf("system %s: %w", t.sys.Name, err)}
}

// panicOf must be called while the panic's stack is still there.
func panicOf(c *Call, value any) *failure {
	c.arena.Reset()
	return &failure{panic: &Panic{c.task.sys.Name, value, debug.Stack()}}
}

// verdict returns the segment's first error, or raises its first panic, and
// readies it for another run.
func (s *segment) verdict() error {
	var first *failure
	for _, t := range s.tasks {
		if f := t.failure; f != nil && f.outranks(first, false) {
			first = f
		}
		t.failure = nil
		t.failingPart.Store(noPart)
	}
	s.failing.Store(int32(len(s.tasks)))
	if first.panic != nil {
		panic(first.panic)
	}
	return first.err
}
