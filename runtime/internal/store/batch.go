package store

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// minWhole is the fewest rows for which a chunk changes archetype whole.
// Smaller ones add their rows to another: otherwise a batch each frame over a few new
// entities would leave a trail of nearly empty chunks.
const minWhole = ChunkRows / 16

// collect sorts what v matches into chunks that match whole, if those are
// wanted, and single entities. Both are in scratch memory.
func (w *World) collect(v View, wantWholes bool) (wholes []*Chunk, singles []entity.Entity) {
	if v.live().query.world != w {
		panic("ecs: the query belongs to another world; make one for this world")
	}
	w.mustNotBeInHook()
	w.wholes, w.singles = w.wholes[:0], w.singles[:0]
	for it := v.iter(false); it.Next(); {
		if wantWholes && it.Len() == it.chunk.Len() {
			w.wholes = append(w.wholes, it.chunk)
		} else {
			w.singles = append(w.singles, it.Entities()...)
		}
	}
	w.listPeak = max(w.listPeak, len(w.wholes), len(w.singles))
	return w.wholes, w.singles
}

// SetAll is Set for every entity that v matches. It goes on after an error,
// and returns the first.
func (w *World) SetAll(v View, value Value) (first error) {
	t := value.Type
	if t.hooked {
		return w.setAllHooked(v, value)
	}
	wholes, singles := w.collect(v, t.plain || !slices.ContainsFunc(t.leaves, func(l leaf) bool { return l.typ.Relates }))
	values := w.spread(value)
	for _, c := range wholes {
		ed := w.edgeAdding(c.arch, t)
		if g := w.groupIn(ed.to, c, values); g != c.group {
			w.moveAll(c, ed, g, values)
		} else {
			w.fill(c, 0, values)
		}
	}
	for _, e := range singles {
		if _, err := w.Set(e, value); first == nil {
			first = err
		}
	}
	return first
}

// fill gives the values to the chunk's rows from first on.
func (w *World) fill(c *Chunk, first int, values []Value) {
	for _, v := range values {
		col := c.column(v.Type)
		col.version = w.lease.Tick
		switch {
		case v.Type.plain:
			v.Type.fill(col.at(first), v.Ptr, c.Len()-first)
		case v.Type.Uniform:
			col.assign(0, v.Ptr)
		default:
			for row := first; row < c.Len(); row++ {
				col.assign(row, v.Ptr)
			}
		}
	}
}

// RemoveAll is Remove for every entity that v matches.
func (w *World) RemoveAll(v View, t *Type) {
	if t.hooked {
		w.removeAllHooked(v, t)
		return
	}
	wholes, singles := w.collect(v, true)
	for _, c := range wholes {
		if ed := w.edgeRemoving(c.arch, t); ed.to != c.arch {
			w.moveAll(c, ed, w.groupIn(ed.to, c, nil), nil)
		}
	}
	for _, e := range singles {
		w.Remove(e, t)
	}
}

// moveAll carries all the entities of c along an edge, into g, and gives them the values.
func (w *World) moveAll(c *Chunk, ed *edge, g *group, values []Value) {
	w.change()
	if c.Len() >= minWhole && !g.merges(c.Len(), len(g.open)) {
		w.moveWhole(c, ed, g)
		w.fill(c, 0, values)
		w.noteSparse(c)
		return
	}
	for done := 0; done < c.Len(); {
		dst := w.vacancy(g, c.Len()-done)
		n := min(c.Len()-done, cap(dst.entities)-dst.Len())
		row := w.occupy(dst, n)
		copy(dst.entities[row:], c.entities[done:])
		w.entities.Place(dst.entities[row:], dst.id, uint32(row))
		for i, j := range ed.columns {
			if src := &c.columns[i]; j >= 0 {
				dst.columns[j].takeRun(row, src, done, n)
			} else {
				src.state.loseAll(dst.entities[row:])
			}
		}
		w.fill(dst, row, values)
		done += n
	}
	w.clear(c)
}

// moveWhole carries a chunk along an edge by attaching and dropping pages. No
// row moves, so no slot changes.
func (w *World) moveWhole(c *Chunk, ed *edge, g *group) {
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
		old[i].state.loseAll(c.entities)
		old[i].close(c.Len(), c.class)
	}
	for j, t := range g.arch.types {
		if c.columns[j].typ == nil {
			c.columns[j].open(w.stateOf(t), c.class)
		}
	}
	clear(old)
	w.columns = old
	w.join(c, g)
}

func (ts *typeState) loseAll(es []entity.Entity) {
	if ts.tracked() {
		for _, e := range es {
			ts.report(e)
		}
	}
}

// DespawnAll is Despawn for every entity that v matches.
func (w *World) DespawnAll(v View) {
	// With relations in play, one death can take rows out of any chunk.
	wholes, singles := w.collect(v, !slices.ContainsFunc(w.relations, func(r *relation) bool { return r.linked > 0 }))
	if w.hooks.used {
		w.despawnAllHooked(wholes, singles)
		return
	}
	w.despawnWholes(wholes)
	for _, e := range singles {
		w.Despawn(e)
	}
}

// despawnWholes ends all the entities of some chunks, at which nothing points.
func (w *World) despawnWholes(wholes []*Chunk) {
	for _, c := range slices.Backward(wholes) {
		w.change()
		for i := 0; w.tracked && i < len(c.columns); i++ {
			c.columns[i].state.loseAll(c.entities)
		}
		w.entities.FreeRun(c.entities)
		w.clear(c)
	}
}
