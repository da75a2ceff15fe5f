package sched

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// noPart is the failing part of a task that has not failed.
const noPart = math.MaxInt32

// A task is a system bound to a world.
type task struct {
	sys   *System
	state *world.SystemState
	// body is sys.Run, or wraps it while the task is timed.
	body   func(*Call) error
	timed  bool
	number int // in Outline.Systems
	// plain is set when a run needs nothing but its chunks and its lease.
	plain bool
	// interleaves is set when the task can share a [stage] with its neighbours.
	interleaves bool
	index       int     // in its segment
	after       []*task // those that it waits for, in its segment
	lease       *store.Lease

	// The present run.
	began       bool // it must be ended
	active      bool // it has something to run on
	spans       []store.Span
	spansOf     uint64           // the world's chunk version when spans held all the chunks, plus one
	bounds      []store.Position // of its parts in spans, if it is split
	peak        int              // the most spans or lost entities since the last trimming
	cursor      int              // in spans, while they are being cut
	runKey      uint64
	failure     *failure
	failingPart atomic.Int32 // the first that failed, 0 if it waits for a task that has, or noPart

	app       *App
	phase     int
	key       uint64 // of its random numbers
	rows      *store.Query
	queries   []*store.Query
	resources []unsafe.Pointer
	views     []store.View
	lookups   []store.Lookup
	related   []store.Related
	links     []store.Links
	olds      []*store.Baseline

	selection
	messages
	reduction
	digests []uint64 // debug builds only
}

func newTask(a *App, s *System, phase int) *task {
	w := a.world.Store()
	t := &task{sys: s, body: s.Run, app: a, phase: phase, state: a.world.System(s.spec(phase)), key: world.SystemKey(a.world.Seed(), s.Name)}
	t.failingPart.Store(noPart)
	if s.Rows != nil {
		t.bindRows()
	}
	for _, r := range s.Resources {
		t.resources = append(t.resources, w.Resource(r.Type))
	}
	for _, f := range s.Queries {
		t.queries = append(t.queries, w.NewQuery(f))
	}
	for _, typ := range s.Old {
		t.olds = append(t.olds, t.state.Baseline(typ))
	}
	t.bindSelection()
	t.bindReduction()
	t.bindMessages()
	t.newLease()
	simple := !store.Debug && repeats(phase) && !t.selective && !t.records && len(s.Reads)+len(s.Reduce)+len(s.Queries) == 0
	t.plain, t.interleaves = simple && s.If == nil && s.Every == 0, simple && !a.config.Unchecked && s.Split && (s.Pure || s.Fusable && s.If == nil)
	return t
}

// newLease makes everything that the system is handed.
func (t *task) newLease() {
	w := t.app.world.Store()
	t.lease = &new(struct {
		store.Lease
		_ [cacheLine]byte
	}).Lease
	t.views, t.lookups, t.related, t.links = nil, nil, nil, nil
	for _, q := range t.queries {
		t.views = append(t.views, q.View(t.lease))
	}
	for _, l := range t.sys.Lookups {
		t.lookups = append(t.lookups, w.Lookup(l.Type, t.lease))
	}
	for _, r := range t.sys.Related {
		t.related = append(t.related, w.Related(r, t.lease))
	}
	for _, r := range t.sys.Links {
		t.links = append(t.links, w.Links(r, t.lease))
	}
}

// begin readies a run at the given tick, and sets active. A plain task is mostly
// left unwritten, or each other worker would have to fetch it again in every frame.
func (t *task) begin(c *Call, tick uint64) {
	active := !t.stopped() && (t.plain || t.prepare(c)) && t.findRows(tick)
	if active != t.active {
		t.active = active
	}
}

// findRows reports whether the run has anything to run on.
func (t *task) findRows(tick uint64) bool {
	if !t.plain || len(t.lookups) > 0 {
		t.lease.Tick, t.lease.Frame = tick, t.app.now.Frame
	}
	if t.sys.Rand {
		t.seedRun()
	}
	if t.rows != nil && t.selective {
		t.selectRows()
	} else {
		t.refreshSpans()
	}
	return t.rows == nil || len(t.spans)+len(t.lost) > 0
}

// refreshSpans catches up with the world's chunks, unless a change filter picks them.
func (t *task) refreshSpans() {
	if version := t.app.world.Store().ChunkVersion() + 1; t.spansOf != version && t.rows != nil && !t.selective {
		t.spans, t.spansOf = t.rows.Spans(t.spans[:0]), version
	}
}

// prepare reports whether the system runs at all, and if so readies what it reads.
func (t *task) prepare(c *Call) bool {
	if !repeats(t.phase) && !t.awaited() {
		return false
	}
	t.collectEvents()
	if t.sys.If != nil && !t.sys.If(c) {
		if t.sys.Every != 0 {
			t.reachMultiple() // one that comes while the condition is false is not saved up
		}
		t.pauseInboxes()
		return false
	}
	if t.sys.Every != 0 && !t.reachMultiple() {
		t.resumeInboxes()
		return false
	}
	t.noteResources()
	if t.onlyResources && !t.resourceChanged {
		return false
	}
	t.began = true
	t.openInboxes()
	if store.Debug {
		t.debugBegin()
	}
	for _, q := range t.queries {
		q.Refresh()
	}
	return true
}

// awaited reports whether a system of a phase that does not repeat has yet to run.
func (t *task) awaited() bool {
	switch {
	case t.app.alone:
		return true
	case t.phase == startup:
		return !t.state.Started
	}
	return t.triggered()
}

// seedRun leaves the frame out for a fixed step and a change of state, which
// must give the same numbers at any frame rate.
func (t *task) seedRun() {
	now := &t.app.now
	t.runKey = world.Fold(t.key, now.Tick)
	if transitional(t.phase) {
		t.runKey = world.Fold(t.runKey, t.app.states.Entries())
	} else if t.phase != fixed {
		t.runKey = world.Fold(t.runKey, now.Frame)
	}
}

// run runs the parts from first up to end.
func (t *task) run(c *Call, first, end int, tick uint64) error {
	c.task, c.part = t, first
	switch {
	case t.rows == nil:
	case len(t.losers) > 0:
		c.StartLost(t.rows, t.lost, tick)
	case !t.sys.Split:
		c.Start(t.spans, store.Position{}, store.Position{Span: int32(len(t.spans))}, tick)
	case t.bounds[first] == t.bounds[end]:
		return nil
	default:
		c.Start(t.spans, t.bounds[first], t.bounds[end], tick)
	}
	err := t.body(c)
	c.retireArena()
	return err
}

// end completes a run that began, also one that failed: the system has then
// had its events and changes, and will not get them again.
func (t *task) end(c *Call) {
	c.task = t
	if t.timesSetup() {
		t.during(c, Setup, t.complete)
	} else {
		t.complete()
	}
}

func (t *task) complete() {
	t.began = false
	t.closeInboxes()
	defer t.commitSelection()
	t.mergePartials(t.failure == nil)
	if store.Debug {
		t.debugEnd()
	}
}
