package store

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// copies maps the members of a cloned family to their copies.
type copies map[entity.Entity]entity.Entity

// Rename implements [Renamer]. Handles of outsiders stay as they are.
func (m copies) Rename(e entity.Entity) entity.Entity {
	if to, ok := m[e]; ok {
		return to
	}
	return e
}

// Clone copies root and its descendants, and returns the copy of root, or the
// zero handle if root is dead. Handles of the family within the copies are
// replaced by those of their copies.
func (w *World) Clone(root entity.Entity) entity.Entity {
	if !w.Alive(root) {
		return entity.Entity{}
	}
	w.change()
	family := w.family(root)
	to := make(copies, len(family))
	for _, e := range family {
		to[e] = w.copyRow(e)
	}
	for i, e := range family {
		family[i] = to[e]
		w.renameRow(family[i], e, to)
	}
	w.CallOnAdd(family)
	return to[root]
}

// family returns the roots and then their other descendants, parents first and siblings in order. It lists none twice.
func (w *World) family(roots ...entity.Entity) []entity.Entity {
	family := make([]entity.Entity, 0, len(roots))
	isRoot := map[entity.Entity]bool{}
	for _, e := range roots {
		if !isRoot[e] {
			isRoot[e], family = true, append(family, e)
		}
	}
	at := slices.IndexFunc(w.relations, func(r *relation) bool { return r.typ.Flags&Hierarchy != 0 })
	if at < 0 {
		return family
	}
	r := w.relations[at]
	for i := 0; i < len(family); i++ {
		for child := r.node(entity.Index(family[i])).first; child != 0; child = r.node(child - 1).next {
			if e := w.entities.At(child - 1); len(roots) == 1 || !isRoot[e] { // no entity descends from itself
				family = append(family, e)
			}
		}
	}
	return family
}

func (w *World) copyRow(e entity.Entity) entity.Entity {
	src, srcRow := w.row(e)
	twin, dst, row := w.newRow(src.group)
	for i := range dst.columns {
		from, to := &src.columns[i], &dst.columns[i]
		if to.stride > 0 {
			to.assign(row, from.at(srcRow))
		}
		to.setEnabled(row, from.enabled(srcRow))
	}
	return twin
}

// renameRow finishes e, which is the copy of original.
func (w *World) renameRow(e, original entity.Entity, to copies) {
	for _, t := range w.chunks[w.entities.Slot(e).Chunk].arch.types {
		col, row := w.locate(e, t)
		switch {
		case t.Interned && len(t.layout.entities) > 0:
			v := Value{t, w.Stage(t)}
			t.Copy(v.Ptr, col.data)
			t.Rename(v.Ptr, to)
			_, _ = w.Set(e, v) // only a relation can be refused
			v.Release()
		case t.Many:
			for v := range col.state.relation.linksOf(original) {
				w.linkRenamed(e, v, to)
			}
		case col.stride > 0:
			t.Rename(col.at(row), to)
			if t.Relates {
				col.state.relation.point(e, Value{t, col.at(row)}.target())
			}
		}
	}
}
