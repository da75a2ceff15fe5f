// Package request lets systems ask for slow work, such as a path, and collect
// the answer in a later frame. One system serves the requests under a budget, in
// the order they were made.
//
// A [Queue] goes inside a resource, so the system graph orders its users as it
// does any other resource's:
//
//	//ecs:resource
//	type Paths struct{ request.Queue[Trip, Route] }
package request

// A Ticket names one request to the [Queue] that issued it. It holds no
// pointer, so it suits a component. The zero Ticket names none.
type Ticket struct{ slot, generation uint32 }

// A Status says how far a request has come.
type Status uint8

// The statuses.
const (
	Stale   Status = iota // taken, cancelled, expired or never made
	Pending               // waiting to be served
	Ready                 // served, and waiting to be taken
)

// String returns the status in lower case.
func (s Status) String() string {
	switch s {
	case Pending:
		return "pending"
	case Ready:
		return "ready"
	}
	return "stale"
}

// A Queue holds requests of type Req, and their results of type Res. The zero
// value is an empty queue. It is plain data with no lock: Poll and Len read it,
// and the other methods write it. It allocates only to grow.
type Queue[Req, Res any] struct {
	// Keep, if positive, is how many further calls of Serve or ServeBatch a
	// result outlasts before it is dropped. Set it if a requester can die
	// without cancelling; otherwise a result is kept until it is taken.
	Keep int

	slots  []slot[Req, Res]
	lists  [Ready + 1]list // the slots of each status, oldest first
	rounds uint64          // calls of Serve and ServeBatch so far
	batch  []Item[Req, Res]
}

// Submit adds a request behind all that are pending.
func (q *Queue[Req, Res]) Submit(req Req) Ticket {
	id := q.lists[Stale].first
	if id == 0 {
		q.slots = append(q.slots, slot[Req, Res]{})
		id = uint32(len(q.slots))
	} else {
		q.unlink(id)
	}
	q.link(id, Pending)
	q.at(id).request = req
	return q.ticket(id)
}

// Poll returns the status of t's request, and its result if that is [Ready].
func (q *Queue[Req, Res]) Poll(t Ticket) (Res, Status) {
	status := q.status(t)
	if status != Ready {
		var none Res
		return none, status
	}
	return q.at(t.slot).result, Ready
}

// Take is Poll, but a result that is [Ready] leaves the queue, and t goes stale.
func (q *Queue[Req, Res]) Take(t Ticket) (Res, Status) {
	result, status := q.Poll(t)
	if status == Ready {
		q.free(t.slot)
	}
	return result, status
}

// Cancel drops t's request or its result, and reports whether there was one.
func (q *Queue[Req, Res]) Cancel(t Ticket) bool {
	if q.status(t) == Stale {
		return false
	}
	q.free(t.slot)
	return true
}

// Len returns the number of pending requests.
func (q *Queue[Req, Res]) Len() int { return q.lists[Pending].len }

// Serve answers pending requests with fn, oldest first, until their costs reach
// the budget, and returns how many it answered. Cost is in any unit, such as
// nodes visited, and counts as at least 1. The last request may overshoot, so
// none is too dear to be served. fn may submit and cancel.
func (q *Queue[Req, Res]) Serve(budget int, fn func(req Req) (result Res, cost int)) int {
	q.beginRound()
	served := 0
	for ; budget > 0 && q.Len() > 0; served++ {
		t := q.ticket(q.lists[Pending].first)
		result, cost := fn(q.at(t.slot).request)
		q.answer(t, result)
		budget -= max(cost, 1)
	}
	return served
}

// An Item is a request in a batch, with the place for its result.
type Item[Req, Res any] struct {
	Request Req
	Result  Res
	ticket  Ticket
}

// ServeBatch gives fn up to limit pending requests at once, oldest first, and
// returns how many. fn sets each Result, perhaps with job.For, and may reorder
// the batch but not keep it. It is not called for an empty batch.
func (q *Queue[Req, Res]) ServeBatch(limit int, fn func(batch []Item[Req, Res])) int {
	q.beginRound()
	batch := q.batch
	for id := q.lists[Pending].first; id != 0 && len(batch) < limit; id = q.at(id).next {
		batch = append(batch, Item[Req, Res]{Request: q.at(id).request, ticket: q.ticket(id)})
	}
	if len(batch) == 0 {
		return 0
	}
	q.batch = nil // fn may serve too
	fn(batch[:len(batch):len(batch)])
	for i := range batch {
		q.answer(batch[i].ticket, batch[i].Result)
	}
	clear(batch)
	q.batch = batch[:0]
	return len(batch)
}

// beginRound drops the results that have been kept long enough.
func (q *Queue[Req, Res]) beginRound() {
	q.rounds++
	for q.Keep > 0 {
		id := q.lists[Ready].first
		if id == 0 || q.rounds-q.at(id).round <= uint64(q.Keep) {
			return
		}
		q.free(id)
	}
}

// answer stores t's result, unless the request went while it was being served.
func (q *Queue[Req, Res]) answer(t Ticket, result Res) {
	if q.status(t) != Pending {
		return
	}
	q.unlink(t.slot)
	q.link(t.slot, Ready)
	var none Req
	s := q.at(t.slot)
	s.request, s.result, s.round = none, result, q.rounds
}
