package store

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// These are the forms that changes take where hooks are involved. Each makes sure
// that its change is allowed before it calls the first hook.

// spawnedHooked ends the spawn of e. One that is doomed by a dead target still has both its hooks.
func (w *World) spawnedHooked(e entity.Entity, doomed bool) {
	if doomed {
		defer w.Despawn(e)
	}
	w.CallOnAdd([]entity.Entity{e})
}

// hold returns a copy of v that a hook cannot disturb, as it could one in the staging place.
// The caller must release it.
func (w *World) hold(v Value) Value {
	ts := w.stateOf(v.Type)
	if ts.held == nil {
		ts.held = v.Type.Alloc(1)
	}
	v.Type.Copy(ts.held, v.Ptr)
	return Value{v.Type, ts.held}
}

// setHooked is Set, for a live entity and a value that is not refused.
func (w *World) setHooked(e entity.Entity, v Value) {
	w.mustBeUnlocked() // even to overwrite, as other systems may be running
	s, held := w.entities.Slot(e), w.hold(v)
	if held != v {
		defer held.Release()
	}
	between(
		func() { w.callHooks(onRemove, e, v.Type) },
		func() { w.setValues(s, v.Type, w.spread(held)) },
		func() { w.callHooks(onAdd, e, v.Type) },
	)
}

// removeHooked is Remove, along an edge that leads to another archetype.
func (w *World) removeHooked(e entity.Entity, ed *edge) {
	w.mustBeUnlocked()
	s := w.entities.Slot(e)
	defer w.move(s, w.chunks[s.Chunk], ed, nil)
	w.callHooks(onRemove, e, ed.by)
}

// despawnHooked is Despawn for a live entity. Those that depend on it have their hooks first.
func (w *World) despawnHooked(e entity.Entity, s *entity.Slot) {
	if len(w.chunks[s.Chunk].arch.hooked) == 0 && !w.pointedAt(e) {
		w.end(e, s)
		return
	}
	defer w.cascade(e)
	doomed := w.dependants(e)
	complete(len(doomed), func(i int) { w.callHooks(onRemove, doomed[len(doomed)-1-i], nil) })
}

// pointedAt reports whether e is the target of any relation.
func (w *World) pointedAt(e entity.Entity) bool {
	return slices.ContainsFunc(w.relations, func(r *relation) bool { return r.node(entity.Index(e)).first != 0 })
}

// dependants returns e and all that would die with it, the nearest first, in scratch memory.
func (w *World) dependants(e entity.Entity) []entity.Entity {
	all := append(w.doomed[:0], e)
	w.mark(entity.Index(e))
	for i := 0; i < len(all); i++ {
		for _, r := range w.relations {
			if r.typ.Flags&Cascade == 0 {
				continue
			}
			for at := r.node(entity.Index(all[i])).first; at != 0; {
				var source uint32
				source, at = r.source(at)
				if w.mark(source) {
					all = append(all, w.entities.At(source))
				}
			}
		}
	}
	for _, e := range all {
		w.hooks.marks[entity.Index(e)/64] = 0
	}
	w.doomed, w.listPeak = all, max(w.listPeak, len(all))
	return all
}

// mark sets the bit of an entity index, and reports whether it was clear.
func (w *World) mark(index uint32) bool {
	word, bit := int(index/64), uint64(1)<<(index%64)
	if more := word + 1 - len(w.hooks.marks); more > 0 {
		w.hooks.marks = append(w.hooks.marks, make([]uint64, more)...)
	}
	fresh := w.hooks.marks[word]&bit == 0
	w.hooks.marks[word] |= bit
	return fresh
}

func (w *World) setAllHooked(v View, value Value) (first error) {
	_, singles := w.collect(v, false)
	held := w.hold(value)
	defer held.Release()
	complete(len(singles), func(i int) {
		if _, err := w.Set(singles[i], held); first == nil {
			first = err
		}
	})
	return first
}

func (w *World) removeAllHooked(v View, t *Type) {
	_, singles := w.collect(v, false)
	complete(len(singles), func(i int) { w.Remove(singles[i], t) })
}

// despawnAllHooked ends what has been collected. Chunks without hooks still go whole.
func (w *World) despawnAllHooked(wholes []*Chunk, singles []entity.Entity) {
	hooked := func(c *Chunk) bool { return len(c.arch.hooked) > 0 }
	for _, c := range wholes {
		if hooked(c) {
			singles = append(singles, c.entities...)
		}
	}
	w.singles, w.listPeak = singles, max(w.listPeak, len(singles))
	w.despawnWholes(slices.DeleteFunc(wholes, hooked))
	w.despawnEach(singles)
}

// despawnEach ends all the entities, even if a hook panics.
func (w *World) despawnEach(es []entity.Entity) { complete(len(es), func(i int) { w.Despawn(es[i]) }) }
