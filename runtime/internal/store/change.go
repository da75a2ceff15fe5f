package store

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// move carries an entity along an edge, into g, or with a nil g into the group
// of the shared values that it has. The caller must write the values that it gains.
func (w *World) move(s *entity.Slot, src *Chunk, ed *edge, g *group) (*Chunk, int) {
	w.change()
	if g == nil {
		g = &ed.to.only
		if len(ed.to.shared) > 0 {
			g = w.groupIn(ed.to, src, nil)
		}
	}
	dst := g.roomy()
	if dst == nil {
		dst = w.vacancy(g, 1)
	}
	row, from, last := w.occupy(dst, 1), int(s.Row), src.Len()-1
	s.Chunk, s.Row = dst.id, uint32(row)
	e := src.entities[from]
	dst.entities[row] = e
	// The usual sizes of plain column take no call, which keeps this loop in registers.
	for _, q := range ed.quick {
		switch data := src.columns[q.from].data; q.size {
		case 8:
			shift[[8]byte](dst, q.to, row, data, from, last)
		case 16:
			shift[[16]byte](dst, q.to, row, data, from, last)
		case 4:
			shift[[4]byte](dst, q.to, row, data, from, last)
		default:
			shift[[12]byte](dst, q.to, row, data, from, last)
		}
	}
	if ed.rest || w.tracked {
		ed.moveRest(e, dst, row, src, from)
	}
	if w.dropEntity(src, from, last) {
		w.shortened(src)
	}
	return dst, row
}

func (t *Type) quick() bool { return t.simple && t.stride%4 == 0 && t.stride <= 16 }

// shift copies a row of the page at data, whose values have no pointers and the size of T, to
// column j of dst unless j is negative, and closes the gap.
func shift[T smallValue](dst *Chunk, j int32, row int, data unsafe.Pointer, from, last int) {
	size := int(unsafe.Sizeof(*new(T)))
	gap := (*T)(unsafe.Add(data, from*size))
	if j >= 0 {
		*(*T)(unsafe.Add(dst.columns[j].data, row*size)) = *gap
	}
	*gap = *(*T)(unsafe.Add(data, last*size))
}

// moveRest does for the other columns what shift does, and reports those that e loses.
func (ed *edge) moveRest(e entity.Entity, dst *Chunk, row int, src *Chunk, from int) {
	last := src.Len() - 1
	for i, j := range ed.columns {
		col := &src.columns[i]
		if j < 0 {
			col.state.lose(e)
		}
		switch {
		case col.typ.quick():
		case col.simple:
			if j >= 0 {
				copyBytes(dst.columns[j].at(row), col.at(from), uintptr(col.stride))
			}
			copyBytes(col.at(from), col.at(last), uintptr(col.stride))
		default:
			if j >= 0 {
				dst.columns[j].take(row, col, from)
			}
			col.closeGap(from, last)
		}
	}
}

// tracked reports whether anything needs to hear of an entity losing this component.
func (ts *typeState) tracked() bool { return ts.relation != nil || len(ts.baselines) > 0 }

// lose notes that e no longer has this component.
func (ts *typeState) lose(e entity.Entity) {
	if ts.tracked() {
		ts.report(e)
	}
}

