package snapshot

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// linkEnds are the indices of a link's entities.
type linkEnds struct{ source, target uint32 }

// linkMany is [Builder.link] for a relation with many targets.
func (b *Builder) linkMany(t *store.Type, order store.RelationImage) *Flaw {
	var (
		all     []linkEnds // by row
		waiting = map[linkEnds]bool{}
		starts  = map[uint32]int{} // by source, in all
	)
	for _, a := range b.Archetypes {
		at := slices.Index(a.Types, t)
		for i := 0; at >= 0 && i < len(a.Chunks); i++ {
			for row, e := range a.Chunks[i].Entities {
				links := a.Chunks[i].Columns[at].LinksOf(t, row)
				starts[entity.Index(e)] = len(all)
				for k := range links.Len {
					target := t.Target(links, k)
					switch ends := (linkEnds{entity.Index(e), entity.Index(target)}); {
					case target.IsZero():
					case !b.alive(target):
						return deadTarget(e, t, target)
					case waiting[ends]:
						return &Flaw{e, fmt.Sprintf("has more than one %s with the target %v", t, target)}
					default:
						waiting[ends], all = true, append(all, ends)
					}
				}
			}
		}
	}
	links := store.RelationImage{Type: t}
	place := func(ends linkEnds) {
		if waiting[ends] {
			waiting[ends] = false
			links.Sources, links.Targets = append(links.Sources, ends.source), append(links.Targets, ends.target)
		}
	}
	for i, source := range order.Sources {
		if target := order.Target(i); target != store.AnyTarget {
			place(linkEnds{source, target})
		} else if at, ok := starts[source]; ok {
			delete(starts, source)
			for ; at < len(all) && all[at].source == source; at++ {
				place(all[at])
			}
		}
	}
	for _, ends := range all {
		place(ends)
	}
	b.Relations = append(b.Relations, links)
	return nil
}
