package binaryfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// relationColumn reads the values of a relation, which may have gone from one target to many or back.
func (r *reader) relationColumn(col *store.ColumnImage, t *savedType, rows int) {
	wasMany := t.Kind.Traits().Many
	if wasMany {
		r.links(col, t, rows)
	} else {
		col.Values = r.load(t, rows)
	}
	switch {
	case t.Type == nil:
	case t.Type.Many:
		for row := 0; !wasMany && row < rows; row++ {
			col.LinkEnds = append(col.LinkEnds, row+1)
		}
		for i := range col.Len {
			if target := t.Type.Target(col.Values, i); target.IsZero() && wasMany {
				r.fail("a link of %s has no target", t.Name)
			} else if target.IsZero() {
				r.lose("each %s without a target, as it is now a %s", t.Name, t.Type.Noun)
			}
		}
	case wasMany:
		r.keepFirstLinks(col, t)
	}
}

func (r *reader) links(col *store.ColumnImage, t *savedType, rows int) {
	total, end := r.count(shape.MaxLen), 0
	col.Values = r.load(t, total)
	for range rows {
		n := r.count(total - end)
		if n == 0 {
			r.fail("an entity has %s without a link", t.Name)
		}
		end += n
		col.LinkEnds = append(col.LinkEnds, end)
	}
	if end < total {
		r.fail("%d links of %s belong to no entity", total-end, t.Name)
	}
}

// keepFirstLinks makes each row's first link its one value.
func (r *reader) keepFirstLinks(col *store.ColumnImage, t *savedType) {
	if col.Len > len(col.LinkEnds) {
		r.lose("the links of %s beyond each entity's first, as it now has one target", t.Name)
	}
	for row := range col.LinkEnds {
		t.Type.Copy(t.Type.At(col.First, row), col.LinksOf(t.Type, row).First)
	}
	col.Len, col.LinkEnds = len(col.LinkEnds), nil
}

func (r *reader) Relations(relations *[]store.RelationImage) {
	for range r.count(maxTable) {
		t := r.types[r.count(len(r.types)-1)]
		if !t.Kind.Traits().Relates {
			r.misplaced(t)
		}
		links := store.RelationImage{Type: t.Type, Sources: r.indices(r.count(anyCount))}
		if t.Kind.Traits().Many {
			links.Targets = r.indices(len(links.Sources))
		}
		if links.Type != nil {
			*relations = append(*relations, links)
		}
	}
}

func (r *reader) indices(n int) (list []uint32) {
	for index := range slices.Chunk(r.take(n, 4), 4) {
		list = append(list, le.Uint32(index))
	}
	return list
}
