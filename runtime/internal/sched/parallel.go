package sched

import "sync/atomic"

// A poolRun is the state of a segment while the pool runs it.
type poolRun struct {
	// ready lists the stages that have parts to run, in the order they got them.
	ready []atomic.Pointer[stage]
	scans []scan   // by worker
	roots []*stage // those that wait for none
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

func (s *segment) preparePool(workers int) {
	s.ready, s.scans = make([]atomic.Pointer[stage], len(s.stages)), make([]scan, workers)
	for _, st := range s.stages {
		st.shares = make([]share, workers)
		if len(st.after) == 0 {
			s.roots = append(s.roots, st)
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
		st.waiting.Store(int32(max(len(st.after), 1))) // a root waits for the run to begin
	}
	defer s.drive()
	s.release(s.app.calls[0], s.roots)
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

// release tells stages that something which they wait for has ended, and starts those that wait for nothing more.
func (s *segment) release(c *Call, stages []*stage) {
	defer func() {
		if len(stages) > 0 { // a condition has ended the goroutine
			s.release(c, stages)
		}
	}()
	for len(stages) > 0 {
		st := stages[0]
		stages = stages[1:]
		if st.waiting.Add(-1) == 0 {
			s.start(c, st)
		}
	}
}

// start begins a stage, and offers its parts.
func (s *segment) start(c *Call, st *stage) {
	parts, returned := 0, false
	defer func() {
		if !returned {
			s.abort(c, recover())
		}
		s.offer(c, st, parts)
	}()
	if st.idleAt != s.app.world.Store().ChunkVersion()+1 {
		c.part = 0
		parts = st.begin(c, s.tick)
	}
	returned = true
}

func (s *segment) offer(c *Call, st *stage, parts int) {
	if parts == 0 {
		s.finish(c, st)
		return
	}
	st.waiting.Store(int32(parts))
	workers := len(st.shares)
	for i := range st.shares {
		first, end := (parts*i+workers-1)/workers, (parts*(i+1)+workers-1)/workers
		st.shares[i].bounds.Store(uint32(first<<16 | end))
	}
	s.ready[s.count.Add(1)-1].Store(st)
	s.app.pool.Notify()
}

func (s *segment) finish(c *Call, st *stage) {
	defer func() {
		if s.left.Add(-1) == 0 {
			s.app.pool.Notify()
		}
		s.release(c, st.before)
	}()
	s.guardEnd(c, st)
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
			s.finish(c, st)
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