func (ts *typeState) report(e entity.Entity) {
	for _, b := range ts.baselines { // first, as they may copy the links
		b.lose(e)
	}
	switch r := ts.relation; {
	case r == nil:
	case r.many == nil:
		r.unpoint(entity.Index(e))
	default:
		r.dropLinks(entity.Index(e))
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
	ed := c.arch.adding.recent(t)
	if ed == nil || ed.to == c.arch {
		if i := c.arch.find(t); i >= 0 {
			c.columns[i].version = w.lease.Tick
			return c.columns[i].at(int(s.Row))
		}
		ed = w.edgeAdding(c.arch, t)
	}
	c, row := w.move(s, c, ed, nil)
	return c.columns[ed.at].at(row)
}

// Set adds or overwrites e's components with copies of those in v. It changes
// nothing and reports false if e, or the target of a relation in v, is dead,
// and returns an error if the hierarchy would get a cycle.
func (w *World) Set(e entity.Entity, v Value) (bool, error) {
	if v.Type.assignable {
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
	if v.Type.plain {
		w.setBundle(s, v)
		return true, nil
	}
	if v.Type.Relates {
		return w.setRelation(e, s, v)
	}
	values := w.spread(v)
	for _, v := range values {
		if v.Type.Relates {
			w.mustNotBeInHook()
		}
		if w.dangles(v) {
			return false, nil
		}
		if err := w.checkCycle(e, v); err != nil {
			return false, err
		}
	}
	if v.Type.hooked {
		w.setHooked(e, v)
	} else {
		w.setValues(s, v.Type, values)
	}
	return true, nil
}

// setRelation is Set for a relation by itself, which has no hooks and chooses no group.
func (w *World) setRelation(e entity.Entity, s *entity.Slot, v Value) (bool, error) {
	w.mustNotBeInHook()
	if w.dangles(v) {
		return false, nil
	}
	if err := w.checkCycle(e, v); err != nil {
		return false, err
	}
	c, row := w.chunks[s.Chunk], int(s.Row)
	if c.arch.find(v.Type) < 0 {
		c, row = w.move(s, c, w.edgeAdding(c.arch, v.Type), nil)
	}
	w.write(c, row, v)
	return true, nil
}

// setValues is Set for the components of t, once they are known not to be refused.
func (w *World) setValues(s *entity.Slot, t *Type, values []Value) {
	c, row := w.chunks[s.Chunk], int(s.Row)
	if c.arch.find(t) < 0 || t.Interned { // overwriting any other component moves nothing
		ed := w.edgeAdding(c.arch, t)
		if g := w.groupIn(ed.to, c, values); g != c.group {
			c, row = w.move(s, c, ed, g)
		}
	}
	for _, v := range values {
		w.write(c, row, v)
	}
}

// setBundle is Set for a bundle of plain components.
func (w *World) setBundle(s *entity.Slot, v Value) {
	c, row := w.chunks[s.Chunk], int(s.Row)
	ed := w.edgeAdding(c.arch, v.Type)
	if ed.to != c.arch {
		c, row = w.move(s, c, ed, nil)
	} else {
		for _, l := range v.Type.leaves {
			c.column(l.typ).version = w.lease.Tick
		}
	}
	c.store(row, ed.places, v.Ptr)
}

// Remove takes t's components from e, and reports whether e had any.
func (w *World) Remove(e entity.Entity, t *Type) bool {
	s := w.entities.Find(e)
	if s == nil {
		return false
	}
	c := w.chunks[s.Chunk]
	ed := c.arch.removing.recent(t)
	if ed == nil {
		ed = w.edgeRemoving(c.arch, t)
	}
	if ed.to == c.arch {
		return false
	}
	if t.hooked {
		w.removeHooked(e, ed)
	} else {
		w.move(s, c, ed, nil)
	}
	return true
}

// Despawn ends e, and reports whether it was alive.
func (w *World) Despawn(e entity.Entity) bool {
	s := w.entities.Find(e)
	if s == nil {
		return false
	}
	w.change()
	switch {
	case w.hooks.used:
		w.despawnHooked(e, s)
	case len(w.relations) > 0:
		w.cascade(e)
	default:
		w.end(e, s)
	}
	return true
}

// end removes an entity that nothing points at.
func (w *World) end(e entity.Entity, s *entity.Slot) {
	c, row := w.chunks[s.Chunk], int(s.Row)
	if w.tracked {
		for i := range c.columns {
			c.columns[i].state.lose(e)
		}
	}
	w.entities.Free(e)
	w.dropRow(c, row)
}
