package store

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// minWhole is the fewest rows for which a chunk changes archetype whole.
// Smaller ones move row by row: otherwise a batch each frame over a few new
// entities would leave a trail of nearly empty chunks.
const minWhole = ChunkRows / 16

// collect sorts what v matches into chunks of at least least rows that match
// whole, and single entities. Both are in scratch memory.
func (w *World) collect(v View, least int) (wholes []*Chunk, singles []entity.Entity) {
	if v.live().query.world != w {
		panic("ecs: the query belongs to another world; make one for this world")
	}
	w.wholes, w.singles = w.wholes[:0], w.singles[:0]
	for it := v.iter(false); it.Next(); {
		if n := it.Len(); n == it.chunk.Len() && n >= least {
			w.wholes = append(w.wholes, it.chunk)
		} else {
			w.singles = append(w.singles, it.Entities()...)
		}
	}
	return w.wholes, w.singles
}

// SetAll is Set for every entity that v matches. It goes on after an error,
// and returns the first.
func (w *World) SetAll(v View, value Value) (first error) {
	t, least := value.Type, minWhole
	if slices.ContainsFunc(t.leaves, func(l leaf) bool { return l.typ.Kind == Relation }) {
		least = ChunkRows + 1
	}
	wholes, singles := w.collect(v, least)
	values := w.spread(value)
	for _, c := range wholes {
		ed := w.edgeAdding(c.arch, t)
		if g := w.groupIn(ed.to, c, values); g != c.group {
			w.moveWhole(c, ed, g)
		}
		for _, v := range values {
			w.fill(c, v)
		}
	}
	for _, e := range singles {
		if _, err := w.Set(e, value); first == nil {
			first = err
		}
	}
	return first
}

func (w *World) fill(c *Chunk, v Value) {
	col := c.column(v.Type)
	col.version = w.lease.Tick
	switch v.Type.Kind {
	case Plain:
		v.Type.fill(col.data, v.Ptr, c.Len())
	case PerChunk:
		col.assign(0, v.Ptr)
	case Buffer:
		for row := range c.Len() {
			col.assign(row, v.Ptr)
		}
	}
}

// RemoveAll is Remove for every entity that v matches.
func (w *World) RemoveAll(v View, t *Type) {
	wholes, singles := w.collect(v, minWhole)
	for _, c := range wholes {
		if ed := w.edgeRemoving(c.arch, t); ed.to != c.arch {
			w.moveWhole(c, ed, w.groupIn(ed.to, c, nil))
		}
	}
	for _, e := range singles {
		w.Remove(e, t)
	}
}

// moveWhole carries a chunk along an edge by attaching and dropping pages. No
// row moves, so no slot changes.
func (w *World) moveWhole(c *Chunk, ed *edge, g *group) {
	w.change()
	if a := g.arch; len(a.chunks) == 1 && a.chunks[0].Len() == 0 {
		w.release(a.chunks[0])
	}
	w.leave(c)
	old := append(w.columns[:0], c.columns...)
	clear(c.columns)
	c.columns = resized(c.columns, len(g.arch.types))
	for i, j := range ed.columns {
		if j >= 0 {
			c.columns[j] = old[i]
			continue
		}
		old[i].home.loseAll(c.entities)
		old[i].close(c.Len(), c.class)
	}
	for j, t := range g.arch.types {
		if c.columns[j].typ == nil {
			c.columns[j].open(w.home(t), c.class)
		}
	}
	clear(old)
	w.columns = old
	w.join(c, g)
}

func (h *home) loseAll(es []entity.Entity) {
	if h.minded() {
		for _, e := range es {
			h.report(e)
		}
	}
}

// DespawnAll is Despawn for every entity that v matches.
func (w *World) DespawnAll(v View) {
	least := 1
	// With relations in play, one death can take rows out of any chunk.
	if slices.ContainsFunc(w.relations, func(r *relation) bool { return r.linked > 0 }) {
		least = ChunkRows + 1
	}
	wholes, singles := w.collect(v, least)
	for _, c := range slices.Backward(wholes) {
		w.change()
		for i := range c.columns {
			c.columns[i].home.loseAll(c.entities)
		}
		w.entities.FreeRun(c.entities)
		w.release(c)
	}
	for _, e := range singles {
		w.Despawn(e)
	}
}
