package jsonfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A relation with many targets is an array of links, and one with a single target is an
// object. Either reads the other's text, since a relation may have changed between the two.

// links yields what stands for each value of a relation.
func (n node) links(yield func(node) bool) {
	if n.isArray() {
		n.items(yield)
	} else if !n.absent() {
		yield(n)
	}
}

// readLinks fills the column of a relation with many targets, given the offset of its key in each row.
func (r *reader) readLinks(col *store.ColumnImage, t *store.Type, keys []int32) {
	total := 0
	for _, key := range keys {
		n, count := r.ids.doc.member(int(key)), 0
		for range n.links {
			count++
		}
		r.spend(n, count, t.Size)
		total += count
		col.LinkEnds = append(col.LinkEnds, total)
	}
	col.Values = r.image.Zeros(t, total)
	at := 0
	for _, key := range keys {
		for n := range r.ids.doc.member(int(key)).links {
			r.read(n, t, t.At(col.First, at))
			if t.Target(col.Values, at).IsZero() {
				r.lost.add(n, t.Shape(), "", "a link of %s without a target; give it one, or remove it", t)
			}
			at++
		}
	}
}

// firstLink returns what stands for the value of a relation with a single target.
func (r *reader) firstLink(n node, t *store.Type) node {
	if !n.isArray() {
		return n
	}
	if n.len() > 1 {
		r.lost.add(n, t.Shape(), "", "the links of %s beyond the first, as it has one target; keep one, or declare it //ecs:relation many", t)
	}
	for first := range n.items {
		return first
	}
	return node{}
}

// Relations puts first the sources that the history orders, and then the rest as the text does.
func (r *reader) Relations(relations *[]store.RelationImage) {
	for _, m := range r.typed(r.history.get("links"), store.Plain) {
		links := store.RelationImage{Type: m.typ}
		for item := range m.array().items {
			source, target := item, store.AnyTarget
			if ends, ok := item.pair(); ok {
				source, target = ends[0], entity.Index(r.ids.need(ends[1]))
			}
			links.Sources, links.Targets = append(links.Sources, entity.Index(r.ids.need(source))), append(links.Targets, target)
		}
		links.Sources = append(links.Sources, r.sources[m.typ]...)
		delete(r.sources, m.typ)
		*relations = append(*relations, links)
	}
	for t, sources := range r.sources {
		*relations = append(*relations, store.RelationImage{Type: t, Sources: sources})
	}
}

func (w *writer) Relations(relations *[]store.RelationImage) {
	namesTargets := slices.ContainsFunc(*relations, func(r store.RelationImage) bool { return r.Type.Many })
	live := map[uint32]entity.Entity{}
	for _, a := range w.image.Archetypes {
		if namesTargets || slices.ContainsFunc(a.Types, func(t *store.Type) bool { return t.Relates }) {
			for _, c := range a.Chunks {
				for _, e := range c.Entities {
					live[entity.Index(e)] = e
				}
			}
		}
	}
	h := &w.history
	handle := func(index uint32) { h.entity(live[index]) }
	h.section("links", '{', func() {
		for _, r := range *relations {
			h.key(w.name(r.Type)).inline('[', func() {
				for i, source := range r.Sources {
					h.item()
					if r.Type.Many {
						printEach(h, []uint32{source, r.Targets[i]}, handle)
					} else {
						handle(source)
					}
				}
			})
		}
	})
}
