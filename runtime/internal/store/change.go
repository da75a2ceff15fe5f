package store

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// move carries an entity along an edge, into g. The caller must write the
// values that it gains.
func (w *World) move(s *entity.Slot, src *Chunk, ed *edge, g *group) (*Chunk, int) {
	w.change()
	dst, from := w.vacancy(g), int(s.Row)
	row := w.occupy(dst, 1)
	e := src.entities[from]
	dst.entities[row] = e
	for i, j := range ed.columns {
		switch col := &src.columns[i]; {
		case j < 0:
			col.home.lose(e)
		case col.typ.simple:
			copyBytes(dst.columns[j].at(row), col.at(from), uintptr(col.stride))
		default:
			dst.columns[j].take(row, col, from)
		}
	}
	s.Chunk, s.Row = dst.id, uint32(row)
	w.dropRow(src, from)
	return dst, row
}

// minded reports whether anything needs to hear of an entity losing this component.
func (h *home) minded() bool { return h.relation != nil || len(h.baselines) > 0 }

// lose notes that e no longer has this component.
func (h *home) lose(e entity.Entity) {
	if h.minded() {
		h.report(e)
	}
}

func (h *home) report(e entity.Entity) {
	if h.relation != nil {
		h.relation.unlink(entity.Index(e))
	}
	for _, b := range h.baselines {
		b.lose(e)
	}
}

// SetPlain returns the place of e's plain component t, which it adds if need be
// and which the caller must write. It returns nil if e is dead.
func (w *World) SetPlain(e entity.Entity, t *Type) unsafe.Pointer {
	s := w.entities.Find(e)
	if s == nil {
		return nil
	}
	c := w.chunks[s.Chunk]
	if i := c.arch.find(t); i >= 0 {
		c.columns[i].version = w.lease.Tick
		return c.columns[i].at(int(s.Row))
	}
	ed := w.edgeAdding(c.arch, t)
	c, row := w.move(s, c, ed, w.groupAlong(ed, c))
	return c.columns[ed.to.find(t)].at(row)
}

// groupAlong returns the group that an edge leads to, when no shared value is given.
func (w *World) groupAlong(ed *edge, from *Chunk) *group {
	if len(ed.to.shared) == 0 {
		return &ed.to.only
	}
	return w.groupIn(ed.to, from, nil)
}

// Set adds or overwrites e's components with copies of those in v. It changes
// nothing and reports false if e, or the target of a relation in v, is dead,
// and returns an error if the hierarchy would get a cycle.
func (w *World) Set(e entity.Entity, v Value) (bool, error) {
	if v.Type.Kind == Plain {
		p := w.SetPlain(e, v.Type)
		if p != nil {
			v.Type.Copy(p, v.Ptr)
		}
		return p != nil, nil
	}
	s := w.entities.Find(e)
	if s == nil {
		return false, nil
	}
	values := w.spread(v)
	for _, v := range values {
		if w.dangles(v) {
			return false, nil
		}
		if err := w.checkCycle(e, v); err != nil {
			return false, err
		}
	}
	c, row := w.chunks[s.Chunk], int(s.Row)
	ed := w.edgeAdding(c.arch, v.Type)
	if g := w.groupIn(ed.to, c, values); g != c.group {
		c, row = w.move(s, c, ed, g)
	}
	for _, v := range values {
		w.write(c, row, v)
	}
	return true, nil
}

// Remove takes t's components from e, and reports whether e had any.
func (w *World) Remove(e entity.Entity, t *Type) bool {
	s := w.entities.Find(e)
	if s == nil {
		return false
	}
	c := w.chunks[s.Chunk]
	ed := w.edgeRemoving(c.arch, t)
	if ed.to == c.arch {
		return false
	}
	w.move(s, c, ed, w.groupAlong(ed, c))
	return true
}

// Despawn ends e, and reports whether it was alive.
func (w *World) Despawn(e entity.Entity) bool {
	s := w.entities.Find(e)
	if s == nil {
		return false
	}
	w.change()
	if len(w.relations) > 0 {
		w.cascade(e)
	} else {
		w.end(e, s)
	}
	return true
}

// end removes an entity that nothing points at.
func (w *World) end(e entity.Entity, s *entity.Slot) {
	c, row := w.chunks[s.Chunk], int(s.Row)
	if w.watched || len(w.relations) > 0 {
		for i := range c.columns {
			c.columns[i].home.lose(e)
		}
	}
	w.entities.Free(e)
	w.dropRow(c, row)
}
