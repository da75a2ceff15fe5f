package sched

import (
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// maxParts bounds the parts of a system, and with them its recordings.
const maxParts = 256

// A task is a system bound to a world.
type task struct {
	sys *System
	mem *world.SystemState
	// body is sys.Run, or wraps it while the task is timed.
	body   func(*Call) error
	timed  bool
	number int // in Outline.Systems
	// plain is set when a run needs nothing but its chunks and its lease.
	plain bool
	lease *store.Lease

	// The present run.
	began       bool
	parts       int
	stride      int // spans in a part
	spans       []store.Span
	spansOf     uint64 // the world's version when spans held all the chunks, plus one
	runKey      uint64
	failure     *failure
	failingPart atomic.Int32 // the first that failed; maxParts when none

	app       *App
	phase     int
	key       uint64 // of its random numbers
	rows      *store.Query
	queries   []*store.Query
	resources []unsafe.Pointer
	views     []store.View
	lookups   []store.Lookup
	related   []store.Related
	olds      []*store.Baseline

	selection
	mail
	reduction
	digests []uint64 // debug builds only

	// riders are the later systems that take turns with this one chunk by chunk.
	riders []*task
	fused  fusion
	place
}

func newTask(a *App, s *System, phase int) *task {
	w := a.world.Store()
	t := &task{sys: s, body: s.Run, app: a, phase: phase, mem: a.world.System(s.spec(phase)), key: world.SystemKey(a.world.Seed(), s.Name)}
	t.failingPart.Store(maxParts)
	if s.Rows != nil {
		t.rows = w.NewQuery(*s.Rows)
	}
	for _, r := range s.Resources {
		t.resources = append(t.resources, w.Resource(r.Type))
	}
	for _, f := range s.Queries {
		t.queries = append(t.queries, w.NewQuery(f))
	}
	for _, typ := range s.Old {
		t.olds = append(t.olds, t.mem.Baseline(typ))
	}
	t.bindSelection()
	t.bindReduction()
	t.bindMail()
	t.newLease()
	t.plain = !store.Debug && phase != startup && s.If == nil && !t.selective && !t.records &&
		len(s.Reads)+len(s.Reduce)+len(s.Queries) == 0
	return t
}

// newLease makes everything that the system is handed.
func (t *task) newLease() {
	w := t.app.world.Store()
	t.lease = &new(struct {
		store.Lease
		_ [cacheLine]byte
	}).Lease
	t.views, t.lookups, t.related = nil, nil, nil
	for _, q := range t.queries {
		t.views = append(t.views, q.View(t.lease))
	}
	for _, l := range t.sys.Lookups {
		t.lookups = append(t.lookups, w.Lookup(l.Type, t.lease))
	}
	for _, r := range t.sys.Related {
		t.related = append(t.related, w.Related(r, t.lease))
	}
}

// begin readies a run at the given tick, and sets parts. It comes when all the
// systems that this one waits for have ended, and writes only to the task.
func (t *task) begin(c *Call, tick uint64) {
	if !t.plain && !t.prepare(c) {
		t.parts = 0
		return
	}
	t.lease.Tick = tick
	if t.sys.Rand {
		t.seedRun()
	}
	switch {
	case t.rows == nil:
		t.parts = 1
	case t.selective:
		t.selectRows()
	case t.spansOf != t.app.world.Store().Version()+1:
		t.spans, t.spansOf = t.rows.Spans(t.spans[:0]), t.app.world.Store().Version()+1
		t.cut(len(t.spans))
	case !t.plain:
		t.cut(len(t.spans))
	}
	if !t.plain {
		t.openOutputs()
		t.openPartials()
	}
}

// prepare reports whether the system runs at all, and if so readies what it reads.
func (t *task) prepare(c *Call) bool {
	if t.phase == startup && t.mem.Started && !t.app.alone {
		return false
	}
	t.collectMail()
	if c.task = t; t.sys.If != nil && !t.sys.If(c) {
		t.pauseInboxes()
		return false
	}
	if t.noteResources(); t.onlyResources && !t.resourceChanged {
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

// seedRun leaves the frame out for a fixed step, which must give the same
// numbers at any frame rate.
func (t *task) seedRun() {
	now := &t.app.now
	t.runKey = world.Fold(t.key, now.Tick)
	if t.phase != fixed {
		t.runKey = world.Fold(t.runKey, now.Frame)
	}
}

// cut divides n spans into parts.
func (t *task) cut(n int) {
	t.stride = max(n, 1)
	if t.sys.Split && len(t.sys.Removed) == 0 {
		t.stride = max((n+maxParts-1)/maxParts, 1)
	}
	t.parts = (n + t.stride - 1) / t.stride
}

// run runs the parts from first up to end. Only those of a task that records
// nothing may be more than one.
func (t *task) run(c *Call, first, end int) error {
	if t.fused.active {
		t.runFused(c, first, end)
		return nil
	}
	c.task, c.part, c.inChunk = t, first, false
	c.next, c.end = first*t.stride, min(end*t.stride, len(t.spans)+len(t.lost))
	err := t.body(c)
	c.retireArena()
	return err
}

// end completes a run that began, also one that failed: the system has then
// had its events and changes, and will not get them again.
func (t *task) end(c *Call) {
	switch {
	case !t.began:
	case t.timesSetup():
		t.during(c, Setup, t.complete)
	default:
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

// shrink drops the memory that earlier runs needed.
func (t *task) shrink() {
	t.spans, t.spansOf, t.masks, t.lost, t.outputs, t.fused = nil, 0, nil, nil, nil, fusion{}
	t.bindReduction()
}
