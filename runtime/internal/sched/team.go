package sched

import "sync/atomic"

// A team is the state of a segment while the pool runs it.
type team struct {
	leaders []*task // the tasks that are not riders
	// ready lists the tasks that have parts to run, in the order they got them.
	ready []atomic.Pointer[task]
	scans []scan // by worker
	_     [cacheLine]byte
	count atomic.Int32 // entries of ready handed out
	left  atomic.Int32 // leaders that have not ended
	_     [cacheLine]byte
}

// A scan is how far into ready a worker has found nothing left to take.
type scan struct {
	next int
	_    [cacheLine]byte
}

// A place is a task's part in the graph.
type place struct {
	index  int // in its segment
	after  []*task
	before []*task
	shares []share // by worker
	_      [cacheLine]byte
	// waiting counts the tasks in after that have not ended, and then its own parts.
	waiting atomic.Int32
	_       [cacheLine]byte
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

func (s *segment) enlist(workers int) {
	s.ready, s.scans = make([]atomic.Pointer[task], len(s.leaders)), make([]scan, workers)
	for _, t := range s.leaders {
		t.shares = make([]share, workers)
		for _, earlier := range t.after {
			earlier.before = append(earlier.before, t)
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
	s.left.Store(int32(len(s.leaders)))
	for _, t := range s.leaders {
		t.waiting.Store(int32(len(t.after)))
	}
	for _, t := range s.leaders {
		if len(t.after) == 0 {
			s.start(s.app.calls[0], t)
		}
	}
	if !s.Done() {
		s.app.pool.Drive(s)
	}
}

// start begins a task that waits for nothing more, and offers its parts.
func (s *segment) start(c *Call, t *task) {
	if !s.guardBegin(c, t) {
		s.finish(c, t)
		return
	}
	t.waiting.Store(int32(t.parts))
	workers := len(t.shares)
	for i := range t.shares {
		first, end := (t.parts*i+workers-1)/workers, (t.parts*(i+1)+workers-1)/workers
		t.shares[i].bounds.Store(uint32(first<<16 | end))
	}
	s.ready[s.count.Add(1)-1].Store(t)
	s.app.pool.Notify()
}

// guardBegin reports whether the task has parts to run.
func (s *segment) guardBegin(c *Call, t *task) bool {
	if int32(t.index) > s.failing.Load() {
		return false
	}
	defer s.catch(c, t)
	c.part = 0
	s.begin(c, t)
	return t.parts > 0
}

func (s *segment) finish(c *Call, t *task) {
	if !t.plain {
		s.guardEnd(c, t)
	}
	for _, next := range t.before {
		if next.waiting.Add(-1) == 0 {
			s.start(c, next)
		}
	}
	if s.left.Add(-1) == 0 {
		s.app.pool.Notify()
	}
}

// Done implements job.Source.
func (s *segment) Done() bool { return s.left.Load() == 0 }

// Work implements job.Source.
func (s *segment) Work(worker int) bool {
	c := s.app.calls[worker]
	for at := &s.scans[worker].next; *at < len(s.ready); {
		t := s.ready[*at].Load()
		if t == nil {
			return false
		}
		done := s.drain(c, t, worker)
		if *at++; done > 0 {
			return true
		}
	}
	return false
}

// drain runs the worker's share of t, then what the others have left, and returns how many parts.
func (s *segment) drain(c *Call, t *task, worker int) (done int32) {
	returned := false
	defer func() {
		// A failing test ends its goroutine. The pool starts another, and the frame must not hang.
		if !returned {
			s.fail(t, c.part, panicOf(c, "it called runtime.Goexit"))
			s.app.pool.Notify()
		}
		if done > 0 && t.waiting.Add(-done) == 0 {
			s.finish(c, t)
		}
	}()
	for i := range t.shares {
		share := &t.shares[(worker+i)%len(t.shares)]
		for part, ok := share.take(i == 0); ok; part, ok = share.take(i == 0) {
			done++
			if int32(t.index) <= s.failing.Load() && int32(part) < t.failingPart.Load() {
				s.guardRun(c, t, part)
			}
		}
	}
	returned = true
	return done
}

func (s *segment) guardRun(c *Call, t *task, part int) {
	defer s.catch(c, t)
	if err := t.run(c, part, part+1); err != nil {
		s.fail(t, part, errorOf(t, err))
	}
}
