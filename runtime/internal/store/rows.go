package store

import (
	"math/bits"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// Rows is a run of matching rows in one chunk. Each optional column is either
// present for all of them, or absent for all.
type Rows struct {
	Span
	lo, hi int
	end    int // the row at which the chunk's runs end
	// gone stands in for the rows of an entity that has died; chunk is then nil.
	gone []entity.Entity
}

// enter puts r before the first run of s.
func (r *Rows) enter(s Span) { r.Span, r.lo, r.hi, r.end = s, 0, 0, s.Len() }

// advance moves to the chunk's next run, and reports whether there is one.
func (r *Rows) advance() bool {
	if r.hi >= r.end {
		return false
	}
	if r.match.gated || r.only != nil {
		return r.advanceByBits(r.end)
	}
	r.lo, r.hi = r.hi, r.end
	return true
}

func (r *Rows) word(word int) uint64 {
	pass := r.match.word(r.chunk, word)
	if r.only != nil {
		pass &= r.only[word]
	}
	return pass
}

func (r *Rows) advanceByBits(n int) bool {
	word := r.hi >> 6
	pass := r.word(word) &^ (1<<(r.hi&63) - 1)
	for pass == 0 {
		word++
		if word*64 >= n {
			r.hi = n
			return false
		}
		pass = r.word(word)
	}
	r.lo = word*64 + bits.TrailingZeros64(pass)
	stops := r.stops(word, pass) &^ (1<<(r.lo&63) - 1)
	for stops == 0 {
		word++
		if word*64 >= n {
			r.hi = n
			return r.lo < n
		}
		stops = r.stops(word, r.word(word))
	}
	r.hi = min(word*64+bits.TrailingZeros64(stops), n)
	return r.lo < n
}

// stops returns which of 64 rows cannot be in the run that starts at lo.
func (r *Rows) stops(word int, pass uint64) uint64 {
	stops := ^pass
	for _, i := range r.match.optional {
		if col := &r.chunk.columns[i]; col.enabled(r.lo) {
			stops |= col.offWord(word)
		} else {
			stops |= ^col.offWord(word)
		}
	}
	return stops
}

// Len returns the number of rows.
func (r *Rows) Len() int { return r.hi - r.lo }

// Entities returns the entities of the rows.
func (r *Rows) Entities() []entity.Entity {
	if r.chunk == nil {
		return r.gone
	}
	return r.chunk.entities[r.lo:r.hi:r.hi]
}

// Column returns the rows' values of a column that is not optional, and has a T for each row.
func Column[T any](r *Rows, term int) *T {
	page := r.chunk.columns[r.match.columns[term]].data
	return (*T)(unsafe.Add(page, uintptr(r.lo)*unsafe.Sizeof(*new(T))))
}

// Required returns the first value of a column that is not optional.
func (r *Rows) Required(term int) unsafe.Pointer {
	return r.chunk.columns[r.match.columns[term]].at(r.lo)
}

// Optional returns the first value of an optional column, or nil if the rows lack it.
func (r *Rows) Optional(term int) unsafe.Pointer {
	if r.chunk == nil || r.match.columns[term] < 0 {
		return nil
	}
	return r.chunk.columns[r.match.columns[term]].enabledAt(r.lo)
}

// findLost makes r the row of one entity, and reports whether that matches. If it
// has died, it counts as having no components. It stamps what it hands out for writing.
func (q *Query) findLost(one []entity.Entity, r *Rows, tick uint64) bool {
	if !q.world.Alive(one[0]) {
		*r = Rows{hi: 1, gone: one}
		return q.filter.admitsNothing()
	}
	return q.enterRow(one[0], r, func(*Chunk) bool { return true }, tick)
}

func (q *Query) enterRow(e entity.Entity, r *Rows, admits func(*Chunk) bool, tick uint64) bool {
	c, m, row := q.find(e)
	if m == nil || !admits(c) {
		return false
	}
	r.Span, r.lo, r.hi = Span{chunk: c, match: m}, row, row+1
	m.stampTogether(c, tick)
	return true
}
