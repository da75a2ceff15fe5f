package store

import "slices"

// Chunks that have lost most of their rows are dealt with in two ways.
//
// Merging moves rows to another chunk, which shows in their order. So it goes
// only by what an [Image] holds: the chunks' lengths, and the order of the open ones.
//
// Fitting gives a chunk smaller pages, or none if it is empty. That shows in
// nothing but speed, so it may go by capacities and by what happened lately.

const (
	// mergeRows is the most rows that a chunk can have and be merged.
	mergeRows = ChunkRows / 4
	// mergeOpen is how many other chunks must have room. Entities that die in
	// the order of their rows open no more than two, and need not be moved first.
	mergeOpen = 3

	// smallBytes is the size up to which a chunk is not worth fitting.
	smallBytes = 1 << 10
	// sparseBytes is how much the chunks that wait to be fitted may hold, the latest aside.
	sparseBytes = 512 << 10
)

// merges reports whether a chunk of so many rows gives them to g's open chunks, of which there are others.
// Merging would change the value of a chunk component for entities that nobody has touched.
func (g *group) merges(rows, others int) bool {
	return rows <= mergeRows && others >= mergeOpen && !g.arch.perChunk
}

// shortened deals with a chunk that has just stopped being full, or whose length
// has fallen to zero or to a power of two.
func (w *World) shortened(c *Chunk) {
	switch g, n := c.group, c.Len(); {
	case n == 0:
		w.emptied(c)
	case n == ChunkRows-1:
		g.markOpen(c)
	case g.merges(n, len(g.open)-1):
		w.merge(c)
	default:
		w.noteSparse(c)
	}
}

// emptied deals with a chunk whose last row has gone. An archetype keeps its
// only chunk for a while, so that an entity going back and forth costs no pages.
func (w *World) emptied(c *Chunk) {
	if a := c.arch; len(a.chunks) > 1 || len(a.shared) > 0 || a.perChunk {
		w.release(c)
	} else {
		w.noteSparse(c)
	}
}

// merge moves as many of c's rows as fit to the other open chunks of its group.
// The rows bring their stamps along, so the move itself wakes no filter.
func (w *World) merge(c *Chunk) {
	g := c.group
	g.markFull(c)
	for c.Len() > 0 && len(g.open) > 0 {
		dst := w.vacancy(g, c.Len())
		n := min(c.Len(), cap(dst.entities)-dst.Len())
		from, arrived := c.Len()-n, latest(dst.arrived, c.arrived)
		row := w.occupy(dst, n)
		dst.arrived = arrived
		copy(dst.entities[row:], c.entities[from:])
		w.entities.Place(dst.entities[row:], dst.id, uint32(row))
		for i := range c.columns {
			to, src := &dst.columns[i], &c.columns[i]
			to.takeRun(row, src, from, n)
			to.version = latest(to.version, src.version)
			src.vacate(from, n)
		}
		c.entities = c.entities[:from]
	}
	if c.Len() == 0 {
		w.release(c)
		return
	}
	g.markOpen(c)
	w.noteSparse(c)
}

func latest(a, b uint64) uint64 {
	if later(a, b) {
		return a
	}
	return b
}

func (c *Chunk) bytes() uintptr { return (c.arch.rowBytes + entityType.Size) << c.class }

// isSparse reports whether c has pages worth giving back.
func (c *Chunk) isSparse() bool { return c.Len() <= cap(c.entities)/4 && c.bytes() > smallBytes }

// sparseChunks are those that wait to be fitted, oldest first. Many fill up
// again while they wait, and are then spared shrinking and growing.
type sparseChunks struct {
	waiting []*Chunk
	bytes   uintptr
}

// remove must come before a chunk's size or archetype changes.
func (s *sparseChunks) remove(c *Chunk) {
	if c.waits {
		i := slices.Index(s.waiting, c)
		s.waiting, s.bytes, c.waits = slices.Delete(s.waiting, i, i+1), s.bytes-c.bytes(), false
	}
}

// noteSparse has c wait to be fitted, if it is sparse. To make room, it may fit any other chunk.
func (w *World) noteSparse(c *Chunk) {
	if c.waits || !c.isSparse() {
		return
	}
	s := &w.sparse
	for s.bytes > sparseBytes {
		w.endWait(s.waiting[0])
	}
	s.waiting, s.bytes, c.waits = append(s.waiting, c), s.bytes+c.bytes(), true
}

func (w *World) endWait(c *Chunk) {
	w.sparse.remove(c)
	if c.isSparse() {
		w.fit(c)
	}
}

// trimSparse ends the latest chunk's exemption from sparseBytes, if no row has come to it since the last trimming.
func (w *World) trimSparse() {
	if s := &w.sparse; s.bytes > sparseBytes {
		if c := s.waiting[len(s.waiting)-1]; later(w.trimmedAt, c.arrived) {
			w.version++
			w.endWait(c)
		}
	}
}

// fit gives c the smallest pages that hold its rows, or releases it if it has none.
func (w *World) fit(c *Chunk) {
	if c.Len() == 0 {
		w.release(c)
	} else if class := classFor(c.Len()); class < c.class {
		w.resize(c, class)
	}
}
