package sched

import (
	"sync"
	"sync/atomic"
)

// A segment is the systems of a phase between two barriers, or one exclusive system.
type segment struct {
	app    *App
	tasks  []*task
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
	team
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
	for i, n := range nodes[start:end] {
		t := newTask(a, n.System, phase)
		t.index, t.number = i, len(a.tasks)+i
		s.tasks = append(s.tasks, t)
		s.records = s.records || t.records
		for _, e := range n.After {
			if e.From >= start {
				t.after = append(t.after, s.tasks[e.From-start])
			}
		}
		chained := i == 0 || len(t.after) > 0 && t.after[len(t.after)-1].index == i-1
		s.concurrent = s.concurrent || n.System.Split || !chained
	}
	s.concurrent = s.concurrent && a.pool.Workers() > 1
	s.failing.Store(int32(len(s.tasks)))
	s.connect(a.world)
	s.fuse()
	if s.concurrent {
		s.enlist(a.pool.Workers())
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
	} else if start := s.pacer.start(); s.pacer.inline {
		s.runInline()
		s.pacer.stop(start)
	} else {
		s.runOnPool()
		s.pacer.stop(start)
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

// runInline runs the systems one by one on the calling goroutine.
func (s *segment) runInline() {
	c := s.app.calls[0]
	var t *task
	defer func() {
		if r := recover(); r != nil {
			s.fail(t, 0, panicOf(c, r))
			s.guardEnd(c, t)
		}
	}()
	version := s.app.world.Store().Version() + 1
	for _, t = range s.leaders {
		// A plain system that matched nothing still matches nothing.
		if t.plain && t.spansOf == version && t.parts == 0 {
			continue
		}
		if s.begin(c, t); t.parts > 0 {
			var err error
			if t.records {
				err = t.runEach(c)
			} else {
				err = t.run(c, 0, t.parts)
			}
			if err != nil {
				s.fail(t, 0, errorOf(t, err))
				t.end(c)
				return
			}
		}
		if !t.plain {
			c.task = t
			t.end(c)
		}
	}
}

func (s *segment) begin(c *Call, t *task) {
	switch tick := s.tick + uint64(t.index); {
	case len(t.riders) > 0:
		t.beginFused(c, s.tick)
	case t.timesSetup():
		t.during(c, Setup, func() { t.begin(c, tick) })
	default:
		t.begin(c, tick)
	}
}

// runEach runs the parts one by one, as each has its own recording.
func (t *task) runEach(c *Call) error {
	for part := range t.parts {
		if err := t.run(c, part, part+1); err != nil {
			return err
		}
	}
	return nil
}

// catch, deferred, turns a panic into a failure of the call's part of t.
func (s *segment) catch(c *Call, t *task) {
	if r := recover(); r != nil {
		s.fail(t, c.part, panicOf(c, r))
	}
}

func (s *segment) guardEnd(c *Call, t *task) {
	defer s.catch(c, t)
	c.task = t
	t.end(c)
}
