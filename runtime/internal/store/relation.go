package store

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A relation indexes one relation component by target. It goes by entity index
// and not by row, so that moving a row cannot disturb it. Each link is undone
// when either end dies, so a recycled index starts with none.
type relation struct {
	typ     *Type
	nodes   []node
	linked  int
	version uint64
	many    *linkTable // nil unless an entity may have many targets
}

// A node is an entity's part in a relation. Its fields are indices plus one: of entities, or with
// many targets of links. A source then has no target, and next and prev are its first link and its last.
type node struct {
	target, prev, next uint32 // as a source, in its target's list
	first, last        uint32 // as a target
	sources            uint32
}

// newRelation keeps the relations sorted by name, so that the order of a
// cascade does not depend on which was used first.
func (w *World) newRelation(t *Type) *relation {
	r := &relation{typ: t}
	if t.Many {
		r.many = &linkTable{values: List{Type: t}}
	}
	w.relations = append(w.relations, r)
	slices.SortStableFunc(w.relations, func(a, b *relation) int {
		return cmp.Or(cmp.Compare(a.typ.Go.PkgPath(), b.typ.Go.PkgPath()), cmp.Compare(a.typ.Go.Name(), b.typ.Go.Name()))
	})
	return r
}

func (v Value) target() entity.Entity { return *(*entity.Entity)(unsafe.Add(v.Ptr, v.Type.target)) }

// dangles reports whether v is a relation to a dead entity. A zero target is no target, which only a link must have.
func (w *World) dangles(v Value) bool {
	return v.Type.Relates && (v.Type.Many || !v.target().IsZero()) && !w.Alive(v.target())
}

// reach makes sure of n nodes.
func (r *relation) reach(n uint32) {
	if more := int(n) - len(r.nodes); more > 0 {
		r.nodes = slices.Grow(r.nodes, more)[:n] // those beyond its length are zero
	}
}

// source returns the index of the entity that stands at a place in a target's list, and the next place.
func (r *relation) source(at uint32) (index, next uint32) {
	if r.many != nil {
		l := &r.many.links[at-1]
		return l.source - 1, l.nextTo
	}
	return at - 1, r.nodes[at-1].next
}

func (r *relation) node(index uint32) node {
	if uint(index) < uint(len(r.nodes)) {
		return r.nodes[index]
	}
	return node{}
}

func (r *relation) reset() {
	clear(r.nodes)
	r.linked = 0
	r.version++
	if r.many != nil {
		r.many.reset()
	}
}

// trim drops the nodes after the last one in use.
func (r *relation) trim(how Trimming) {
	n := len(r.nodes)
	for n > 0 && r.nodes[n-1] == (node{}) {
		n--
	}
	r.nodes = Trimmed(r.nodes[:n], len(r.nodes), how)
	if r.many != nil {
		r.trimLinks(how)
	}
}

// point makes source the last of those that point at target.
func (r *relation) point(source, target entity.Entity) {
	s, t := entity.Index(source), entity.Index(target)
	if old := r.node(s).target; old != 0 {
		if old == t+1 && !target.IsZero() {
			return
		}
		r.unpoint(s)
	}
	if target.IsZero() {
		return
	}
	r.reach(max(s, t) + 1)
	from, to := &r.nodes[s], &r.nodes[t]
	from.target, from.prev = t+1, to.last
	if to.last == 0 {
		to.first = s + 1
	} else {
		r.nodes[to.last-1].next = s + 1
	}
	to.last = s + 1
	to.sources++
	r.linked++
	r.version++
}

// unpoint undoes point.
func (r *relation) unpoint(s uint32) {
	if r.node(s).target == 0 {
		return
	}
	from := &r.nodes[s]
	to := &r.nodes[from.target-1]
	if from.prev == 0 {
		to.first = from.next
	} else {
		r.nodes[from.prev-1].next = from.next
	}
	if from.next == 0 {
		to.last = from.prev
	} else {
		r.nodes[from.next-1].prev = from.prev
	}
	from.target, from.prev, from.next = 0, 0, 0
	to.sources--
	r.linked--
	r.version++
}

// descends reports whether the node at is root or lies below it, in a hierarchy.
//
// It takes a step through root's subtree for each step up from at. A descendant
// is fewer steps below root than the subtree has nodes, so the work is at most
// the depth of at or the size of the subtree, whichever is less.
func (r *relation) descends(at, root uint32) bool {
	for below := root; at != root && at != 0 && below != 0; {
		at, below = r.node(at-1).target, r.following(below, root)
	}
	return at == root
}

