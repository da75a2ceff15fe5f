package event

import "unsafe"

// A Reader is either the events of one run of a system, or a cursor that code
// outside systems moves by reading.
type Reader[E any] struct {
	events []E
	cursor *Cursor
}

// Fixed returns a reader of the n events of type E at first.
func Fixed[E any](first unsafe.Pointer, n int) Reader[E] {
	return Reader[E]{events: unsafe.Slice((*E)(first), n)}
}

// Following returns a reader that moves c, an open cursor on events of type E.
func Following[E any](c *Cursor) Reader[E] { return Reader[E]{cursor: c} }

// Len returns how many events there are to read.
func (r Reader[E]) Len() int {
	if r.cursor != nil {
		return r.cursor.Len()
	}
	return len(r.events)
}

// At returns the i'th event of a loop that began with Len of them, or nil if
// something else has read it meanwhile.
func (r Reader[E]) At(i int) *E {
	if r.cursor != nil {
		return (*E)(r.cursor.Next())
	}
	return &r.events[i]
}

// Close closes the cursor, if there is one.
func (r Reader[E]) Close() {
	if r.cursor != nil {
		r.cursor.Close()
	}
}
