package sched

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A World is all the state of a simulation. An app holds none, so one can be
// closed and another carry on.
type World struct {
	store    store.World
	seed     uint64
	clock    clock
	queues   []*event.Queue
	queueOf  map[*store.Type]*event.Queue
	memories map[systemID]*memory
	app      *App
}

// NewWorld returns an empty world.
func NewWorld(seed uint64) *World {
	w := &World{seed: seed, queueOf: map[*store.Type]*event.Queue{}, memories: map[systemID]*memory{}}
	w.store.Init()
	return w
}

// Store returns the world's entities and resources.
func (w *World) Store() *store.World { return &w.store }

// Queue returns the world's events of type t.
func (w *World) Queue(t *store.Type) *event.Queue {
	q := w.queueOf[t]
	if q == nil {
		q = event.NewQueue(t)
		w.queueOf[t], w.queues = q, append(w.queues, q)
	}
	return q
}

// Send adds an event from outside systems, which the caller must write.
func (w *World) Send(t *store.Type) unsafe.Pointer {
	q := w.Queue(t)
	// Without an app, no frame ever ends to drop what has been read.
	if w.app == nil && q.Crowded() {
		q.Trim()
	}
	if w.app == nil || len(w.app.gated) == 0 {
		return q.Push()
	}
	w.app.askGates(t)
	p := q.Push()
	w.app.askGates(t) // so that paused readers skip it
	return p
}

// Reset makes the world as good as new, but for its memory and its dead handles.
func (w *World) Reset() {
	w.store.Reset()
	w.clock = clock{}
	for _, m := range w.memories {
		m.reset()
	}
	for _, q := range w.queues {
		q.Reset()
	}
	if w.app != nil {
		w.app.restart()
	}
}

// Shrink gives back the memory that the world's present contents do not need.
func (w *World) Shrink() {
	w.store.Shrink()
	for _, q := range w.queues {
		q.Shrink()
	}
	if w.app != nil && !w.app.running {
		for _, t := range w.app.tasks {
			t.shrink()
		}
	}
}
