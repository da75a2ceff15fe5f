package event

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

func newQueue() (*Queue, *Cursor) {
	typ := new(store.Type)
	store.Declare[int](typ, store.Event, 0)
	q := NewQueue(typ)
	c := q.NewCursor("system slow")
	c.Open()
	return q, c
}

func send(q *Queue, events ...int) {
	for _, e := range events {
		*(*int)(q.Push()) = e
	}
}

func take(c *Cursor) []int {
	defer c.Done()
	first, n := c.Take()
	return append([]int{}, unsafe.Slice((*int)(first), n)...)
}

func TestEventsWaitForTheSlowestOpenCursor(t *testing.T) {
	q, slow := newQueue()
	send(q, 1, 2)
	assert.NoError(t, q.Settle(1), "they came in this frame")
	assert.ErrorContains(t, q.Settle(1), "system slow has left 2 int events unread")
	assert.Equal(t, []int{1, 2}, take(slow))

	send(q, 3)
	slow.Close()
	q.DropSeen()
	slow.Open()
	assert.Empty(t, take(slow))
}

func TestAPauseKeepsWhatWaitedAndSkipsTheRest(t *testing.T) {
	q, c := newQueue()
	send(q, 1)
	c.Pause()
	send(q, 2)
	c.Pause()
	q.DropSeen()
	c.Resume()
	send(q, 3)
	assert.Equal(t, []int{1, 3}, take(c))
	assert.Empty(t, take(c))
}
