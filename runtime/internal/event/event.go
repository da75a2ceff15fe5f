// Package event keeps a world's events until every reader has seen them.
package event

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A Queue holds the events of one type. Each has a number, counted from the first ever sent.
type Queue struct {
	events  store.List
	first   uint64 // the number of events.At(0)
	settled uint64 // the end at the last Settle
	cursors []*Cursor
}

// NewQueue returns an empty queue of events of type t.
func NewQueue(t *store.Type) *Queue { return &Queue{events: store.List{Type: t}} }

func (q *Queue) end() uint64 { return q.first + uint64(q.events.Len()) }

// Push adds an event, which the caller must write.
func (q *Queue) Push() unsafe.Pointer { return q.events.Push() }

// Crowded reports whether the next Push needs more memory for a queue that has
// readers and is already long.
func (q *Queue) Crowded() bool {
	return q.events.Full() && q.events.Len() >= 1024 && len(q.cursors) > 0
}

// Publish moves the events of an outbox to the queue.
func (q *Queue) Publish(o *Outbox) {
	q.events.Append(&o.events, 0)
	o.Clear()
}

// DropSeen drops the events that every reader has seen.
func (q *Queue) DropSeen() {
	keep := q.end()
	for _, c := range q.cursors {
		keep = min(keep, c.next)
	}
	q.events.Drop(int(keep - q.first))
	q.first = keep
}

// Settle ends a frame. It returns an error if a reader has more than limit
// events left that were already waiting when the frame before ended.
func (q *Queue) Settle(limit int) (err error) {
	for _, c := range q.cursors {
		if c.next < q.settled && q.settled-c.next > uint64(limit) && err == nil {
			err = fmt.Errorf("ecs: %s has left %d %s events unread for a whole frame, over the limit of %d; "+
				"have it read them, or raise the limit with ecs.EventBacklog", c.name, q.settled-c.next, q.events.Type, limit)
		}
	}
	q.settled = q.end()
	q.DropSeen()
	return err
}

// Reset drops all events. If a system may be reading some, it leaves their memory as it is.
func (q *Queue) Reset(inUse bool) {
	if inUse {
		q.first, q.events = q.end(), store.List{Type: q.events.Type}
	}
	for _, c := range q.cursors {
		if inUse {
			c.held = store.List{Type: q.events.Type}
		}
		c.Forget()
	}
	q.DropSeen()
}

// Trim gives back room, that of the readers too.
func (q *Queue) Trim(how store.Trimming) {
	q.events.Trim(how)
	for _, c := range q.cursors {
		c.held.Trim(how)
	}
}

// An Outbox holds what one worker's share of one system sends, until its turn to publish.
type Outbox struct {
	events store.List
	lease  *store.Lease
}

// Bind readies o for events of type t from the holder of lease.
func (o *Outbox) Bind(t *store.Type, lease *store.Lease) { o.events.Type, o.lease = t, lease }

// Push adds an event, which the caller must write.
func (o *Outbox) Push() unsafe.Pointer {
	if o.lease == nil {
		panic("ecs: a zero EventWriter sends nowhere; take it as a system's parameter, or use ecs.Send")
	}
	o.lease.Check("an EventWriter")
	return o.events.Push()
}

// Clear drops the events.
func (o *Outbox) Clear() { o.events.Clear() }

// Trim gives back room.
func (o *Outbox) Trim(how store.Trimming) { o.events.Trim(how) }

// A Cursor is one reader's place in a queue.
type Cursor struct {
	queue *Queue
	name  string
	next  uint64
	// held are the events that were waiting when the reader was paused.
	held store.List
	CursorStatus
}

// A CursorStatus is the part of a cursor that an image holds as it is. Only the cursor's methods change it.
type CursorStatus struct{ Paused, Closed bool }

// NewCursor returns a closed cursor for the named reader.
func (q *Queue) NewCursor(name string) *Cursor {
	return &Cursor{queue: q, name: name, held: store.List{Type: q.events.Type}, CursorStatus: CursorStatus{Closed: true}}
}

// Open makes the queue keep events for c, from the oldest that it still has and c has not seen.
func (c *Cursor) Open() {
	if q := c.queue; c.Closed {
		c.next, c.Closed = max(c.next, q.first), false
		q.cursors = append(q.cursors, c)
	}
}

// Close lets the queue drop events that c has not seen.
func (c *Cursor) Close() {
	c.Closed = true
	c.queue.cursors = slices.DeleteFunc(c.queue.cursors, func(o *Cursor) bool { return o == c })
}

// Forget skips all that is waiting.
func (c *Cursor) Forget() {
	c.held.Clear()
	c.next, c.Paused = c.queue.end(), false
}

// Pause is for a reader whose condition is false. It keeps what was waiting the
// first time, and skips what has come since.
func (c *Cursor) Pause() {
	if !c.Paused {
		c.held.Append(&c.queue.events, int(c.next-c.queue.first))
	}
	c.next, c.Paused = c.queue.end(), true
}

// Resume ends a pause.
func (c *Cursor) Resume() { c.Paused = false }

// Take returns the waiting events and moves past them. They are good until Done.
func (c *Cursor) Take() (first unsafe.Pointer, n int) {
	from, i := &c.queue.events, int(c.next-c.queue.first)
	if c.held.Len() > 0 {
		c.held.Append(from, i)
		from, i = &c.held, 0
	}
	c.next, c.Paused = c.queue.end(), false
	if i == from.Len() {
		return nil, 0
	}
	return from.At(i), from.Len() - i
}

// Done ends the use of what Take returned.
func (c *Cursor) Done() { c.held.Clear() }

// Len returns how many events are waiting for a cursor that is never paused.
func (c *Cursor) Len() int {
	if c.Closed {
		return 0
	}
	return int(c.queue.end() - c.next)
}

// Next returns the next event for a cursor that is never paused, or nil.
func (c *Cursor) Next() unsafe.Pointer {
	if c.Len() == 0 {
		return nil
	}
	c.next++
	return c.queue.events.At(int(c.next - 1 - c.queue.first))
}
