package store

import "github.com/ecsgen/ecsgen/runtime/internal/entity"

// A Position is a place in a list of spans: before one row of one span.
type Position struct{ Span, Row int32 }

// A Walk visits the runs of rows that one worker has of one system, and stamps
// the columns that the system may write. Several may share a chunk.
type Walk struct {
	// Rows is the run that Next last moved to.
	Rows Rows

	tick     uint64
	spans    []Span
	next     int // in spans, or in lost
	from, to Position
	// wholeEnd is where the spans end if the walk has all rows of each, and else 0.
	wholeEnd int
	inChunk  bool // Rows may have further runs

	query *Query
	lost  []entity.Entity
}

// Start puts w before the rows from one position up to another.
func (w *Walk) Start(spans []Span, from, to Position, tick uint64) {
	w.spans, w.lost, w.from, w.to, w.tick = spans, nil, from, to, tick
	w.next, w.wholeEnd, w.inChunk = int(from.Span), 0, false
	if from.Row == 0 && to.Row == 0 {
		w.wholeEnd = int(to.Span)
	}
}

// StartLost puts w before those of the entities that q matches, each a run of its own.
// One that has died counts as having no components.
func (w *Walk) StartLost(q *Query, lost []entity.Entity, tick uint64) {
	w.Start(nil, Position{}, Position{}, tick)
	w.query, w.lost = q, lost
}

// Index returns the index of the span, or of the lost entity, that Rows is from.
func (w *Walk) Index() int { return w.next - 1 }

// Next moves to the next run, and reports whether there is one.
func (w *Walk) Next() bool {
	for !w.inChunk && w.next < w.wholeEnd {
		s := &w.spans[w.next]
		if s.match.gated || s.only != nil {
			break
		}
		w.next++
		if n := s.chunk.Len(); n > 0 {
			w.Rows.chunk, w.Rows.match, w.Rows.lo, w.Rows.hi = s.chunk, s.match, 0, n
			s.match.stamp(s.chunk, w.tick)
			return true
		}
	}
	return w.nextPiece()
}

// nextPiece is Next for a run that need not be a whole chunk.
func (w *Walk) nextPiece() bool {
	r := &w.Rows
	if w.inChunk && r.advance() {
		return true
	}
	for w.next < len(w.lost) {
		w.next++
		if w.query.findLost(w.lost[w.next-1:w.next:w.next], r, w.tick) {
			return true
		}
	}
	for i := int32(w.next); i < w.to.Span || i == w.to.Span && w.to.Row > 0; i++ {
		w.next++
		r.enter(w.spans[i])
		if i == w.from.Span {
			r.hi = int(w.from.Row)
		}
		if i == w.to.Span {
			r.end = min(r.end, int(w.to.Row))
		}
		if r.advance() {
			r.match.stampLatest(r.chunk, w.tick)
			w.inChunk = true
			return true
		}
	}
	w.inChunk = false
	return false
}
