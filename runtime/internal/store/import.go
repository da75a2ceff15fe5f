package store

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// imports maps the members of an imported family to their copies.
type imports map[entity.Entity]entity.Entity

// Rename implements [Renamer]. The handle of an outsider means nothing in another world, and becomes zero.
func (m imports) Rename(e entity.Entity) entity.Entity { return m[e] }

// An importer copies a family from one world to another. It only reads the
// source, and not its scratch memory, so that several may use one at once.
type importer struct {
	dst, src *World
	family   []entity.Entity
	to       imports
	reach    shape.Reach
	rewriter shape.Rewriter
	// staged has the finished copies of the values that need more than [Type.Rename].
	staged map[original]unsafe.Pointer
	// lastChunk has, for each chunk of the source with chunk components, the chunk that took its last row.
	lastChunk map[*Chunk]*Chunk
}

// An original identifies a value of the source. Its address would not, as a chunk grows when a world imports from itself.
type original struct {
	typ    *Type
	entity entity.Entity // for a value of a row
	target entity.Entity // and for one of its links
	chunk  *Chunk        // for one of a chunk
	shared *sharedValue
}

func originalOf(c *Chunk, row int, col *column) original {
	switch t := col.typ; {
	case t.Interned:
		return original{typ: t, shared: col.shared}
	case t.Uniform:
		return original{typ: t, chunk: c}
	default:
		return original{typ: t, entity: c.entities[row]}
	}
}

// Import copies live entities of src, with their descendants, and returns the copy of each root. Handles
// of the family are replaced by those of their copies and all others by zero, and a relation to an outsider
// is dropped. reach is [shape.Whole], or [shape.Private] if src is about to be thrown away.
//
// A type's own methods may [shape.Fail], or panic, but only before w has changed.
func (w *World) Import(src *World, roots []entity.Entity, reach shape.Reach) []entity.Entity {
	twins, to := w.copyIn(src, roots, reach)
	copied := make([]entity.Entity, len(roots))
	for i, e := range roots {
		copied[i] = to[e]
	}
	w.CallOnAdd(twins)
	return copied
}

// Extract is Import for a scratch world, which no program sees. It calls no hook.
func (w *World) Extract(src *World, roots []entity.Entity) { w.copyIn(src, roots, shape.Whole) }

// copyIn returns the copies of the whole family, both in its order and by their originals.
func (w *World) copyIn(src *World, roots []entity.Entity, reach shape.Reach) ([]entity.Entity, imports) {
	w.mustBeMade()
	im := importer{dst: w, src: src, family: src.family(roots...), reach: reach}
	// With the handles known beforehand, each value is written once, and in the group where it stays.
	twins := make([]entity.Entity, len(im.family))
	w.entities.Upcoming(twins)
	im.to = make(imports, len(twins))
	for i, e := range im.family {
		im.to[e] = twins[i]
	}
	im.rewriter.Rename = im.to.Rename
	for _, e := range im.family {
		im.stage(e)
	}
	w.change()
	for _, e := range im.family {
		im.copyRow(e)
	}
	for _, r := range src.relations {
		if r.many != nil {
			im.copyLinks(r)
		} else {
			im.copyTargets(r)
		}
	}
	return twins, im.to
}

// keeps reports whether the copy of a row gets the column's component.
func (im *importer) keeps(e entity.Entity, col *column, row int) bool {
	if !col.typ.Relates {
		return true
	}
	if col.typ.Many {
		return im.keepsLink(col.state.relation, e)
	}
	target := Value{col.typ, col.at(row)}.target()
	return target.IsZero() || !im.to[target].IsZero()
}

// stage makes the copies that may call a method, and those that decide which chunk a row goes to.
func (im *importer) stage(e entity.Entity) {
	c, row := im.src.row(e)
	for i := range c.columns {
		col := &c.columns[i]
		if t := col.typ; !t.shares() && !t.Uniform || !im.keeps(e, col, row) {
			continue
		}
		if im.staged == nil {
			im.staged = map[original]unsafe.Pointer{}
		}
		if col.typ.Many {
			im.stageLinks(col.state.relation, e)
		} else if key := originalOf(c, row, col); im.staged[key] == nil {
			im.staged[key] = im.copyValue(col.typ, col.at(row))
		}
	}
}

