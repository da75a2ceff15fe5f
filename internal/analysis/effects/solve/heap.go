package solve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// An object stands for memory: all that one allocation makes in one frame, or
// a piece of a region.
type object struct {
	content node   // what the code has stored in it
	frame   *frame // the one that allocated it, if any
	alloc   *ir.Op // the OpAlloc that did, if any
	param   int    // counts from 1 the subject's parameter that it holds

	// Memory that was there before the entry.
	root      *root
	prefilled bool    // it starts with references, to objects that child makes on demand
	parent    *object // the object that refers to it, or nil for the root's own bytes
	via       ir.Path // where in parent
	depth     int
	merged    bool // it stands for some of what is behind it too

	closure  *closure // set for the captured variables of a func
	boxed    *ir.Type // set for the value in an interface
	boxedKey string
	methods  []ir.Name    // those of that interface
	assumed  *assumedCall // set for all that assumed code makes
}

// A root is a region or a package variable, with everything behind it.
type root struct {
	place    Place
	coarse   bool // one object stands for all that fields of one name refer to
	children map[childKey]*object
	// extraDepth is for a root with a mutex, where it matters that a container's values are not taken for its links.
	extraDepth int
}

type childKey struct {
	parent *object
	via    ir.Path
}

type closure struct {
	name     ir.Name
	fn       *ir.Func // set for a literal in a model
	typeArgs []*ir.Type
	called   bool
}

// Bounds on how far a root is unfolded. Past them an object stands for all
// that is behind it too.
const (
	maxDepth    = 5
	maxChildren = 100
)

// maxFields bounds a path. Types do, but for values that shared frames mix up.
const maxFields = 12

// child returns the object that the reference at via first pointed to.
func (o *object) child(via ir.Path) *object {
	key, named := childKey{o, via}, via != "" && via != ir.MapKey && via != ir.MapValue
	if o.root.coarse && named && o.parent != nil {
		key.parent = nil
	}
	if c := o.root.children[key]; c != nil {
		return c
	}
	c := &object{root: o.root, prefilled: true, parent: o, via: via, depth: o.depth + 1}
	if o.depth >= maxDepth+o.root.extraDepth || o.depth > 0 && len(o.root.children) >= maxChildren {
		c = o
	}
	if named {
		for a := o; a.parent != nil; a = a.parent {
			if a.via == via { // a recursive type
				c = a
			}
		}
	}
	c.merged = c.merged || c.parent != o || c.via != via
	o.root.children[key] = c
	return c
}

// A ref is a reference that a value, or an object, may hold at one place.
//
// If lazy is not set, the reference at at points to offset off of obj. If it is,
// the part at at is a copy of what obj first held at off, whatever that was: so
// a region is unfolded only as far as the code goes, with no need for its type.
type ref struct {
	at      ir.Path
	obj     *object
	off     ir.Path
	lazy    bool
	loose   bool    // it may be anywhere in the part at at, and point anywhere from off on
	swapped bool    // it has been through a, b = b, a; or in set-up code, it is the remainder of a slice
	blank   ir.Hint // it is known to be [ir.Nil], or to have [ir.NoElements]
	stamp   stamp
	apart   *frame // a parallel loop that checks, as it runs, that this is no part of its slice
	owner   *part  // it points into a part of a parallel loop's slice
}

// A part marks the references that a parallel loop gives to its body.
type part struct {
	loop  *frame
	outer *part
}

func (p *part) of(loop *frame) bool {
	return p != nil && (p.loop == loop || p.outer.of(loop))
}

// pointer returns r as a plain reference.
func (r ref) pointer() ref {
	if r.lazy {
		r.obj, r.off, r.lazy = r.obj.child(r.off), "", false
	}
	r.at = ""
	return r
}

// selected returns what r adds to the part at from of the value that holds it.
func (r ref) selected(from ir.Path) (ref, bool) {
	if rest, ok := strings.CutPrefix(r.at, from); ok {
		r.at = rest
		return r, true
	}
	if r.loose && strings.HasPrefix(from, r.at) {
		r.at = ""
		return r, true
	}
	if rest, ok := strings.CutPrefix(from, r.at); ok && r.lazy {
		r.at, r.off = "", r.off+rest
		return r, true
	}
	return r, false
}

// A node is a growing set of refs, with the rules that each must be put through.
type node struct {
	refs     []ref
	index    map[ref]struct{} // made once a search of refs would be slow
	done     int              // how many refs the watchers have seen
	watchers []func(ref)
	stamp    stamp // what it gives its refs, if anything
}

