package request

import "math"

// A slot holds one request at a time. Slots are numbered from 1, so that 0
// means none, and each is on the list of its status.
type slot[Req, Res any] struct {
	request    Req
	result     Res
	round      uint64 // in which it was served
	generation uint32 // how many requests it has held before
	prev, next uint32
	status     Status
}

type list struct {
	first, last uint32
	len         int
}

func (q *Queue[Req, Res]) at(id uint32) *slot[Req, Res] { return &q.slots[id-1] }

func (q *Queue[Req, Res]) ticket(id uint32) Ticket { return Ticket{id, q.at(id).generation} }

func (q *Queue[Req, Res]) status(t Ticket) Status {
	if t.slot == 0 || uint(t.slot) > uint(len(q.slots)) || q.at(t.slot).generation != t.generation {
		return Stale
	}
	return q.at(t.slot).status
}

// free empties a slot and makes its ticket stale. A slot that has used up its
// generations is not used again, so an old ticket never comes back to life.
func (q *Queue[Req, Res]) free(id uint32) {
	q.unlink(id)
	s := q.at(id)
	*s = slot[Req, Res]{generation: s.generation + 1}
	if s.generation < math.MaxUint32 {
		q.link(id, Stale)
	}
}

func (q *Queue[Req, Res]) link(id uint32, status Status) {
	s, l := q.at(id), &q.lists[status]
	s.status, s.prev, s.next = status, l.last, 0
	if l.last == 0 {
		l.first = id
	} else {
		q.at(l.last).next = id
	}
	l.last = id
	l.len++
}

func (q *Queue[Req, Res]) unlink(id uint32) {
	s := q.at(id)
	l := &q.lists[s.status]
	if s.prev == 0 {
		l.first = s.next
	} else {
		q.at(s.prev).next = s.next
	}
	if s.next == 0 {
		l.last = s.prev
	} else {
		q.at(s.next).prev = s.prev
	}
	l.len--
}
