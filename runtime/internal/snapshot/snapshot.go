// Package snapshot describes a world's state: to capture, restore and hash it, and for files.
//
// Capture copies a world to an [Image], and Restore back. [Image.Walk] shows an
// image to a [Format], of which there are five: the checksum, and a writer and a
// reader for each kind of file.
package snapshot

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// An Image is everything that decides a world's future.
type Image struct {
	store.Image
	Seed    uint64
	Clock   world.Clock
	Queues  []event.QueueImage  // those with events, by name
	Systems []world.SystemImage // by name
}

// Clear empties img, and keeps its memory.
func (img *Image) Clear() {
	img.Image.Clear()
	img.Seed, img.Clock, img.Queues, img.Systems = 0, world.Clock{}, img.Queues[:0], img.Systems[:0]
}

// Slots returns the number of live and dead handles.
func (img *Image) Slots() int {
	slots := len(img.Dead)
	for _, a := range img.Archetypes {
		for _, c := range a.Chunks {
			slots += len(c.Entities)
		}
	}
	return slots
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

// Check returns an error if w cannot be saved now.
func Check(w *world.World, use shape.Use) error {
	err := w.Idle()
	if err != nil {
		return err
	}
	err = w.Store().Check(use)
	for _, q := range w.Queues() {
		if q.Saved() {
			err = cmp.Or(err, q.Type().Check(use))
		}
	}
	return cmp.Or(err, w.CheckSystems(use))
}

// Capture makes img an image of w. Unless img is shallow, w must pass Check(shape.InMemory).
func Capture(w *world.World, img *Image) (err error) {
	defer shape.Catch(&err)
	img.Clear()
	w.Store().Capture(&img.Image)
	img.Seed, img.Clock = w.Seed(), *w.Clock()
	for _, q := range w.Queues() {
		if q.Saved() {
			q.Capture(store.Next(&img.Queues), &img.ValueArena)
		}
	}
	slices.SortFunc(img.Queues, func(a, b event.QueueImage) int { return store.CompareTypes(a.Type, b.Type) })

	w.CaptureSystems(&img.Systems, &img.ValueArena)
	img.Finish(w.Store())
	return nil
}

// Restore makes w what img was. Only a type's own methods can make it fail
// halfway, which they cannot for a shallow image; that is a panic.
func Restore(w *world.World, img *Image) error {
	if err := w.Idle(); err != nil {
		return err
	}
	w.Store().Replace(func() { restore(w, img) })
	return nil
}

func restore(w *world.World, img *Image) {
	if img.MayShare() {
		own := *img
		own.ValueArena = img.Restoring(w.Store())
		img = &own
	}
	w.Store().Restore(&img.Image)
	w.SetSeed(img.Seed)
	*w.Clock() = img.Clock
	for i := range img.Queues {
		w.Queue(img.Queues[i].Type)
	}
	for _, q := range w.Queues() {
		from := img.Queue(q.Type())
		q.Restore(&from, &img.ValueArena)
	}
	w.RestoreSystems(img.Systems, &img.ValueArena)
}
