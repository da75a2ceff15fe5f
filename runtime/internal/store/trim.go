package store

import (
	"maps"
	"slices"
	"unsafe"
)

// A Trimming says how much to give back of the memory that is kept for reuse.
// Neither kind changes what an [Image] would hold.
type Trimming uint8

const (
	// Idle gives back what has not been used since the last trimming, where that is most of it.
	Idle Trimming = iota
	// All gives back whatever is not in use now.
	All
)

// idleBytes is how much one list or pool may keep idle, however little of it is used.
const idleBytes = 64 << 10

// frees reports whether to give back idle bytes, which may mean copying the needed ones.
func (how Trimming) frees(idle, needed uintptr) bool {
	if how == All {
		return idle > 0
	}
	return idle > needed+idleBytes
}

// needed returns how many of something to keep room for, given their number now and the most since the last trimming.
func (how Trimming) needed(now, peak int) int {
	if how == All {
		return now
	}
	return max(now, peak)
}

// Trimmed returns s, or a copy with less room. peak is its greatest length since the last trimming.
func Trimmed[T any](s []T, peak int, how Trimming) []T {
	n, size := how.needed(len(s), peak), unsafe.Sizeof(*new(T))
	if n >= cap(s) || !how.frees(uintptr(cap(s)-n)*size, uintptr(n)*size) {
		return s
	}
	return append(make([]T, 0, n), s...)
}

// Shrink gives back the memory that the present entities do not need.
// The caller must go on to [View.Trim] the views that it has made.
func (w *World) Shrink() {
	w.change()
	for _, c := range w.chunks {
		if c.arch != nil {
			w.fit(c)
		}
	}
	for _, ts := range w.states {
		if ts != nil {
			ts.batch = Values{}
		}
	}
	w.Trim(All)
}

// Trim gives back memory that is kept for reuse, and reports whether indexes
// of chunks may now be keeping some of it. It may move rows to other pages.
func (w *World) Trim(how Trimming) (stale bool) {
	version := w.chunkVersion
	w.trimSparse()
	w.retireArchetypes(how)
	w.trimChunks(how)
	w.trimPages(&w.entityPages, entityType, how)
	for _, ts := range w.states {
		if ts == nil {
			continue
		}
		w.trimPages(&ts.pages, ts.typ, how)
		if ts.typ.Kind == Buffer {
			w.trimBuffers(ts.typ, how)
		}
		if ts.relation != nil {
			ts.relation.trim(how)
		}
		for _, b := range ts.baselines {
			if b.typ == ts.typ { // the tag ecs.Disabled lists those of other types too
				b.trim(how)
			}
		}
	}
	w.doomed = Trimmed(w.doomed[:0], w.listPeak, how)
	w.singles = Trimmed(w.singles[:0], w.listPeak, how)
	w.wholes = Trimmed(w.wholes[:0], w.listPeak, how)
	w.hooks.marks = Trimmed(w.hooks.marks[:0], len(w.hooks.marks), how)
	w.listPeak, w.trimmedAt = 0, w.lease.Tick

	stale = how == All || version != w.chunkVersion
	if stale {
		for _, v := range published(&w.views) {
			v.Trim()
		}
	}
	return stale
}

// recordBytes is about what a chunk costs beside its pages, with its group and its places in indexes.
const recordBytes = 512

// trimChunks drops the spare chunks, and the room that they had in lists and maps.
func (w *World) trimChunks(how Trimming) {
	live := len(w.chunks) - len(w.spare)
	needed := how.needed(live, w.chunkPeak)
	w.chunkPeak = live
	if !how.frees(uintptr(len(w.chunks)-needed)*recordBytes, uintptr(needed)*recordBytes) {
		return
	}
	w.chunkVersion++
	kept := make([]*Chunk, 0, live)
	for _, c := range w.chunks {
		if c.arch == nil {
			continue
		}
		if id := uint32(len(kept)); id != c.id {
			c.id = id
			w.entities.Place(c.entities, id, 0)
		}
		kept = append(kept, c)
	}
	w.chunks, w.spare, w.wholes = kept, nil, nil
	for _, x := range w.indexes {
		x.rebuild(kept)
	}
	for _, a := range w.archetypes {
		a.chunks, a.only.open, a.groups = slices.Clone(a.chunks), slices.Clone(a.only.open), rebuilt(a.groups)
	}
	for _, ts := range w.states {
		if ts != nil && ts.sharer != nil {
			ts.sharer = ts.sharer.rebuilt()
		}
	}
}

// rebuilt returns a copy of m without the room that deleted keys have left, which maps.Clone would keep.
func rebuilt[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	to := make(M, len(m))
	maps.Copy(to, m)
	return to
}

// trimPages drops the free pages of t. If any is cut from a slab, the full pages
// in use move to new slabs, since one of them would keep a whole old one.
func (w *World) trimPages(p *pagePool, t *Type, how Trimming) {
	dropped, holes := p.trim(t, how)
	if dropped {
		w.chunkVersion++
	}
	if !holes {
		return
	}
	for _, c := range w.chunks {
		if c.arch == nil || c.class < fullClass {
			continue
		}
		if t == entityType {
			c.entities = append(w.entityPage(fullClass), c.entities...)
		} else if col := c.column(t); col != nil {
			col.repage(c.Len(), fullClass)
			col.state.index.note(c, col)
		} else {
			continue
		}
		p.classes[fullClass].lent--
		w.version++
	}
}