// following returns the node after at in a depth-first walk of root's subtree, or 0.
func (r *relation) following(at, root uint32) uint32 {
	if first := r.node(at - 1).first; first != 0 {
		return first
	}
	for ; at != root; at = r.nodes[at-1].target {
		if next := r.nodes[at-1].next; next != 0 {
			return next
		}
	}
	return 0
}

// checkCycle returns an error if v would make e its own ancestor.
func (w *World) checkCycle(e entity.Entity, v Value) error {
	if v.Type.Flags&Hierarchy == 0 || v.target().IsZero() {
		return nil
	}
	if !w.stateOf(v.Type).relation.descends(entity.Index(v.target())+1, entity.Index(e)+1) {
		return nil
	}
	return fmt.Errorf("making entity %v a child of %v would close a cycle in %s; detach %[2]v from %[1]v first, or choose another parent",
		e, v.target(), v.Type)
}

// cascade ends e and deals with all that points at it. It keeps its own stack,
// since a chain may be millions deep.
func (w *World) cascade(e entity.Entity) {
	w.doomed = append(w.doomed[:0], e)
	for n := 1; n > 0; n = len(w.doomed) {
		e, w.doomed, w.listPeak = w.doomed[n-1], w.doomed[:n-1], max(w.listPeak, n)
		if !w.Alive(e) {
			continue
		}
		for _, r := range w.relations {
			for first := r.node(entity.Index(e)).first; first != 0; first = r.node(entity.Index(e)).first {
				switch {
				case r.many != nil:
					w.loseTarget(r, first)
				case r.typ.Flags&Cascade != 0:
					r.unpoint(first - 1)
					w.doomed = append(w.doomed, w.entities.At(first-1))
				default:
					w.Remove(w.entities.At(first-1), r.typ)
				}
			}
		}
		w.end(e, w.entities.Slot(e))
	}
}

// Related lists who points at an entity through one relation.
type Related struct {
	world *World
	index *relation
	lease *Lease
}

// Related returns the index of the relation t. A nil lease is the world's own.
func (w *World) Related(t *Type, lease *Lease) Related {
	if !t.Relates {
		panic(fmt.Sprintf("ecs: %s is not a relation; declare it //ecs:relation", t))
	}
	w.setup.Lock()
	defer w.setup.Unlock()
	return Related{w, w.stateOf(t).relation, cmp.Or(lease, &w.lease)}
}

func (r Related) check() {
	if r.world == nil {
		panic("ecs: a zero ecs.Related cannot be used; take it as a system's parameter, or make it with ecs.NewRelated")
	}
	r.lease.Check("an ecs.Related")
}

func (r Related) of(target entity.Entity) node {
	if Debug { // in other builds, Len must stay small enough to be inlined
		r.check()
	}
	if !r.world.Alive(target) {
		return node{}
	}
	return r.index.node(entity.Index(target))
}

// Len returns how many entities point at target.
func (r Related) Len(target entity.Entity) int { return int(r.of(target).sources) }

// Frame returns the one in which the holder runs.
func (r Related) Frame() uint64 { return r.lease.Frame }

// Points reports whether e has a target.
func (r Related) Points(e entity.Entity) bool { return r.of(e).target != 0 }

// Roots yields the entities that are pointed at and have no target.
func (r Related) Roots(yield func(entity.Entity) bool) {
	for i, n := range r.index.nodes {
		if n.sources > 0 && n.target == 0 && !yield(r.world.entities.At(uint32(i))) {
			return
		}
	}
}

// Sources is a place in the list of those that point at one entity.
type Sources struct {
	Related
	next    uint32
	version uint64
}

// Sources starts on those that point at target, in the order they began to.
func (r Related) Sources(target entity.Entity) Sources {
	r.check()
	return Sources{r, r.of(target).first, r.index.version}
}

// More reports whether there is another source. It and Next are apart so that each can be inlined.
func (s *Sources) More() bool {
	if s.version != s.index.version {
		s.index.panicChanged()
	}
	return s.next != 0
}

//go:noinline
func (r *relation) panicChanged() {
	panic(fmt.Sprintf("ecs: %s changed inside a loop over it; record the change in Commands, or collect the entities first", r.typ))
}

// Next returns the source that More has reported.
func (s *Sources) Next() entity.Entity {
	var index uint32
	index, s.next = s.index.source(s.next)
	return s.world.entities.At(index)
}
