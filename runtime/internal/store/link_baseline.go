package store

import (
	"maps"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// formerLinks stands in for the values of a [Baseline] whose type is a relation with many targets. An entity
// counts as lost just before its links first change, and only then are they copied. Any other still has those that it had.
//
// The links of a disabled entity stay here until it wakes. So that those cost a run nothing,
// the ones that are dropped leave gaps, which are closed once they take half the list.
type formerLinks struct {
	relation *relation
	values   List
	sources  []entity.Entity // as in values, where the links of one source are together and in their order
	extents  map[entity.Entity]extent
	kept     int // how many of values are in an extent
}

// An extent is where the links of one source are.
type extent struct{ start, end int }

func newFormerLinks(r *relation) *formerLinks {
	return &formerLinks{relation: r, values: List{Type: r.typ}, extents: map[entity.Entity]extent{}}
}

// noteRelinking must come before any change to e's links.
func (ts *typeState) noteRelinking(e entity.Entity) {
	for _, b := range ts.baselines {
		if b.former != nil {
			b.lose(e)
		}
	}
}

func (f *formerLinks) has(e entity.Entity) bool { return f.extents[e] != extent{} }

// keep copies the links that e has now, unless earlier ones are kept.
func (f *formerLinks) keep(e entity.Entity) {
	if f.has(e) {
		return
	}
	start := len(f.sources)
	for v := range f.relation.linksOf(e) {
		v.copyDetached(f.values.Push())
		f.sources = append(f.sources, e)
	}
	f.place(e, extent{start, len(f.sources)})
}

func (f *formerLinks) place(e entity.Entity, x extent) {
	if x.start < x.end {
		f.extents[e] = x
		f.kept += x.end - x.start
	}
}

func (f *formerLinks) drop(e entity.Entity) {
	x := f.extents[e]
	f.kept -= x.end - x.start
	delete(f.extents, e)
}

// match reports whether the links that were kept for e are those that it has now, in the same order.
func (f *formerLinks) match(e entity.Entity) bool {
	x := f.extents[e]
	for v := range f.relation.linksOf(e) {
		if x.start == x.end || !v.Type.SameBits(f.values.At(x.start), v.Ptr) {
			return false
		}
		x.start++
	}
	return x.start == x.end
}

// all yields the sources whose links are kept, in the order of the list.
func (f *formerLinks) all(yield func(entity.Entity, extent) bool) {
	for i := 0; i < len(f.sources); i++ {
		e := f.sources[i]
		if x, ok := f.extents[e]; ok && x.start == i {
			if !yield(e, x) {
				return
			}
			i = x.end - 1
		}
	}
}

// closeGaps does nothing until that is worth its time.
func (f *formerLinks) closeGaps() {
	if f.kept == 0 {
		f.reset()
	}
	if 2*f.kept >= len(f.sources) {
		return
	}
	n := 0
	for e, x := range f.all {
		f.extents[e] = extent{n, n + x.end - x.start}
		for i := x.start; i < x.end; i++ {
			f.values.Type.Copy(f.values.At(n), f.values.At(i))
			f.sources[n] = e
			n++
		}
	}
	f.sources = f.sources[:n]
	f.values.truncate(n)
}

func (f *formerLinks) reset() {
	f.values.Clear()
	f.sources, f.kept = f.sources[:0], 0
	clear(f.extents)
}

func (f *formerLinks) trim(how Trimming) {
	room := cap(f.sources)
	f.sources = Trimmed(f.sources, f.values.peak, how)
	f.values.Trim(how)
	if cap(f.sources) < room { // a map never gives back room
		f.extents = maps.Collect(maps.All(f.extents))
	}
}

func (f *formerLinks) capture(img *BaselineImage, arena *ValueArena) {
	t := f.values.Type
	img.HasLinks, img.Links = true, arena.take(t, f.kept)
	for _, x := range f.all {
		arena.copy(t, t.At(img.Links.First, len(img.Sources)), f.values.At(x.start), x.end-x.start)
		img.Sources = append(img.Sources, f.sources[x.start:x.end]...)
	}
}

// restore keeps the links of only the wanted sources.
func (f *formerLinks) restore(img *BaselineImage, arena *ValueArena, wanted func(entity.Entity) bool) {
	f.reset()
	arena.RestoreList(&f.values, img.Links)
	f.sources = append(f.sources, img.Sources...)
	start := 0
	for i, e := range f.sources {
		if i+1 < len(f.sources) && f.sources[i+1] == e {
			continue
		}
		if wanted(e) && !f.has(e) {
			f.place(e, extent{start, i + 1})
		}
		start = i + 1
	}
}
