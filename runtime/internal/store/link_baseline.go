package store

import "github.com/ecsgen/ecsgen/runtime/internal/entity"

// formerLinks stands in for the values of a [Baseline] whose type is a relation with many targets. An entity
// counts as lost just before its links first change, and only then are they copied. Any other still has those that it had.
type formerLinks struct {
	relation *relation
	values   List
	sources  []entity.Entity       // as in values, where the links of one source are together and in their order
	starts   map[entity.Entity]int // in sources
}

func newFormerLinks(r *relation) *formerLinks {
	return &formerLinks{relation: r, values: List{Type: r.typ}, starts: map[entity.Entity]int{}}
}

// noteRelinking must come before any change to e's links.
func (ts *typeState) noteRelinking(e entity.Entity) {
	for _, b := range ts.baselines {
		if b.former != nil {
			b.lose(e)
		}
	}
}

// keep copies the links that e has now.
func (f *formerLinks) keep(e entity.Entity) {
	for v := range f.relation.linksOf(e) {
		p := f.values.Push()
		v.copyDetached(p)
		f.addSource(e)
	}
}

func (f *formerLinks) addSource(e entity.Entity) {
	if n := len(f.sources); n == 0 || f.sources[n-1] != e {
		f.starts[e] = n
	}
	f.sources = append(f.sources, e)
}

// match reports whether the links that were kept for e are those that it has now, in the same order.
func (f *formerLinks) match(e entity.Entity) bool {
	i := f.starts[e]
	more := func() bool { return i < len(f.sources) && f.sources[i] == e }
	for v := range f.relation.linksOf(e) {
		if !more() || !v.Type.SameBits(f.values.At(i), v.Ptr) {
			return false
		}
		i++
	}
	return !more()
}

// retain drops the links of all but the wanted sources.
func (f *formerLinks) retain(wanted func(entity.Entity) bool) {
	all := f.sources
	f.sources = all[:0]
	clear(f.starts)
	for i, e := range all {
		if wanted(e) {
			f.values.Type.Copy(f.values.At(len(f.sources)), f.values.At(i))
			f.addSource(e)
		}
	}
	f.values.truncate(len(f.sources))
}

func (f *formerLinks) reset() {
	f.values.Clear()
	f.sources = f.sources[:0]
	clear(f.starts)
}

func (f *formerLinks) trim(how Trimming) {
	room := cap(f.sources)
	f.sources = Trimmed(f.sources, f.values.peak, how)
	f.values.Trim(how)
	if cap(f.sources) < room { // a map never gives back room
		f.starts = map[entity.Entity]int{}
		f.retain(func(entity.Entity) bool { return true })
	}
}

func (f *formerLinks) capture(img *BaselineImage, arena *ValueArena) {
	img.HasLinks, img.Sources, img.Links = true, append(img.Sources, f.sources...), arena.CaptureList(&f.values)
}

func (f *formerLinks) restore(img *BaselineImage, arena *ValueArena) {
	f.reset()
	arena.RestoreList(&f.values, img.Links)
	for _, e := range img.Sources {
		f.addSource(e)
	}
}