// copyValue returns a copy of a value that has the new handles, and shares no memory with it that it need not.
func (im *importer) copyValue(t *Type, from unsafe.Pointer) unsafe.Pointer {
	p, reach := t.memory.alloc(1), im.reach
	t.Copy(p, from)
	if t.Interned {
		reach = shape.Compared
	}
	im.rewriter.Rewrite(t.Go, t.Declared(), p, t.Flags&Transient != 0, reach)
	return p
}

func (im *importer) copyRow(e entity.Entity) {
	w := im.dst
	src, srcRow := im.src.row(e)
	w.types, w.values = w.types[:0], w.values[:0]
	for i := range src.columns {
		if col := &src.columns[i]; im.keeps(e, col, srcRow) {
			w.types = append(w.types, col.typ)
			if col.typ.Interned {
				w.values = append(w.values, Value{col.typ, im.staged[originalOf(src, srcRow, col)]})
			}
		}
	}
	g := w.groupIn(w.archetypeOf(w.types), nil, w.values)
	clear(w.values)
	dst := im.chunkFor(g, src)
	row := w.occupy(dst, 1)
	dst.entities[row] = w.entities.New(dst.id, uint32(row))
	for i := range dst.columns {
		to := &dst.columns[i]
		from := src.column(to.typ)
		to.setEnabled(row, from.enabled(srcRow))
		if to.stride == 0 {
			continue
		}
		if to.typ.shares() {
			to.assign(row, im.staged[originalOf(src, srcRow, from)])
		} else {
			to.assign(row, from.at(srcRow))
			to.typ.Rename(to.at(row), im.to)
		}
	}
}

// chunkFor returns a chunk of g with room for a row from src. It has the chunk
// components of src, and those of the entities that are there already do not change.
func (im *importer) chunkFor(g *group, src *Chunk) *Chunk {
	w := im.dst
	if !g.arch.perChunk {
		return w.vacancy(g, 1)
	}
	c := im.lastChunk[src]
	if c == nil || c.group != g || c.Len() == ChunkRows {
		c = im.chunkLike(g, src)
		if im.lastChunk == nil {
			im.lastChunk = map[*Chunk]*Chunk{}
		}
		im.lastChunk[src] = c
	}
	if c.Len() == cap(c.entities) {
		w.resize(c, g.arch.nextClass(c.class))
	}
	return c
}

// chunkLike returns an open chunk of g whose chunk components are those of src: the last, or else a new one.
func (im *importer) chunkLike(g *group, src *Chunk) *Chunk {
	var values []Value
	for i := range src.columns {
		if col := &src.columns[i]; col.typ.chunkOwned() {
			values = append(values, Value{col.typ, im.staged[originalOf(src, 0, col)]})
		}
	}
	if n := len(g.open); n > 0 {
		last := g.open[n-1]
		if !slices.ContainsFunc(values, func(v Value) bool { return !v.Type.sameSaved(v.Ptr, last.column(v.Type).data) }) {
			return last
		}
	}
	c := im.dst.newChunk(g, g.arch.startClass(0))
	for _, v := range values {
		c.column(v.Type).assign(0, v.Ptr)
	}
	return c
}

// sameSaved reports whether two values are known to be equal in all that a snapshot keeps. What
// else they hold must not choose a chunk, or rows would be in another order after a restore.
func (t *Type) sameSaved(a, b unsafe.Pointer) bool {
	if t.Check(shape.InMemory) != nil {
		return false
	}
	var saved savedPart
	saved.note(t, a)
	return saved.same(t, b)
}

// copyTargets has the copies point at their targets, in the order that the originals began to.
func (im *importer) copyTargets(r *relation) {
	var sources map[uint32]int // how many members point at each, as in node.target
	for _, e := range im.family {
		if target := r.node(entity.Index(e)).target; target != 0 && !im.to[im.src.entities.At(target-1)].IsZero() {
			if sources == nil {
				sources = map[uint32]int{}
			}
			sources[target]++
		}
	}
	if sources == nil {
		return
	}
	index := im.dst.stateOf(r.typ).relation
	for _, e := range im.family {
		target := r.node(entity.Index(e)).target
		left := sources[target]
		if left == 0 {
			continue
		}
		delete(sources, target)
		at, twin := r.node(target-1).first, im.to[im.src.entities.At(target-1)]
		if left == 1 { // it is spared the outsiders before it
			at = entity.Index(e) + 1
		}
		for ; left > 0; at = r.node(at - 1).next {
			if source, ok := im.to[im.src.entities.At(at-1)]; ok {
				index.point(source, twin)
				left--
			}
		}
	}
}
