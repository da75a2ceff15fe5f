package solve

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// New memory is private until a synchronised store publishes it, as in a guarded map or an
// atomic.Pointer. From then on an access to it is also one to the place where others find it.

// A publication is a place where others find an object, with what was held as it was put there.
type publication struct {
	ref
	by site
}

// addPublishedAccesses adds an event at each such place, for each access that may come too late to be private.
func (s *solver) addPublishedAccesses() {
	places, numbers, changes := map[*object][]publication{}, map[*object]int{}, map[site]change{}
	set := func(at site, obj *object, private bool) {
		c, ok := changes[at]
		if !ok {
			c = noChange
		}
		c.set(numbers[obj], private)
		changes[at] = c
	}
	for _, e := range s.events {
		if e.value == nil || e.frame.trusted {
			continue
		}
		for _, p := range e.pointers() {
			if p.obj.root == nil || !e.frame.isAtomic() && !slices.ContainsFunc(s.guards(e.site, p), func(g Guard) bool { return g.Exclusive }) {
				continue
			}
			eachPublished(p, e.value.refs, map[*object]bool{}, func(obj *object, at ref) {
				if obj.frame.isMerged() && !e.frame.calledBy(obj.frame) { // it stands for others too, which stay private
					return
				}
				if _, ok := numbers[obj]; !ok {
					numbers[obj] = len(numbers)
				}
				if numbers[obj] < maxFacts && len(places[obj]) < maxPublications {
					places[obj] = append(places[obj], publication{at, e.site})
				}
				set(e.site, obj, false)
				set(site{obj.frame, obj.alloc}, obj, true)
			})
		}
	}
	if len(changes) == 0 {
		return
	}
	private := s.newFlow(changes, allFacts, allFacts)
	copies := func(events []event) (more []event) {
		for _, e := range events {
			if e.kind != ir.Write && e.kind != ir.AtomicWrite || e.deep {
				continue
			}
			all := e.pointers()
			for _, p := range all {
				if len(places[p.obj]) == 0 || private.at(e.site).has(numbers[p.obj]) {
					continue
				}
				for _, pub := range places[p.obj] {
					if !s.stillGuarded(e.site, p, pub) && !slices.ContainsFunc(all, func(q ref) bool { return q.obj.root == pub.obj.root }) {
						more = append(more, event{site: e.site, Phrase: e.Phrase, kind: e.kind, addr: s.nodeOf(ref{obj: pub.obj, off: p.off, stamp: pub.stamp})})
					}
				}
			}
		}
		return more
	}
	s.events, s.reads = append(s.events, copies(s.events)...), append(s.reads, copies(s.reads)...)
}

// maxPublications bounds the places of one object. More come only of a list or a tree, and say the same.
const maxPublications = 4

// eachPublished visits the new memory that refs lead to once they are stored at holder, with the place where each is then found.
func eachPublished(holder ref, refs []ref, seen map[*object]bool, visit func(*object, ref)) {
	for _, r := range refs {
		if r.obj.root != nil || seen[r.obj] || r.obj.frame == nil {
			continue
		}
		seen[r.obj] = true
		at := ref{obj: holder.obj.child(holder.off + r.at)}
		if holder.stamp != 0 {
			at.stamp = anyHolder
		}
		if r.obj.alloc != nil && r.off == "" {
			visit(r.obj, at)
		}
		eachPublished(at, r.obj.content.refs, seen, visit)
	}
}

// readsUnguarded reports whether the entry's source reads a part of obj with no mutex held.
func (s *solver) readsUnguarded(obj *object, part ir.Path) bool {
	return slices.ContainsFunc(s.reads, func(e event) bool {
		return e.frame.summary != nil && slices.ContainsFunc(e.pointers(), func(p ref) bool {
			return p.obj == obj && ir.Overlap(p.off, part) && len(s.guards(e.site, p)) == 0
		})
	})
}

// stillGuarded reports whether an access to published memory holds the mutex that is in it, or that under which it was published.
func (s *solver) stillGuarded(at site, p ref, pub publication) bool {
	own := slices.ContainsFunc(s.guards(at, p), func(g Guard) bool { return g.Own && g.Exclusive })
	return own && !s.readsUnguarded(pub.obj, p.off) || slices.ContainsFunc(s.guards(pub.by, pub.ref), func(then Guard) bool {
		return slices.ContainsFunc(s.guards(at, pub.ref), func(now Guard) bool { return now.Exclusive && now.mutex == then.mutex })
	})
}
