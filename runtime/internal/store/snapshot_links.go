package store

import "github.com/ecsgen/ecsgen/runtime/internal/entity"

// LinksOf returns the links of one row, in a column of t, which is a relation with many targets.
func (c *ColumnImage) LinksOf(t *Type, row int) Values {
	start := 0
	if row > 0 {
		start = c.LinkEnds[row-1]
	}
	if start == c.LinkEnds[row] { // a pointer must not pass the end of its memory
		return Values{}
	}
	return Values{t.At(c.First, start), c.LinkEnds[row] - start}
}

// captureLinks gives out the links of the entities.
func (img *Image) captureLinks(out *ColumnImage, r *relation, entities []entity.Entity) {
	t, total := r.typ, 0
	for _, e := range entities {
		for range r.linksOf(e) {
			total++
		}
		out.LinkEnds = append(out.LinkEnds, total)
	}
	out.Values = img.take(t, total)
	at := 0
	for _, e := range entities {
		for v := range r.linksOf(e) {
			img.copy(t, t.At(out.First, at), v.Ptr, 1)
			at++
		}
	}
}

// captureLinkOrder appends the two ends of each link, by target.
func (r *relation) captureLinkOrder(to *RelationImage) {
	for i := range r.nodes {
		for id := r.nodes[i].first; id != 0; id = r.many.at(id).nextTo {
			to.Sources, to.Targets = append(to.Sources, r.many.at(id).source-1), append(to.Targets, uint32(i))
		}
	}
}

// restoreLinks makes the links of an image whose rows are in place, in the order of their sources.
// A file may hold links without a target, or rows without a link: the world gets neither.
func (w *World) restoreLinks(img *Image) {
	for _, a := range img.Archetypes {
		for i, t := range a.Types {
			for j := 0; t.Many && j < len(a.Chunks); j++ {
				c := &a.Chunks[j]
				for row, e := range c.Entities {
					w.restoreRowLinks(e, t, c.Columns[i].LinksOf(t, row), &img.ValueArena)
				}
			}
		}
	}
}

func (w *World) restoreRowLinks(e entity.Entity, t *Type, links Values, arena *ValueArena) {
	r := w.stateOf(t).relation
	for i := range links.Len {
		if target := t.Target(links, i); !target.IsZero() {
			id := r.addLink(entity.Index(e)+1, entity.Index(target)+1)
			arena.RestoreValue(r.many.value(id), Value{t, t.At(links.First, i)})
		}
	}
	w.removeUnlinked(e, t)
}

// restoreRelation puts the sources of each target in their order.
func (w *World) restoreRelation(img *RelationImage) {
	r := w.stateOf(img.Type).relation
	for i, index := range img.Sources {
		if r.many != nil {
			r.putLast(index, img.Targets[i])
			continue
		}
		e := w.entities.At(index)
		r.point(e, Value{img.Type, w.Get(e, img.Type)}.target())
	}
}
