package snapshot

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A linkList has the links of one relation with many targets, by the indices of their entities.
type linkList struct {
	sources []uint32 // by row
	targets []uint32 // those of each source together, and sorted
	spans   []span   // by index, in targets
}

type span struct{ start, end int }

// linkMany is [Builder.link] for a relation with many targets.
func (b *Builder) linkMany(t *store.Type, order store.RelationImage) *Flaw {
	list := linkList{spans: make([]span, len(b.gens))}
	for _, a := range b.Archetypes {
		at := slices.Index(a.Types, t)
		for i := 0; at >= 0 && i < len(a.Chunks); i++ {
			for row, e := range a.Chunks[i].Entities {
				if f := b.listLinks(&list, e, t, a.Chunks[i].Columns[at].LinksOf(t, row)); f != nil {
					return f
				}
			}
		}
	}
	links := list.inOrder(order)
	links.Type = t
	b.Relations = append(b.Relations, links)
	return nil
}

// listLinks adds those of e's links that have a target.
func (b *Builder) listLinks(list *linkList, e entity.Entity, t *store.Type, links store.Values) *Flaw {
	start := len(list.targets)
	for i := range links.Len {
		if target := t.Target(links, i); b.alive(target) {
			list.targets = append(list.targets, entity.Index(target))
		} else if !target.IsZero() {
			return deadTarget(e, t, target)
		}
	}
	own := list.targets[start:]
	slices.Sort(own)
	for i := 1; i < len(own); i++ {
		if own[i] == own[i-1] {
			return &Flaw{e, fmt.Sprintf("has more than one %s with the target", t), Handle(own[i], b.gens[own[i]])}
		}
	}
	list.sources, list.spans[entity.Index(e)] = append(list.sources, entity.Index(e)), span{start, len(list.targets)}
	return nil
}

// inOrder returns each link once: first as a file orders them, then any others by row. It uses up the list.
func (l *linkList) inOrder(order store.RelationImage) store.RelationImage {
	n := len(l.targets)
	links, placed := store.RelationImage{Sources: make([]uint32, 0, n), Targets: make([]uint32, 0, n)}, make([]bool, n)
	for i, source := range append(order.Sources, l.sources...) {
		if uint64(source) >= uint64(len(l.spans)) {
			continue
		}
		s := l.spans[source]
		if target := order.Target(i); target == store.AnyTarget {
			l.spans[source] = span{}
		} else if k, found := slices.BinarySearch(l.targets[s.start:s.end], target); found {
			s = span{s.start + k, s.start + k + 1}
		} else {
			continue
		}
		for at := s.start; at < s.end; at++ {
			if !placed[at] {
				placed[at] = true
				links.Sources, links.Targets = append(links.Sources, source), append(links.Targets, l.targets[at])
			}
		}
	}
	return links
}
