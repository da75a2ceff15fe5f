package store

import (
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A chunkIndex has a query's columns by chunk id, which spares a Get the way
// through the archetype. A chunk's cells are filled when a Get first needs them,
// and again after the world's chunks have changed. Gets may run at once, though
// never beside a structural change: they fill cells under the query's mutex, and
// read them only after an atomic stamp has said that they are filled.
type chunkIndex struct {
	world *World
	// Each chunk has stride bytes of cells: one for each column of the filter, and at least one.
	cells  *cell
	stride uintptr
	chunks uint
}

// at returns the first cell of a chunk whose id is below x.chunks.
func (x *chunkIndex) at(chunk uint32) *cell {
	return (*cell)(unsafe.Add(unsafe.Pointer(x.cells), uintptr(chunk)*x.stride))
}

type cell struct {
	first  unsafe.Pointer
	column *column // nil for an optional one that the chunk lacks
	// A chunk's first cell has the world's chunk version when its cells were
	// filled, and again in quickAt if all of its rows match.
	filledAt, quickAt atomic.Uint64
}

// A Hit is the row of an entity that a query matches, or is zero.
type Hit struct {
	cells *cell // the chunk's first
	row   uintptr
}

// Found reports whether h is a row.
func (h Hit) Found() bool { return h.cells != nil }

// Locate returns e's row, if e is alive and matches. All but its last line is inlined into the caller.
func (v View) Locate(e entity.Entity) Hit {
	return inline(func() Hit {
		if v.v != nil {
			if x := v.v.index.Load(); x != nil {
				w := x.world
				if s := w.entities.Find(e); s != nil && uint(s.Chunk) < x.chunks {
					if first := x.at(s.Chunk); first.quickAt.Load() == w.chunkVersion {
						return Hit{first, uintptr(s.Row)}
					}
				}
			}
		}
		return v.findByArchetype(e)
	})
}

// inline returns what f does. The compiler inlines a func literal that is called once even if it is large.
func inline(f func() Hit) Hit { return f() }

func (v View) findByArchetype(e entity.Entity) Hit {
	p := v.live()
	q := p.query
	c, m, row := q.find(e)
	if m == nil || !p.admits(c) {
		return Hit{}
	}
	x := q.index.Load()
	if x == nil || uint(c.id) >= x.chunks || x.at(c.id).filledAt.Load() != q.world.chunkVersion {
		x = q.fillIndex(c, m)
	}
	if !Debug && len(p.picks) == 0 && p.index.Load() != x {
		p.index.Store(x)
	}
	return Hit{x.at(c.id), uintptr(row)}
}

// Find is Locate as the output of the first release calls it, which other modules may hold.
func (v View) Find(e entity.Entity, r *Rows) bool {
	p := v.live()
	return p.query.enterRow(e, r, p.admits, p.lease.Tick)
}

// find returns where e is. The match is nil unless e is alive and matches.
func (q *Query) find(e entity.Entity) (*Chunk, *match, int) {
	s := q.world.entities.Find(e)
	if s == nil {
		return nil, nil, 0
	}
	q.Refresh()
	c, row := q.world.chunks[s.Chunk], int(s.Row)
	if m := q.known[c.arch.number]; m != nil && m.passes(c, row) {
		return c, m, row
	}
	return nil, nil, 0
}

func (q *Query) fillIndex(c *Chunk, m *match) *chunkIndex {
	q.setup.Lock()
	defer q.setup.Unlock()
	w, x, width := q.world, q.index.Load(), max(len(m.columns), 1)
	if x == nil || x.chunks < uint(len(w.chunks)) {
		chunks := len(w.chunks) + len(w.chunks)/2
		x = &chunkIndex{w, &make([]cell, chunks*width)[0], uintptr(width) * unsafe.Sizeof(cell{}), uint(chunks)}
		q.index.Store(x)
	}
	cells := unsafe.Slice(x.at(c.id), width)
	if cells[0].filledAt.Load() == w.chunkVersion {
		return x
	}
	for term, i := range m.columns {
		cells[term].first, cells[term].column = nil, nil
		if i >= 0 {
			cells[term].first, cells[term].column = c.columns[i].data, &c.columns[i]
		}
	}
	if !m.gated {
		cells[0].quickAt.Store(w.chunkVersion)
	}
	cells[0].filledAt.Store(w.chunkVersion)
	return x
}

// cell returns the cell of a column. A chunk has one for each, side by side.
func (h Hit) cell(term uintptr) *cell {
	return (*cell)(unsafe.Add(unsafe.Pointer(h.cells), term*unsafe.Sizeof(cell{})))
}

// Required returns the value of a column that is not optional, whose rows are stride bytes apart.
func (h Hit) Required(term, stride uintptr) unsafe.Pointer {
	return unsafe.Add(h.cell(term).first, h.row*stride)
}

// Optional returns the value of an optional column, or nil if the row lacks it.
func (h Hit) Optional(term uintptr) unsafe.Pointer {
	if col := h.cell(term).column; col != nil {
		return col.enabledAt(int(h.row))
	}
	return nil
}

// Stamp marks a column of a hit as written, if the chunk has it.
func (v View) Stamp(h Hit, term uintptr) {
	if col := h.cell(term).column; col != nil {
		col.stamp(v.v.lease.Tick)
	}
}
