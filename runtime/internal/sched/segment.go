package sched

import (
	"slices"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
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

	mu     sync.Mutex // guards failures
	failed bool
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
		chained := i == 0 || slices.Contains(t.after, s.tasks[i-1])
		s.concurrent = s.concurrent || n.System.Split || !chained
	}
	s.concurrent = s.concurrent && a.pool.Workers() > 1
	s.connect(a.world)
	s.stages = newStages(s.tasks)
	if s.concurrent {
		s.preparePool(a.pool.Workers())
	}
	a.tasks = append(a.tasks, s.tasks...)
	return s
}

// run runs the systems and publishes their events. Their commands stay recorded.
func (s *segment) run() (f *failure) {
	w := s.app.world.Store()
	// Each system has a tick of its own, and code outside a later one.
	w.Advance(1)
	s.tick = w.Tick()
	w.Lock(!s.open)
	defer func() { // also when a system ends the calling goroutine
		w.Lock(false)
		w.Advance(len(s.tasks))
		for _, r := range s.routes {
			r.publish(len(s.tasks))
			r.done = 0
		}
		switch phase := s.tasks[0].phase; {
		case repeats(phase):
		case phase == startup:
			s.markStarted()
		default:
			s.markDone()
		}
		if s.failed {
			f = s.verdict()
		}
	}()
	if !s.concurrent || s.pacer.takeRest() {
		s.runInline(s.stages)
	} else {
		s.runPaced()
	}
	return nil
}

func (s *segment) markStarted() {
	for _, t := range s.tasks {
		if !t.stopped() {
			t.markStarted()
		}
	}
}

func (t *task) markStarted() {
	t.state.Started = true
	t.state.Listen(false)
}

func (s *segment) runPaced() {
	start := s.pacer.start(tenancy.Shared(s.app.pool))
	if s.pacer.inline {
		s.runInline(s.stages)
	} else {
		s.runOnPool()
	}
	s.pacer.stop(start)
}

// width returns how many workers to cut the rows for.
func (s *segment) width() int {
	if s.pacer.small {
		return 1
	}
	return s.app.pool.Workers()
}

// runInline runs stages one by one on the calling goroutine.
//
// Here and on the pool, what remains after a call that has not returned is
// done in deferred functions, since nothing else runs after runtime.Goexit.
func (s *segment) runInline(stages []*stage) {
	c := s.app.calls[0]
	var at, first, next, parts int // the stage under way, and its parts
	defer func() {
		if at == len(stages) {
			return
		}
		s.abort(c, recover())
		st := stages[at]
		defer s.runInline(stages[at+1:])
		defer s.guardEnd(c, st)
		s.guardRun(c, st.following(c.task), first, next)
		for part := next; part < parts; part++ {
			s.guardRun(c, st.tasks, part, part+1)
		}
	}()
	version := s.app.world.Store().ChunkVersion() + 1
	for i, st := range stages {
		if st.idleAt == version {
			continue
		}
		at, c.part, next, parts = i, 0, 0, 0
		if t := st.bare; t != nil && !t.stopped() {
			c.task = t
			if err := t.body(c); err != nil {
				s.fail(t, 0, errorOf(t, err))
			}
			continue
		}
		parts = st.begin(c, s.tick, s.width())
		for step := st.inlineParts(parts); next < parts; {
			first, next = next, min(next+step, parts)
			s.runParts(c, st.tasks, first, next)
		}
		st.end(c)
	}
	at = len(stages)
}

// runParts runs the parts from first up to end of some tasks of one stage.
// There may be several only if no system records anything.
func (s *segment) runParts(c *Call, tasks []*task, first, end int) {
	for _, t := range tasks {
		if !t.active {
			continue
		}
		if int32(first) >= t.failingPart.Load() {
			s.awaitFail()
			continue
		}
		if err := t.run(c, first, end, s.tick+uint64(t.index)); err != nil {
			s.fail(t, first, errorOf(t, err))
		}
	}
}

// guardRun is runParts, but makes a failure of a call that does not return.
func (s *segment) guardRun(c *Call, tasks []*task, first, end int) {
	returned := false
	defer func() {
		if !returned {
			s.abort(c, recover())
			s.guardRun(c, tasks[slices.Index(tasks, c.task)+1:], first, end)
		}
	}()
	if first < end {
		s.runParts(c, tasks, first, end)
	}
	returned = true
}

func (s *segment) guardEnd(c *Call, st *stage) {
	returned := false
	defer func() {
		if !returned {
			s.abort(c, recover())
		}
	}()
	st.end(c)
	returned = true
}
