package store

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// A Filter says which entities a query matches, and which columns it hands out.
type Filter struct {
	Columns            []Term
	With, Without, Any []*Type
	// WithDisabled lets entities with the tag ecs.Disabled pass, as naming the tag does.
	WithDisabled bool
}

// A Term is a column that a query hands out.
type Term struct {
	Type            *Type
	Write, Optional bool
}

// A Query remembers which archetypes match a filter.
type Query struct {
	world   *World
	filter  Filter
	matches []*match // by rank
	known   []*match // by archetype number; nil where it does not match
	era     uint64   // the world's, when known was begun

	setup  sync.Mutex
	seen   atomic.Uint64 // the world's archetypeVersion, once matches and known are right for it
	index  atomic.Pointer[chunkIndex]
	nested atomic.Int32 // views with several picks that Where has made since it last forgot all
}

// A match says how a query reads one archetype. Its numbers are column indices.
type match struct {
	arch    *archetype
	columns []int32 // for each term; -1 where it is optional and absent
	writes  []int32
	// The rest are enableable columns, whose bits decide row by row.
	on, off  []int32
	any      []int32 // unless an ordinary component already satisfies any=
	optional []int32
	gated    bool
}

// NewQuery returns a query over w.
func (w *World) NewQuery(f Filter) *Query { return &Query{world: w, filter: f} }

// Refresh catches up with the archetypes made since the last call. After it,
// and until the next structural change, using the query does not write to it.
func (q *Query) Refresh() {
	if q.seen.Load() != q.world.archetypeVersion {
		q.catchUp()
	}
}

func (q *Query) catchUp() {
	q.setup.Lock()
	defer q.setup.Unlock()
	if q.era != q.world.era {
		q.matches, q.known, q.era = nil, nil, q.world.era
	}
	for len(q.known) < len(q.world.archetypes) {
		m := q.filter.match(q.world.archetypes[len(q.known)])
		q.known = append(q.known, m)
		if m != nil {
			at, _ := slices.BinarySearchFunc(q.matches, m, func(a, b *match) int { return cmp.Compare(a.arch.rank, b.arch.rank) })
			q.matches = slices.Insert(q.matches, at, m)
		}
	}
	q.seen.Store(q.world.archetypeVersion)
}

func (f *Filter) admits(a *archetype) bool {
	has := func(t *Type) bool { return a.find(t) >= 0 }
	return (!a.disabled || f.SeesDisabled()) &&
		!slices.ContainsFunc(f.Columns, func(t Term) bool { return !t.Optional && !has(t.Type) }) &&
		!slices.ContainsFunc(f.With, func(t *Type) bool { return !has(t) }) &&
		!slices.ContainsFunc(f.Without, func(t *Type) bool { return has(t) && t.Flags&Enableable == 0 }) &&
		(len(f.Any) == 0 || slices.ContainsFunc(f.Any, has))
}

// admitsNothing reports whether an entity without any component passes.
func (f *Filter) admitsNothing() bool { return f.admits(new(archetype)) }

func (f *Filter) match(a *archetype) *match {
	if !f.admits(a) {
		return nil
	}
	m := &match{arch: a}
	gate := func(list *[]int32, types ...*Type) {
		for _, t := range types {
			if i := a.find(t); i >= 0 && t.Flags&Enableable != 0 {
				*list, m.gated = append(*list, int32(i)), true
			}
		}
	}
	for _, term := range f.Columns {
		i := int32(a.find(term.Type))
		m.columns = append(m.columns, i)
		if term.Write && i >= 0 {
			m.writes = append(m.writes, i)
		}
		if term.Optional {
			gate(&m.optional, term.Type)
		} else {
			gate(&m.on, term.Type)
		}
	}
	gate(&m.on, f.With...)
	gate(&m.off, f.Without...)
	if !slices.ContainsFunc(f.Any, func(t *Type) bool { return a.find(t) >= 0 && t.Flags&Enableable == 0 }) {
		gate(&m.any, f.Any...)
	}
	return m
}

// word returns which of 64 rows of c pass the enable bits.
func (m *match) word(c *Chunk, word int) uint64 {
	pass := ^uint64(0)
	if rest := c.Len() - word*64; rest < 64 {
		pass = 1<<rest - 1
	}
	for _, i := range m.on {
		pass &^= c.columns[i].offWord(word)
	}
	for _, i := range m.off {
		pass &= c.columns[i].offWord(word)
	}
	if len(m.any) > 0 {
		none := ^uint64(0)
		for _, i := range m.any {
			none &= c.columns[i].offWord(word)
		}
		pass &^= none
	}
	return pass
}

func (m *match) passes(c *Chunk, row int) bool {
	return !m.gated || m.word(c, row>>6)>>(row&63)&1 != 0
}

func (m *match) count(c *Chunk) int {
	if !m.gated {
		return c.Len()
	}
	n := 0
	for word := 0; word*64 < c.Len(); word++ {
		n += bits.OnesCount64(m.word(c, word))
	}
	return n
}

// stamp marks the written columns of a chunk that no other goroutine is in.
func (m *match) stamp(c *Chunk, tick uint64) {
	for _, i := range m.writes {
		c.columns[i].version = tick
	}
}

// A Span is a chunk that a query matches.
type Span struct {
	chunk *Chunk
	match *match
	only  *Mask // the rows that a change filter selects; nil for all
}

// Spans appends the chunks that the query matches, empty ones too. The list holds until [World.ChunkVersion] changes.
func (q *Query) Spans(spans []Span) []Span {
	q.Refresh()
	for _, m := range q.matches {
		for _, c := range m.arch.chunks {
			spans = append(spans, Span{chunk: c, match: m})
		}
	}
	return spans
}

// Touched reports whether the chunk's t may hold something new since the given tick.
func (s Span) Touched(t *Type, since uint64) bool {
	col := s.chunk.column(t)
	return col != nil && s.Len() > 0 && s.chunk.touched(col, since)
}

// Len returns the number of rows in the span's chunk, whether or not they match.
func (s Span) Len() int { return len(s.chunk.entities) }

// Order returns a number that rises in the order that every query visits chunks.
func (s Span) Order() uint64 { return s.chunk.order() }

// SameChunk reports whether two spans, of any queries, are of one chunk.
func (s Span) SameChunk(other Span) bool { return s.chunk == other.chunk }
