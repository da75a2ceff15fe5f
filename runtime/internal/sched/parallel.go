package sched

import (
	"slices"
	"sync/atomic"
)

// A poolRun is the state of a segment while the pool runs it.
type poolRun struct {
	// ready lists the stages that have parts to run, in the order they got them.
	ready []atomic.Pointer[stage]
	scans []scan // by worker
	_     [cacheLine]byte
	count atomic.Int32 // entries of ready handed out
	left  atomic.Int32 // stages that have not ended
	_     [cacheLine]byte
}

// A scan is how far into ready a worker has found nothing left to take.
type scan struct {
	next int
	_    [cacheLine]byte
}

// A node is a stage's place in the graph.
type node struct {
	after  []*stage
	before []*stage
	shares []share // by worker
	_      [cacheLine]byte
	// waiting counts the stages in after that have not ended, and then its own parts.
	waiting atomic.Int32
	// queued is the next that the worker which is to begin this one will begin.
	// The stages that wait for none are queued for good, from the first.
	queued *stage
	_      [cacheLine]byte
}

// A share is the range of parts that a worker has left. It gets the same range
// each frame, so the rows are still in its cache; it takes from the front, and
// thieves from the back.
type share struct {
	bounds atomic.Uint32 // first<<16 | end
	_      [cacheLine]byte
}

func (s *share) take(front bool) (part int, ok bool) {
	for {
		old := s.bounds.Load()
		first, end := old>>16, old&0xffff
		switch {
		case first >= end:
			return 0, false
		case front && s.bounds.CompareAndSwap(old, old+1<<16):
			return int(first), true
		case !front && s.bounds.CompareAndSwap(old, old-1):
			return int(end - 1), true
		}
	}
}

func (s *segment) preparePool(workers int) {
	s.ready, s.scans = make([]atomic.Pointer[stage], len(s.stages)), make([]scan, workers)
	root := s.stages[0]
	for _, st := range s.stages {
		st.shares = make([]share, workers)
		if len(st.after) == 0 && st != root {
			root.queued, root = st, st
		}
		for _, earlier := range st.after {
			earlier.before = append(earlier.before, st)
		}
	}
}

func (s *segment) runOnPool() {
	for i := range s.count.Swap(0) {
		s.ready[i].Store(nil)
	}
	for i := range s.scans {
		s.scans[i].next = 0
	}
	s.left.Store(int32(len(s.stages)))
	for _, st := range s.stages {
		st.waiting.Store(int32(len(st.after)))
	}
	defer s.drive()
	s.advance(s.app.calls[0], s.stages[0], false, s.stages[0].queued)
}

// drive works until all stages have ended, also if systems end the calling goroutine.
func (s *segment) drive() {
	if s.Done() {
		return
	}
	defer func() {
		if s.failed {
			s.drive()
		}
	}()
	s.app.pool.Drive(s)
}

// advance begins st or, if it has run, ends it. It goes on to begin the stages
// that then wait for nothing more, and those queued from rest on.
func (s *segment) advance(c *Call, st *stage, ran bool, rest *stage) {
	defer func() {
		if st != nil { // a condition or a merge has not returned
			s.abort(c, recover())
			s.advance(c, st, true, rest)
		}
	}()
	for st != nil {
		if ran || !s.start(c, st) {
			rest = s.finish(c, st, rest)
		}
		st, ran = rest, false
		if rest != nil {
			rest = rest.queued
		}
	}
}

// start begins a stage, and reports whether it has offered any parts.
func (s *segment) start(c *Call, st *stage) bool {
	if st.idleAt == s.app.world.Store().ChunkVersion()+1 {
		return false
	}
	c.part = 0
	parts := st.begin(c, s.tick, len(st.shares))
	if parts == 0 {
		return false
	}
	st.waiting.Store(int32(parts))
	workers := len(st.shares)
	for i := range st.shares {
		first, end := (parts*i+workers-1)/workers, (parts*(i+1)+workers-1)/workers
		st.shares[i].bounds.Store(uint32(first<<16 | end))
	}
	s.ready[s.count.Add(1)-1].Store(st)
	s.app.pool.Notify()
	return true
}

// finish ends a stage, and queues before rest those that were waiting only for it.
func (s *segment) finish(c *Call, st, rest *stage) *stage {
	st.end(c)
	for _, next := range slices.Backward(st.before) {
		if next.waiting.Add(-1) == 0 {
			next.queued, rest = rest, next
		}
	}
	if s.left.Add(-1) == 0 {
		s.app.pool.Notify()
	}
	return rest
}

// Done implements job.Source.
func (s *segment) Done() bool { return s.left.Load() == 0 }

// Work implements job.Source.
func (s *segment) Work(worker int) bool {
	c := s.app.calls[worker]
	for at := &s.scans[worker].next; *at < len(s.ready); {
		st := s.ready[*at].Load()
		if st == nil {
			return false
		}
		done := s.drain(c, st, worker)
		*at++
		if done > 0 {
			return true
		}
	}
	return false
}

// drain runs the worker's share of st, then what the others have left, and returns how many parts.
func (s *segment) drain(c *Call, st *stage, worker int) (done int32) {
	returned := false
	defer func() {
		// A failing test ends its goroutine. The pool starts another, and the frame must not hang.
		if !returned {
			s.app.pool.Notify()
		}
		if done > 0 && st.waiting.Add(-done) == 0 {
			s.advance(c, st, true, nil)
		}
	}()
	for i := range st.shares {
		share := &st.shares[(worker+i)%len(st.shares)]
		for part, ok := share.take(i == 0); ok; part, ok = share.take(i == 0) {
			done++
			s.guardRun(c, st.tasks, part, part+1)
		}
	}
	returned = true
	return done
}
