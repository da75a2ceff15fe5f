package sched

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// An Image is everything that decides a world's future.
type Image struct {
	store.Image
	Seed    uint64
	Clock   ClockImage
	Queues  []event.QueueImage // those with events, by name
	Systems []SystemImage      // by name

	sorted []*memory // during capture
}

// A ClockImage is a world's time.
type ClockImage struct {
	Frame, Tick                        uint64
	Delta, Elapsed, FixedElapsed, Owed time.Duration
}

// Clear empties img, and keeps its memory.
func (img *Image) Clear() {
	img.Image.Clear()
	img.Seed, img.Clock, img.Queues, img.Systems = 0, ClockImage{}, img.Queues[:0], img.Systems[:0]
}

// Queue returns the image of the events of type t, which may be empty.
func (img *Image) Queue(t *store.Type) event.QueueImage {
	for i := range img.Queues {
		if img.Queues[i].Type == t {
			return img.Queues[i]
		}
	}
	return event.QueueImage{Type: t}
}

// Idle returns an error unless w is a world between frames.
func (w *World) Idle() error {
	switch {
	case w == nil || w.memories == nil:
		return errors.New("ecs: a nil or zero World cannot be saved or restored; make one with ecs.NewWorld")
	case w.app != nil && w.app.running:
		return errors.New("ecs: a world cannot be saved or restored in the middle of a frame; " +
			"have the system note the wish in a resource, and act on it when Update has returned")
	}
	return nil
}

// Check returns an error if w cannot be saved now.
func (w *World) Check(use shape.Use) error {
	err := w.Idle()
	if err != nil {
		return err
	}
	err = w.store.Check(use)
	for _, q := range w.queues {
		if q.Saved() {
			err = cmp.Or(err, q.Type().Check(use))
		}
	}
	for _, m := range w.memories {
		err = cmp.Or(err, m.check(use))
	}
	return err
}

// Capture makes img an image of w. Unless img is shallow, w must pass Check(shape.InMemory).
func (w *World) Capture(img *Image) (err error) {
	defer shape.Catch(&err)
	img.Clear()
	w.store.Capture(&img.Image)
	c := &w.clock
	img.Seed, img.Clock = w.seed, ClockImage{c.frame, c.tick, c.delta, c.elapsed, c.fixedElapsed, c.owed}
	for _, q := range w.queues {
		if q.Saved() {
			q.Capture(store.Next(&img.Queues), &img.Keeper)
		}
	}
	slices.SortFunc(img.Queues, func(a, b event.QueueImage) int { return store.CompareTypes(a.Type, b.Type) })

	img.sorted = img.sorted[:0]
	for _, m := range w.memories {
		if m.ran || m.started || len(m.cursors) > 0 {
			img.sorted = append(img.sorted, m)
		}
	}
	slices.SortFunc(img.sorted, func(a, b *memory) int {
		return cmp.Or(cmp.Compare(a.system.Name, b.system.Name), cmp.Compare(a.system.Package, b.system.Package))
	})
	for _, m := range img.sorted {
		m.capture(store.Next(&img.Systems), &img.Keeper)
	}
	clear(img.sorted)
	return nil
}

// Restore makes w what img was. Only a type's own methods can make it fail
// halfway, which they cannot for a shallow image; that is a panic.
func (w *World) Restore(img *Image) error {
	if err := w.Idle(); err != nil {
		return err
	}
	w.store.Restore(&img.Image)
	c := img.Clock
	w.seed, w.clock = img.Seed, clock{c.Frame, c.Tick, c.Delta, c.Elapsed, c.FixedElapsed, c.Owed}
	for i := range img.Queues {
		w.Queue(img.Queues[i].Type)
	}
	for _, q := range w.queues {
		from := img.Queue(q.Type())
		q.Restore(&from, &img.Keeper)
	}
	w.restoreMemories(img)
	if a := w.app; a != nil {
		for _, m := range w.memories {
			m.listen(false)
		}
		a.restart()
		for _, t := range a.tasks {
			t.key = systemKey(w.seed, t.sys.Name)
		}
	}
	return nil
}

// Seed returns the number that the systems' random numbers derive from.
func (w *World) Seed() uint64 { return w.seed }
