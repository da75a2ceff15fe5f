package store

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// alone returns the archetype of t's components and no other.
func (w *World) alone(t *Type) *archetype {
	h := w.home(t)
	if h.alone == nil {
		w.types = w.types[:0]
		for _, l := range t.leaves {
			w.types = append(w.types, l.typ)
		}
		h.alone, h.places = w.archetypeOf(w.types), h.places[:0]
		for _, l := range t.leaves {
			h.places = append(h.places, int32(h.alone.find(l.typ)))
		}
	}
	return h.alone
}

// newRow makes an entity in g. The caller must write all of its values.
func (w *World) newRow(g *group) (entity.Entity, *Chunk, int) {
	c := g.roomy()
	if c == nil {
		c = w.vacancy(g)
	}
	row := w.occupy(c, 1)
	e := w.entities.New(c.id, uint32(row))
	c.entities[row] = e
	return e, c, row
}

// SpawnPlain makes an entity with one plain component, which the caller must write.
func (w *World) SpawnPlain(t *Type) (entity.Entity, unsafe.Pointer) {
	w.change()
	e, c, row := w.newRow(&w.alone(t).only)
	return e, c.columns[0].at(row)
}

// Spawn makes an entity from a copy of v.
func (w *World) Spawn(v Value) entity.Entity {
	w.change()
	t := v.Type
	if !t.plain {
		return w.spawnIn(w.alone(t), w.spread(v))
	}
	h := w.knownHome(t)
	if h == nil || h.alone == nil {
		w.alone(t)
		h = w.home(t)
	}
	e, c, row := w.newRow(&h.alone.only)
	for i, j := range h.places {
		col, src := &c.columns[j], unsafe.Add(v.Ptr, t.leaves[i].offset)
		if col.simple {
			copyBytes(col.at(row), src, uintptr(col.stride))
		} else {
			col.typ.Copy(col.at(row), src)
		}
	}
	return e
}

// SpawnMix makes an entity from copies of several values.
func (w *World) SpawnMix(vs []Value) entity.Entity {
	w.change()
	values := w.spread(vs...)
	w.types = w.types[:0]
	for _, v := range values {
		w.types = append(w.types, v.Type)
	}
	return w.spawnIn(w.archetypeOf(w.types), values)
}

// spread returns the components of vs, in scratch memory.
func (w *World) spread(vs ...Value) []Value {
	w.values = w.values[:0]
	for _, v := range vs {
		for _, l := range v.Type.leaves {
			w.values = append(w.values, Value{l.typ, unsafe.Add(v.Ptr, l.offset)})
		}
	}
	return w.values
}

// spawnIn makes an entity of archetype a. A relation to a dead entity is
// treated as if the target had died just after.
func (w *World) spawnIn(a *archetype, values []Value) entity.Entity {
	var orphaned []*Type
	for _, v := range values {
		if w.dangles(v) {
			orphaned = append(orphaned, v.Type)
		}
	}
	e, c, row := w.newRow(w.groupIn(a, nil, values))
	for _, v := range values {
		if !slices.Contains(orphaned, v.Type) {
			w.write(c, row, v)
		}
	}
	for _, t := range orphaned {
		if t.Flags&Cascade != 0 {
			w.Despawn(e)
		} else {
			w.Remove(e, t)
		}
	}
	return e
}

// write gives a row a copy of one component.
func (w *World) write(c *Chunk, row int, v Value) {
	col := c.column(v.Type)
	col.version = w.lease.Tick
	col.assign(row, v.Ptr)
	if r := col.home.relation; r != nil {
		r.point(c.entities[row], v.target())
	}
}

// batchBytes bounds the staging place of a batch, so that it stays in cache.
const batchBytes = 8 << 10

// BorrowBatch returns a place for n values of t, to be given back by ReturnBatch.
// It is borrowed because the user's code that fills it may spawn a batch too.
func (w *World) BorrowBatch(t *Type) (p unsafe.Pointer, n int) {
	n = max(1, int(batchBytes/max(t.Size, 8)))
	h := w.home(t)
	if p, h.batch = h.batch, nil; p == nil {
		p = t.Alloc(n)
	}
	return p, n
}

// ReturnBatch gives back a borrowed place, of which n values were used.
func (w *World) ReturnBatch(t *Type, p unsafe.Pointer, n int) {
	t.Release(p, n)
	w.home(t).batch = p
}

// SpawnBatch makes an entity from each of the n values at src, all of plain components.
func (w *World) SpawnBatch(t *Type, src unsafe.Pointer, n int) {
	w.change()
	g := &w.alone(t).only
	for done := 0; done < n; {
		c := w.vacancy(g)
		k := min(n-done, cap(c.entities)-c.Len())
		row := w.occupy(c, k)
		w.entities.NewRun(c.entities[row:], c.id, uint32(row))
		for _, l := range t.leaves {
			scatter(l.typ, c.column(l.typ).at(row), unsafe.Add(t.At(src, done), l.offset), t.Size, k)
		}
		done += k
	}
}

// scatter packs n values of t, which lie stride bytes apart, into dst.
func scatter(t *Type, dst, src unsafe.Pointer, stride uintptr, n int) {
	switch {
	case t.Size == 0:
	case t.Size == stride:
		t.memory.copy(dst, src, n)
	case !t.pointers && t.Size == 8:
		scatterAs[[8]byte](dst, src, stride, n)
	case !t.pointers && t.Size == 16:
		scatterAs[[16]byte](dst, src, stride, n)
	default:
		for i := range n {
			t.Copy(t.At(dst, i), unsafe.Add(src, uintptr(i)*stride))
		}
	}
}

func scatterAs[T [8]byte | [16]byte](dst, src unsafe.Pointer, stride uintptr, n int) {
	to := unsafe.Slice((*T)(dst), n)
	for i := range to {
		to[i] = *(*T)(unsafe.Add(src, uintptr(i)*stride))
	}
}

// SpawnAny makes an entity from values of any component or bundle types.
func (w *World) SpawnAny(values []any) entity.Entity {
	var few [8]Value
	vs := few[:0]
	for _, v := range values {
		vs = append(vs, ValueOf(v, w.Stage))
	}
	e := w.SpawnMix(vs)
	for _, v := range vs {
		v.Release()
	}
	return e
}
