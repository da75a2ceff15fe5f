// Package world holds all the state of a simulation: the store, with the clock,
// the seed, the event queues and what is remembered about each system.
package world

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A World is all the state of a simulation. An app holds none, so one can be
// closed and another carry on.
type World struct {
	store   store.World
	seed    uint64
	clock   Clock
	queues  []*event.Queue
	queueOf map[*store.Type]*event.Queue
	systems []*SystemState // by name

	app      App // nil if there is none
	schedule []*SystemSpec
	gated    bool // some system of the schedule is
}

// An App is what runs systems on a world, as far as the world has to know it.
type App interface {
	// Running reports whether a frame is under way.
	Running() bool
	// Restart comes when the seed and the systems' states have been replaced.
	Restart()
	// Trim gives back memory that earlier frames needed. stale is as from [store.World.Trim].
	Trim(how store.Trimming, stale bool)
	// AskGates pauses or resumes the gated readers of one type of event.
	AskGates(of *store.Type)
}

// New returns an empty world.
func New(seed uint64) *World {
	w := &World{seed: seed, queueOf: map[*store.Type]*event.Queue{}}
	w.store.Init()
	w.store.SetOwner(w)
	return w
}

// Valid reports whether w was made by [New].
func (w *World) Valid() bool { return w != nil && w.queueOf != nil }

// Idle returns an error unless w is a world between frames.
func (w *World) Idle() error {
	switch {
	case !w.Valid():
		return errors.New("ecs: a nil or zero World cannot be saved or restored; make one with ecs.NewWorld")
	case w.store.InHook():
		return errors.New("ecs: a world cannot be saved or restored in a hook; note the wish in a resource, and act on it afterwards")
	case w.app != nil && w.app.Running():
		return errors.New("ecs: a world cannot be saved or restored in the middle of a frame; " +
			"have the system note the wish in a resource, and act on it when Update has returned")
	}
	return nil
}

// Attach gives the world to an app that runs the given systems. No queue keeps
// events for any system until the app has it [SystemState.Listen].
func (w *World) Attach(app App, schedule []*SystemSpec) {
	w.app, w.schedule = app, schedule
	w.gated = slices.ContainsFunc(schedule, func(s *SystemSpec) bool { return s.Gated })
	w.inherit()
	w.stopListening()
}

// Detach frees the world for another app.
func (w *World) Detach() { w.app, w.schedule, w.gated = nil, nil, false }

// Attached reports whether the world has an app.
func (w *World) Attached() bool { return w.app != nil }

// Seed returns the number that the systems' random numbers derive from.
func (w *World) Seed() uint64 { return w.seed }

// SetSeed is for a restore, which must go on to [World.RestoreSystems].
func (w *World) SetSeed(seed uint64) { w.seed = seed }

// Clock returns the world's time.
func (w *World) Clock() *Clock { return &w.clock }

// Queues returns all the queues that have been asked for.
func (w *World) Queues() []*event.Queue { return w.queues }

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

// Follow returns an open cursor on the events of type t, for the named reader outside systems.
func (w *World) Follow(t *store.Type, name string) (c *event.Cursor) {
	w.store.SetUp(func() {
		c = w.Queue(t).NewCursor(name)
		c.Open()
	})
	return c
}

// Send adds an event from outside systems, which the caller must write.
func (w *World) Send(t *store.Type) unsafe.Pointer {
	q := w.Queue(t)
	// Without an app, no frame ever ends to drop what has been read.
	if w.app == nil && q.Crowded() {
		q.DropSeen()
	}
	if !w.gated {
		return q.Push()
	}
	w.app.AskGates(t)
	p := q.Push()
	w.app.AskGates(t) // so that paused readers skip it
	return p
}

// Reset makes the world as good as new, but for its memory and its dead handles.
func (w *World) Reset() { w.store.Replace(w.reset) }

func (w *World) reset() {
	w.store.Reset()
	w.clock = Clock{}
	for _, q := range w.queues {
		q.Reset(w.app != nil && w.app.Running())
	}
	for _, s := range w.systems {
		s.reset()
	}
	if w.app != nil {
		w.app.Restart()
	}
}

// Shrink gives back the memory that the world's present contents do not need.
func (w *World) Shrink() {
	w.store.Shrink()
	w.trim(store.All, true)
}

// TrimIdle gives back memory that has not been needed since the last call. No result depends on when that is.
func (w *World) TrimIdle() { w.trim(store.Idle, w.store.Trim(store.Idle)) }

func (w *World) trim(how store.Trimming, stale bool) {
	for _, q := range w.queues {
		q.Trim(how)
	}
	if w.app != nil {
		w.app.Trim(how, stale)
	}
}
