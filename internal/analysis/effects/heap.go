package effects

import (
	"slices"
	"strings"
)

// An object stands for memory: all that one allocation makes in one frame, or
// a piece of a region.
type object struct {
	content node   // what the traced code has stored in it
	frame   *frame // the one that allocated it, if any
	param   int    // counts from 1 the entry function's parameter that it holds

	// Memory that was there before the entry.
	root   *root
	filled bool    // it starts with references, to objects that child makes on demand
	parent *object // the object that refers to it, or nil for the root's own bytes
	via    path    // where in parent
	depth  int

	closure  *closure // set for the captured variables of a func
	boxed    *typ     // set for the value in an interface
	boxedKey string
}

// A root is a region or a package variable, with everything behind it.
type root struct {
	place    Place
	coarse   bool // one object stands for all that fields of one name refer to
	children map[childKey]*object
}

type childKey struct {
	parent *object
	via    path
}

type closure struct {
	name     Name
	fn       *function // set for a literal in a model
	typeArgs []*typ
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
func (o *object) child(via path) *object {
	key, named := childKey{o, via}, via != "" && via != keyPath && via != valPath
	if o.root.coarse && named && o.parent != nil {
		key.parent = nil
	}
	if c := o.root.children[key]; c != nil {
		return c
	}
	c := &object{root: o.root, filled: true, parent: o, via: via, depth: o.depth + 1}
	if o.depth >= maxDepth || o.depth > 0 && len(o.root.children) >= maxChildren {
		c = o
	}
	if named {
		for a := o; a.parent != nil; a = a.parent {
			if a.via == via { // a recursive type
				c = a
			}
		}
	}
	o.root.children[key] = c
	return c
}

// A ref is a reference that a value, or an object, may hold at one place.
//
// If lazy is not set, the reference at at points to offset off of obj. If it is,
// the part at at is a copy of what obj first held at off, whatever that was: so
// a region is unfolded only as far as the code goes, with no need for its type.
type ref struct {
	at      path
	obj     *object
	off     path
	lazy    bool
	swapped bool   // it has been through a, b = b, a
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
func (r ref) selected(from path) (ref, bool) {
	if rest, ok := strings.CutPrefix(r.at, from); ok {
		r.at = rest
		return r, true
	}
	if rest, ok := strings.CutPrefix(from, r.at); ok && r.lazy {
		r.at, r.off = "", r.off+rest
		return r, true
	}
	return r, false
}

func overlap(a, b path) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

// A node is a growing set of refs, with the rules that each must be put through.
type node struct {
	refs     []ref
	index    map[ref]struct{} // made once a search of refs would be slow
	done     int              // how many refs the watchers have seen
	watchers []func(ref)
}

// add puts r in n, which is nil for a value that can hold no reference.
func (t *tracer) add(n *node, r ref) {
	if t.work++; n == nil {
		return
	}
	if len(r.at)+len(r.off) > 2*maxFields && max(strings.Count(r.at, "."), strings.Count(r.off, ".")) > maxFields {
		t.work = t.maxWork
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
		t.work += 4 // so that the bound on work bounds memory too
	} else if slices.Contains(n.refs, r) {
		return
	}
	if n.refs = append(n.refs, r); len(n.refs) == n.done+1 {
		t.changed = append(t.changed, n)
	}
}

// watch calls f for each ref that n has or comes to have.
func (t *tracer) watch(n *node, f func(ref)) {
	if n == nil || t.work >= t.maxWork {
		return
	}
	n.watchers = append(n.watchers, f)
	for _, r := range n.refs[:n.done] {
		t.work++
		f(r)
	}
}

// spread shows the new refs of n to its watchers.
func (t *tracer) spread(n *node) {
	for n.done < len(n.refs) && t.work < t.maxWork {
		r := n.refs[n.done]
		n.done++
		for _, f := range n.watchers {
			t.work++
			f(r)
		}
	}
}

// A transfer says which part of a value goes where.
type transfer struct {
	from, to path
	plain    bool // the part holds no reference, so a lazy copy of it holds nothing
	pointer  bool // the part is one reference, with no parts of its own
	swapped  bool
}

// flow makes dst.to hold what src.from does.
func (t *tracer) flow(dst, src *node, how transfer) {
	if dst == nil {
		return
	}
	t.watch(src, func(r ref) {
		if r, ok := r.selected(how.from); ok {
			t.put(dst, r, how)
		}
	})
}

// put adds r, which has been selected, to dst.
func (t *tracer) put(dst *node, r ref, how transfer) {
	if how.plain && r.lazy || how.pointer && r.at != "" {
		return
	}
	if how.pointer {
		r = r.pointer()
	}
	r.at, r.swapped = how.to+r.at, r.swapped || how.swapped
	t.add(dst, r)
}

// loadFrom makes dst.to hold what (*p).from does.
func (t *tracer) loadFrom(dst *node, p ref, how transfer) {
	p = p.pointer()
	how.from = p.off + how.from
	if p.obj.filled {
		t.put(dst, ref{obj: p.obj, off: how.from, lazy: true, swapped: p.swapped}, how)
	}
	t.flow(dst, &p.obj.content, how)
}

// loaded returns a node for (*addr).from, and records the read.
func (t *tracer) loaded(at site, addr *node, from path) *node {
	dst := new(node)
	t.read(at, addr, from)
	t.watch(addr, func(p ref) { t.loadFrom(dst, p, transfer{from: from}) })
	return dst
}

// field returns a node for src.from.
func (t *tracer) field(src *node, from path) *node {
	dst := new(node)
	t.flow(dst, src, transfer{from: from})
	return dst
}

// address makes dst hold &(*addr).to.
func (t *tracer) address(dst, addr *node, to path) {
	t.watch(addr, func(p ref) {
		p = p.pointer()
		p.off += to
		t.add(dst, p)
	})
}

// rootAt returns the own bytes of a root.
func (t *tracer) rootAt(place Place, filled bool) *object {
	o := t.roots[place]
	if o == nil {
		o = &object{root: &root{place: place, coarse: t.coarse, children: map[childKey]*object{}}, filled: filled}
		t.roots[place] = o
	}
	return o
}

// box returns an interface that holds a value of type dynamic.
func box(dynamic *typ, maker *frame) *object {
	return &object{frame: maker, boxed: dynamic, boxedKey: dynamic.key()}
}
