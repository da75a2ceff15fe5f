package store

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// spawner returns the state of t, with the archetype of t's components and no other.
func (w *World) spawner(t *Type) *typeState {
	if ts := w.knownState(t); ts != nil && ts.alone != nil {
		return ts
	}
	return w.newSpawner(t)
}

func (w *World) newSpawner(t *Type) *typeState {
	ts := w.stateOf(t)
	w.types = w.types[:0]
	for _, l := range t.leaves {
		w.types = append(w.types, l.typ)
	}
	ts.alone = w.archetypeOf(w.types)
	ts.places = ts.alone.places(t)
	return ts
}

// newRow makes an entity in g. The caller must write all of its values.
func (w *World) newRow(g *group) (entity.Entity, *Chunk, int) {
	c := g.roomy()
	if c == nil {
		c = w.vacancy(g, 1)
	}
	row := w.occupy(c, 1)
	e := w.entities.New(c.id, uint32(row))
	c.entities[row] = e
	return e, c, row
}

// SpawnPlain makes an entity with one plain component, which the caller must write.
func (w *World) SpawnPlain(t *Type) (entity.Entity, unsafe.Pointer) {
	w.change()
	e, c, row := w.newRow(&w.spawner(t).alone.only)
	return e, c.columns[0].at(row)
}

// Spawn makes an entity from a copy of v.
func (w *World) Spawn(v Value) entity.Entity {
	w.change()
	ts := w.spawner(v.Type)
	if !v.Type.plain {
		return w.spawnIn(ts.alone, w.spread(v))
	}
	e, c, row := w.newRow(&ts.alone.only)
	c.store(row, ts.places, v.Ptr)
	return e
}

// SpawnMix makes an entity from copies of several values.
func (w *World) SpawnMix(vs []Value) entity.Entity {
	w.change()
	values := w.spread(vs...)
	w.types = w.types[:0]
	for _, v := range values {
		if !v.Type.Many || !slices.Contains(w.types, v.Type) {
			w.types = append(w.types, v.Type)
		}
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
	var orphaned []Value
	for _, v := range values {
		if w.dangles(v) {
			orphaned = append(orphaned, v)
		}
	}
	e, c, row := w.newRow(w.groupIn(a, nil, values))
	for _, v := range values {
		if !slices.Contains(orphaned, v) {
			w.write(c, row, v)
		}
	}
	hooked, doomed := len(a.hooked) > 0, false
	for _, v := range orphaned {
		doomed = doomed || v.Type.Flags&Cascade != 0 && !v.target().IsZero()
		switch t := v.Type; {
		case doomed && !hooked:
			w.Despawn(e)
			return e
		case t.Many:
			w.removeUnlinked(e, t)
		default:
			w.Remove(e, t)
		}
	}
	if hooked {
		w.spawnedHooked(e, doomed)
	}
	return e
}

// write gives a row a copy of one component.
func (w *World) write(c *Chunk, row int, v Value) {
	col := c.column(v.Type)
	col.version = w.lease.Tick
	if v.Type.Many {
		col.state.link(c.entities[row], v)
		return
	}
	col.assign(row, v.Ptr)
	if r := col.state.relation; r != nil {
		r.point(c.entities[row], v.target())
	}
}

// batchBytes bounds the staging place of a batch, so that it stays in cache.
const batchBytes = 8 << 10

// BorrowBatch returns a place for up to want values of t, to be given back by ReturnBatch.
// It is borrowed because the user's code that fills it may spawn a batch too.
func (w *World) BorrowBatch(t *Type, want int) Values {
	n := max(1, min(want, int(batchBytes/max(t.Size, 8))))
	ts := w.stateOf(t)
	batch := ts.batch
	ts.batch = Values{}
	if batch.Len < n {
		batch = Values{t.Alloc(n), n}
	}
	return batch
}

// ReturnBatch gives back a borrowed place, of which n values were used.
func (w *World) ReturnBatch(t *Type, batch Values, n int) {
	t.Release(batch.First, n)
	w.stateOf(t).batch = batch
}

// SpawnBatch makes an entity from each of the n values at src, all of plain
// components, and room for as many as are to follow.
func (w *World) SpawnBatch(t *Type, src unsafe.Pointer, n, toFollow int) {
	w.change()
	ts := w.spawner(t)
	w.entities.Reserve(n + toFollow)
	for done := 0; done < n; {
		c := w.vacancy(&ts.alone.only, n-done+toFollow)
		k := min(n-done, cap(c.entities)-c.Len())
		row := w.occupy(c, k)
		w.entities.NewRun(c.entities[row:], c.id, uint32(row))
		for _, p := range ts.places {
			col := &c.columns[p.column]
			col.typ.gather(col.at(row), unsafe.Add(t.At(src, done), p.offset), t.Size, k)
		}
		done += k
	}
}

// SpawnAny makes an entity from values of any component or bundle types.
func (w *World) SpawnAny(values []any) entity.Entity {
	var few [8]Value
	vs := few[:0]
	for _, v := range values {
		vs = append(vs, ValueOf(v, w.stageApart))
	}
	e := w.SpawnMix(vs)
	for _, v := range vs {
		v.Release()
	}
	return e
}

// stageApart is [World.Stage] for one of several values, of which only links may have one type.
func (w *World) stageApart(t *Type) unsafe.Pointer {
	if t.links != nil {
		return t.memory.alloc(1)
	}
	return w.Stage(t)
}