// add puts r in n, which is nil for a value that can hold no reference.
func (s *solver) add(n *node, r ref) {
	s.work++
	if n == nil {
		return
	}
	r.stamp = cmp.Or(n.stamp, r.stamp)
	if len(r.at)+len(r.off) > 2*maxFields && max(strings.Count(r.at, "."), strings.Count(r.off, ".")) > maxFields {
		s.work = s.maxWork
		return
	}
	if n.index == nil && len(n.refs) >= 8 {
		n.index = map[ref]struct{}{}
		for _, old := range n.refs {
			n.index[old] = struct{}{}
		}
	}
	if n.index != nil {
		if _, ok := n.index[r]; ok {
			return
		}
		n.index[r] = struct{}{}
		s.work += 4 // so that the bound on work bounds memory too
	} else if slices.Contains(n.refs, r) {
		return
	}
	n.refs = append(n.refs, r)
	if len(n.refs) == n.done+1 {
		s.changed = append(s.changed, n)
	}
}

// watch calls f for each ref that n has or comes to have.
func (s *solver) watch(n *node, f func(ref)) {
	if n == nil || s.exhausted() {
		return
	}
	n.watchers = append(n.watchers, f)
	for _, r := range n.refs[:n.done] {
		s.work++
		f(r)
	}
}

// spread shows the new refs of n to its watchers.
func (s *solver) spread(n *node) {
	for n.done < len(n.refs) && !s.exhausted() {
		r := n.refs[n.done]
		n.done++
		for _, f := range n.watchers {
			s.work++
			f(r)
		}
	}
}

// A transfer says which part of a value goes where.
type transfer struct {
	from, to ir.Path
	shape    ir.Shape
	swapped  bool
	stored   bool  // by an assignment
	stamp    stamp // of the pointer that the value is loaded or stored through
	blank    ir.Hint
}

// flow makes dst.to hold what src.from does.
func (s *solver) flow(dst, src *node, how transfer) {
	if dst == nil {
		return
	}
	s.watch(src, func(r ref) {
		if r, ok := r.selected(how.from); ok {
			s.put(dst, r, how)
		}
	})
}

// put adds r, which has been selected, to dst.
func (s *solver) put(dst *node, r ref, how transfer) {
	if how.shape == ir.NoReference && (r.lazy || r.loose) || how.shape == ir.OneReference && r.at != "" {
		return
	}
	if how.shape == ir.OneReference {
		r = r.pointer()
	}
	r.at, r.swapped = how.to+r.at, r.swapped || how.swapped
	r.blank = cmp.Or(r.blank, how.blank)
	r.stamp = s.restamp(r.stamp, how)
	s.add(dst, r)
}

// loadFrom makes dst.to hold what (*p).from does.
func (s *solver) loadFrom(dst *node, p ref, how transfer) {
	p = p.pointer()
	if p.loose && p.obj.assumed == nil {
		return // it came with the object that holds all there is to find
	}
	how.from, how.stamp = p.off+how.from, p.stamp
	if p.obj.prefilled {
		s.put(dst, ref{obj: p.obj, off: how.from, lazy: true, swapped: p.swapped}, how)
	}
	s.flow(dst, &p.obj.content, how)
}

// loaded returns a node for (*addr).from, and records the read.
func (s *solver) loaded(at site, addr *node, from ir.Path) *node {
	dst := new(node)
	s.read(at, addr, from)
	s.watch(addr, func(p ref) { s.loadFrom(dst, p, transfer{from: from}) })
	return dst
}

// field returns a node for src.from.
func (s *solver) field(src *node, from ir.Path) *node {
	dst := new(node)
	s.flow(dst, src, transfer{from: from})
	return dst
}

// address makes dst hold &(*addr).to.
func (s *solver) address(dst, addr *node, to ir.Path) {
	s.watch(addr, func(p ref) {
		p = p.pointer()
		if !p.loose {
			p.off += to
		}
		s.add(dst, p)
	})
}

// nodeOf returns a new node that holds r.
func (s *solver) nodeOf(r ref) *node {
	n := new(node)
	s.add(n, r)
	return n
}

// rootAt returns the own bytes of a root.
func (s *solver) rootAt(place Place, prefilled bool) *object {
	o := s.roots[place]
	if o == nil {
		o = &object{root: &root{place: place, coarse: s.coarse, children: map[childKey]*object{}}, prefilled: prefilled}
		s.roots[place] = o
	}
	return o
}

// box returns an interface that holds a value of type dynamic.
func box(dynamic *ir.Type, maker *frame) *object {
	return &object{frame: maker, boxed: dynamic, boxedKey: dynamic.String()}
}
