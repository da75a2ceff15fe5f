package event

import (
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A QueueImage is a queue. Places in it count from its oldest event.
type QueueImage struct {
	Type    *store.Type
	Events  store.Values
	Settled int // the first that was sent since the last frame ended
	// readers lets a restore into the same world rewind cursors that belong to no system.
	readers []place
}

// From returns the events from the i'th on.
func (img QueueImage) From(i int) store.Values {
	if i >= img.Events.Len {
		return store.Values{}
	}
	return store.Values{First: img.Type.At(img.Events.First, i), Len: img.Events.Len - i}
}

type place struct {
	cursor *Cursor
	at     int
}

// A CursorImage is the cursor of a system.
type CursorImage struct {
	Type *store.Type
	Next int
	Held store.Values
	CursorStatus
}

// Type returns the type of the events.
func (q *Queue) Type() *store.Type { return q.events.Type }

// Type returns the type of the events.
func (c *Cursor) Type() *store.Type { return c.queue.Type() }

func (q *Queue) transient() bool { return q.Type().Flags&store.Transient != 0 }

// Saved reports whether the queue has events that an image must hold.
func (q *Queue) Saved() bool { return q.events.Len() > 0 && !q.transient() }

func (q *Queue) place(number uint64) int { return int(max(number, q.first) - q.first) }

// Capture makes img an image of q, with its events in arena.
func (q *Queue) Capture(img *QueueImage, arena *store.ValueArena) {
	*img = QueueImage{q.Type(), arena.CaptureList(&q.events), q.place(q.settled), img.readers[:0]}
	if arena.Shallow { // it is for a file or a checksum, beside which readers may move
		return
	}
	for _, c := range q.cursors {
		img.readers = append(img.readers, place{c, q.place(c.next)})
	}
}

// Restore makes q what img was. An open cursor that img does not know starts at the oldest event.
func (q *Queue) Restore(img *QueueImage, arena *store.ValueArena) {
	arena.RestoreList(&q.events, img.Events)
	q.first, q.settled = 0, uint64(img.Settled)
	for _, c := range q.cursors {
		c.next = 0
	}
	for _, p := range img.readers {
		if p.cursor.queue == q {
			p.cursor.next = uint64(p.at)
		}
	}
}

// Check returns an error if c holds an event that cannot be saved.
func (c *Cursor) Check(use shape.Use) error {
	if c.held.Len() == 0 {
		return nil
	}
	return c.Type().Check(use)
}

// Capture returns an image of c, with its events in arena.
func (c *Cursor) Capture(arena *store.ValueArena) CursorImage {
	img := CursorImage{Type: c.Type(), CursorStatus: c.CursorStatus}
	if !c.queue.transient() {
		img.Next, img.Held = c.queue.place(c.next), arena.CaptureList(&c.held)
	}
	return img
}

// Restore makes c what img was. Its queue must be the one that img was taken from, or restored to that.
func (c *Cursor) Restore(img CursorImage, arena *store.ValueArena) {
	arena.RestoreList(&c.held, img.Held)
	if img.Closed {
		c.Close()
	} else {
		c.Open()
	}
	c.next, c.CursorStatus = c.queue.first+uint64(img.Next), img.CursorStatus
}
