package store

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// Restore makes w what img was, but for the baselines, which the caller must
// restore next. Chunks stay where they can, so that going back a few frames
// costs little more than copying the values.
func (w *World) Restore(img *Image) {
	w.change()
	w.lease.Tick = img.Tick
	live := 0
	for i := range img.Archetypes {
		for j := range img.Archetypes[i].Chunks {
			live += len(img.Archetypes[i].Chunks[j].Entities)
		}
	}
	w.entities.Restore(live, img.Dead)
	w.restoreArchetypeOrder(img)
	w.pinShared(img)
	for a := range w.order.all {
		w.restoreArchetype(a, &img.Archetypes[a.rank], &img.ValueArena)
	}
	w.unpinShared(img)
	for _, c := range w.chunks {
		if c.arch != nil {
			w.noteSparse(c)
		}
	}

	for _, r := range w.relations {
		r.reset()
	}
	w.restoreLinks(img)
	for i := range img.Relations {
		w.restoreRelation(&img.Relations[i])
	}
	for _, ts := range w.states {
		if ts != nil && ts.typ.Kind.PerWorld() && ts.value != nil && ts.typ.Flags&Transient == 0 {
			ts.typ.Zero(ts.value)
		}
	}
	for _, v := range img.Resources {
		if v.Type.Flags&Transient == 0 {
			img.RestoreValue(w.Resource(v.Type), v)
		}
	}
	w.restoreTransitions(img)
}

// restoreArchetypeOrder keeps the archetypes that are in their places, and makes the rest anew.
// One that is retired stays so unless it gets entities.
func (w *World) restoreArchetypeOrder(img *Image) {
	same, ranks := 0, w.order.ranks
	for same < min(len(ranks), len(img.Archetypes)) && w.ranked(ranks[same], img.Archetypes[same].Types) {
		same++
	}
	if same < len(ranks) {
		w.dropArchetypes(same)
	}
	for i, a := range img.Archetypes {
		if i >= same || w.order.ranks[i].live == nil && len(a.Chunks) > 0 {
			w.types = append(w.types[:0], a.Types...)
			w.archetypeOf(w.types)
		}
	}
}

// ranked reports whether r is the rank of the archetype of types.
func (w *World) ranked(r rank, types []*Type) bool {
	if r.live != nil {
		return r.live.is(types)
	}
	w.key = appendRankKey(w.key[:0], types)
	return string(w.key) == r.key
}

func (a *archetype) is(types []*Type) bool {
	return len(types) == len(a.types) && !slices.ContainsFunc(types, func(t *Type) bool { return a.find(t) < 0 })
}

// pinShared finds the world's copy of each shared value, and keeps it while groups come and go.
func (w *World) pinShared(img *Image) {
	for _, v := range img.Shared {
		staged := Value{v.Type, w.Stage(v.Type)}
		img.RestoreValue(staged.Ptr, v)
		s := w.intern(staged)
		v.Type.Copy(s.ptr, staged.Ptr) // equal, but a zero may have the other sign
		staged.Release()
		s.groups++
		w.pinned = append(w.pinned, s)
	}
}

func (w *World) unpinShared(img *Image) {
	for i, s := range w.pinned {
		s.groups--
		if s.groups == 0 {
			w.stateOf(img.Shared[i].Type).sharer.forget(s)
		}
	}
	clear(w.pinned)
	w.pinned = w.pinned[:0]
}

func (w *World) restoreArchetype(a *archetype, img *ArchetypeImage, arena *ValueArena) {
	w.truncate(a, len(img.Chunks))
	for i := range img.Chunks {
		from := &img.Chunks[i]
		g, class := w.groupFor(a, img.Types, from), uint8(bits.Len(uint(len(from.Entities)-1)))
		if i == len(a.chunks) || a.chunks[i].group != g {
			g.chunks++ // so that it outlasts its chunks
			w.truncate(a, i)
			g.chunks--
			w.newChunk(g, max(class, a.startClass(0)))
		}
		w.restoreChunk(a.chunks[i], class, img.Types, from, arena)
	}
	for _, c := range a.chunks {
		c.group.open = c.group.open[:0]
	}
	for i, c := range a.chunks {
		c.opening = -1
		if c.Len() < ChunkRows {
			c.group.markOpen(c)
			c.opening = int32(img.Chunks[i].Opening)
		}
	}
	for _, c := range a.chunks {
		if open := c.group.open; len(open) > 0 && open[0] == c {
			slices.SortStableFunc(open, func(a, b *Chunk) int { return cmp.Compare(a.opening, b.opening) })
			for i, o := range open {
				o.opening = int32(i)
			}
		}
	}
}

func (w *World) groupFor(a *archetype, types []*Type, c *ChunkImage) *group {
	if len(a.shared) == 0 {
		return &a.only
	}
	w.picked = w.picked[:0]
	for _, at := range a.shared {
		w.picked = append(w.picked, w.pinned[c.Columns[slices.Index(types, a.types[at])].Shared])
	}
	return w.pickedGroup(a)
}

func (w *World) restoreChunk(c *Chunk, class uint8, types []*Type, img *ChunkImage, arena *ValueArena) {
	for i := range c.columns {
		c.columns[i].vacate(0, c.Len())
	}
	if string(handleBytes(c.entities)) != string(handleBytes(img.Entities)) {
		c.entities = c.entities[:0]
		if class > c.class {
			w.resize(c, class)
		}
		c.entities = append(c.entities, img.Entities...)
		w.entities.Place(c.entities, c.id, 0)
	}
	c.arrived = w.lease.Tick
	for i, t := range types {
		col, from := c.column(t), &img.Columns[i]
		col.version = from.Stamp
		if later(c.arrived, from.Stamp) {
			c.arrived = from.Stamp
		}
		col.restore(from, arena)
	}
}

// handleBytes views handles, which have no padding, for a fast comparison.
func handleBytes(es []entity.Entity) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(es)), uintptr(len(es))*entityType.Size)
}

// restore fills a vacated column.
func (c *column) restore(img *ColumnImage, arena *ValueArena) {
	switch t := c.typ; {
	case t.Kind == Buffer && t.Flags&Transient == 0:
		deep := !arena.Shallow && !t.element.Shape().Shallow
		for row := range img.Len {
			from := t.At(img.First, row)
			c.assign(row, from)
			if first, n := t.lists.items(from); deep {
				to, _ := t.lists.items(c.at(row))
				arena.RestoreValues(t.element, to, Values{first, n})
			}
		}
	case !t.Interned && !t.Many:
		arena.RestoreValues(t, c.data, img.Values)
	}
	if len(img.Off) > 0 && c.off == nil {
		c.off = new(Mask)
	}
	for i, word := range img.Off {
		c.off[i] = word
		c.disabled += int16(bits.OnesCount64(word))
	}
}
