package sched

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A segment is the systems of a phase between two barriers, or one exclusive system.
type segment struct {
	app    *App
	tasks  []*task
	stages []*stage
	routes []*route
	sync   bool // commands are played back first
	// open is set for an exclusive system that walks no rows, and so may change the world's structure.
	open bool
	// concurrent is set when a second worker could ever have something to do.
	concurrent bool
	records    bool
	pacer      pacer
	tick       uint64 // of the first task

	mu      sync.Mutex   // guards failures
	failing atomic.Int32 // the index of the first task that failed, or len(tasks)
	poolRun
}

// segments cuts a phase at its barriers.
func (a *App) segments(nodes []Node, phase int) []*segment {
	var all []*segment
	for start, end := 0, 0; start < len(nodes); start = end {
		for end = start + 1; end < len(nodes); end++ {
			if s := nodes[end].System; s.Exclusive || s.Sync || nodes[start].System.Exclusive {
				break
			}
		}
		all = append(all, a.newSegment(nodes, start, end, phase))
	}
	return all
}

func (a *App) newSegment(nodes []Node, start, end, phase int) *segment {
	first := nodes[start].System
	s := &segment{app: a, sync: first.Sync, open: first.Exclusive && first.Rows == nil}
	after := make([][]int, end-start)
	for i, n := range nodes[start:end] {
		t := newTask(a, n.System, phase)
		t.index, t.number = i, len(a.tasks)+i
		s.tasks = append(s.tasks, t)
		s.records = s.records || t.records
		for _, e := range n.After {
			if e.From >= start {
				after[i] = append(after[i], e.From-start)
			}
		}
		chained := i == 0 || slices.Contains(after[i], i-1)
		s.concurrent = s.concurrent || n.System.Split || !chained
	}
	s.concurrent = s.concurrent && a.pool.Workers() > 1
	s.failing.Store(int32(len(s.tasks)))
	s.connect(a.world)
	s.stages = newStages(s.tasks, after)
	if s.concurrent {
		s.preparePool(a.pool.Workers())
	}
	a.tasks = append(a.tasks, s.tasks...)
	return s
}

// run runs the systems and publishes their events. Their commands stay recorded.
func (s *segment) run() error {
	w := s.app.world.Store()
	// Each system has a tick of its own, and code outside a later one.
	w.Advance(1)
	s.tick = w.Tick()
	w.Lock(!s.open)
	if !s.concurrent {
		s.runInline()
	} else {
		s.runPaced()
	}
	w.Lock(false)
	w.Advance(len(s.tasks))
	failing := int(s.failing.Load())
	for _, r := range s.routes {
		r.publish(failing)
		r.done = 0
	}
	if failing < len(s.tasks) {
		return s.verdict()
	}
	return nil
}

func (s *segment) runPaced() {
	start := s.pacer.start()
	if s.pacer.inline {
		s.runInline()
	} else {
		s.runOnPool()
	}
	s.pacer.stop(start)
}

// runInline runs the stages one by one on the calling goroutine.
func (s *segment) runInline() {
	c := s.app.calls[0]
	var st *stage
	var next, parts int // of st
	defer func() {
		if r := recover(); r != nil {
			s.fail(c.task, c.part, panicOf(c, r))
			// An earlier system of the stage may yet fail, on a later part, and would have done so first.
			for part := next; part < parts; part++ {
				s.guardRun(c, st, part)
			}
			s.guardEnd(c, st)
		}
	}()
	version := s.app.world.Store().ChunkVersion() + 1
	for _, st = range s.stages {
		if st.idleAt == version {
			continue
		}
		c.part, next, parts = 0, 0, 0
		if t := st.bare; t != nil {
			c.task = t
			if err := t.body(c); err != nil {
				s.fail(t, 0, errorOf(t, err))
				return
			}
			continue
		}
		parts = st.begin(c, s.tick)
		for step := st.inlineParts(parts); next < parts; {
			first := next
			next = min(first+step, parts)
			if err := st.run(c, s, first, next); err != nil {
				s.fail(c.task, first, errorOf(c.task, err))
				st.end(c)
				return
			}
		}
		st.end(c)
	}
}

// catch, deferred, turns a panic into a failure of the call's part.
func (s *segment) catch(c *Call) {
	if r := recover(); r != nil {
		s.fail(c.task, c.part, panicOf(c, r))
	}
}

func (s *segment) guardRun(c *Call, st *stage, part int) {
	defer s.catch(c)
	if err := st.run(c, s, part, part+1); err != nil {
		s.fail(c.task, part, errorOf(c.task, err))
	}
}

func (s *segment) guardEnd(c *Call, st *stage) {
	defer s.catch(c)
	st.end(c)
}
