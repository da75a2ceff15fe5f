package solve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A Footprint is what the rest of a program needs to know of an entry, to tell whether
// two ways to memory lead to the same: the references that it leaves behind, and the
// places that it touches.
type Footprint struct {
	Links    []Link
	Accesses []Access // one for each place and way; for set-up code, only what loggers write
	Logs     bool     // it prints through a logger
	// LogsBare has the libraries whose loggers it prints through, of those that leave locking to their writers.
	LogsBare   []library.BareLogger
	BareWrites []BareWrite
	Reached    map[ir.Name]bool
	// Resliced has the memory, from before the entry, of which or in which a slice may be given
	// another length. Appended has the rest of what is appended to.
	Resliced, Appended []Place
}

// A Link is a reference that outlasts the entry. Place holds it, and it points to Kept.
// Either may be Local: memory that the entry made, and that a root now leads to.
type Link struct {
	Effect
	// Copy says that Place holds a copy of the value at Kept, with whatever references that has.
	Copy bool
	// Queued says that Place is in a value given to Spawn, Set or Send. It is then a
	// Region with no name but that of its type, or with none at all if that is not known.
	Queued bool
	Hint   ir.Hint // of the store; Remainder if the reference is that of a slice
	Size   ir.Hint // Full or Empty, if Kept is Local and stays so
	Blank  bool    // the reference is a slice with no elements
	// Repeated says that the store may put the same Local memory in several places.
	Repeated bool
	// Common says that many instances of Place may lead to the one Kept.
	Common bool
	// Replaced lists, parted by spaces, the trails from the root of Place to the references that
	// a Copy does not leave behind, as they are assigned anew.
	Replaced string
	Store    int // links with the same number are made by one store

	holder site // where Place was made, if it is Local
}

// TypeTrail selects, like a field, the value in an interface if its type, or that of a buffer's elements,
// has a name. The links of such a value are listed both with that step and without.
func TypeTrail(ident string) Trail { return Trail("(" + ident + ").") }

// An Access is a read or a write of memory that was there before the entry.
type Access struct {
	Effect
	AccessMode
}

// An AccessMode is how memory is touched.
type AccessMode struct {
	Writes    bool
	Appends   bool // it writes only if the slice has room
	Atomic    bool
	Guarded   bool // by a function that is trusted, or that takes a mutex
	Logger    bool // by a logger's writer or handler
	Locked    bool // by a trusted function, to its own variables, under a mutex
	InTrusted bool // by a trusted function
	Timing    bool // it shows who came first, though it is atomic or in a Once
	// Loop numbers from 1 the parallel loop that writes its parts there, or that reads
	// there outside its part. Such an access is listed with no Loop too.
	Loop int
}

// pointers returns the addresses that e touches.
func (e event) pointers() (all []ref) {
	if e.addr == nil {
		return nil
	}
	for _, p := range e.addr.refs {
		if p.at == "" { // a model reads through each parameter, though it be a struct
			p = p.pointer()
			p.off += e.path
			all = append(all, p)
		}
	}
	return all
}

func (f *frame) isAtomic() bool { return f.summary == nil && library.IsAtomic(f.name) }

// A tracer makes a footprint.
type tracer struct {
	*reporter
	serials  map[identity]int
	current  int // the number of the store in hand
	expanded map[*object]bool
	listed   map[listedAccess]bool
	loops    map[*frame]int
	resized  map[*object]bool
	holders  map[*object][]site // where what holds an object was made, or carried it round a loop
}

// An identity is a local object. One of a merged frame stands for memory that is
// surely not all the same, so each store of it is taken to have its own.
type identity struct {
	obj   *object
	store int
}

// maxRelinked is the number of links past which the contents of such an object are listed for no more stores.
const maxRelinked = 5000

func (t *tracer) identify(obj *object) identity {
	for f := obj.frame; f != nil; f = f.caller.frame {
		if f.merged {
			return identity{obj, t.current}
		}
	}
	return identity{obj: obj}
}

type listedAccess struct {
	Place
	AccessMode
	guards string
}

func (r *reporter) footprint() {
	t := tracer{reporter: r, serials: map[identity]int{}, expanded: map[*object]bool{}, listed: map[listedAccess]bool{}, loops: map[*frame]int{}}
	*r.Footprint = Footprint{Logs: r.Footprint.Logs, LogsBare: r.Footprint.LogsBare, Reached: r.reached}
	// It has the bound to itself. If it reaches that, links are missing, and the attempt has failed.
	defer func(before int) { r.work = max(r.work, before) }(r.work)
	r.work = 0
	t.findHolders()
	t.findResized()
	if r.SetUp {
		r.events = slices.DeleteFunc(r.events, func(e event) bool { return e.frame.subject.Pkg != r.Home })
	}
	t.listBareWrites()
	for i, e := range r.events {
		if e.value != nil {
			t.current = i + 1
			t.store(e)
		}
	}
	for _, e := range r.events {
		if e.kind == ir.Write || e.kind == ir.AtomicWrite {
			t.touch(e, AccessMode{Writes: true, Appends: e.op.Hint == ir.Append, Atomic: e.kind == ir.AtomicWrite})
		}
	}
	for _, e := range r.reads {
		// The runtime copies what it is given, and follows none of its references.
		if e.op.Dst != 0 || e.frame.summary != nil || !library.IsRuntime(e.frame.name.Pkg) || strings.HasPrefix(e.frame.name.Ident, "Buffer") {
			t.touch(e, AccessMode{Atomic: e.readsAtomically()})
		}
	}
}

// place is placeOf, but gives local objects an identity.
func (t *tracer) place(p ref) Place {
	if p.obj.root != nil {
		return placeOf(p)
	}
	return Place{Serial: t.serials[t.identify(p.obj)], Trail: Trail(p.off)}
}

func (t *tracer) touch(e event, how AccessMode) {
	how.InTrusted, how.Timing = e.frame.trusted, e.frame.showsTiming()
	for f := e.frame; f != nil; f = f.caller.frame {
		how.Logger = how.Logger || t.Lenient && library.SetsUpLogger(f.name)
		how.Guarded = how.Guarded || f.trusted || f.locks
	}
	if t.SetUp && !how.Logger {
		return
	}
	for _, p := range e.pointers() {
		place := t.place(p)
		if place.Origin == Local && (place.Serial == 0 || !how.Logger) {
			continue
		}
		if place.Origin == Trusted && e.frame.trusted && !how.Logger && !how.Atomic {
			if e.frame.locksNearby() {
				t.list(e, p, AccessMode{Writes: how.Writes, Guarded: true, Locked: true, InTrusted: true})
			}
			continue
		}
		t.list(e, p, how)
		for loop := e.frame.loop; loop != nil && !p.swapped && !how.Atomic; loop = loop.loop {
			if how.Writes == p.owner.of(loop) {
				if t.loops[loop] == 0 {
					t.loops[loop] = len(t.loops) + 1
				}
				t.list(e, p, AccessMode{Writes: how.Writes, Loop: t.loops[loop]})
			}
		}
	}
}

func (t *tracer) list(e event, p ref, how AccessMode) {
	place, guards := t.place(p), t.guards(e.site, p)
	how.Timing = how.Timing || how.Writes && t.dependsOnRow(guards)
	if key := (listedAccess{place, how, spellGuards(guards)}); !t.listed[key] {
		t.listed[key] = true
		t.Footprint.Accesses = append(t.Footprint.Accesses, Access{Effect{Place: place, Guards: guards, site: e.site}, how})
	}
}

// store lists the links that a store makes.
func (t *tracer) store(e event) {
	link := Link{Effect: Effect{Kind: ir.Keep, site: e.site}, Hint: e.op.Hint, Store: t.current}
	if e.frame.summary == nil && e.path == library.QueueField && library.IsRuntime(e.frame.name.Pkg) {
		link.Queued = true
		for _, r := range e.value.refs {
			box := r.pointer().obj
			switch {
			case box.boxed != nil:
				t.link(link, regionOf("", box.boxed), box.content.refs)
			case box.prefilled:
				t.link(link, Place{Origin: Region}, []ref{{obj: box, lazy: true}})
			}
		}
		return
	}
	for _, p := range e.pointers() {
		if p.obj.root != nil {
			holder, replaced := placeOf(p), []string(nil)
			for _, field := range e.op.Replaced {
				replaced = append(replaced, string(holder.Trail)+field)
			}
			link.Replaced = strings.Join(replaced, " ")
			t.link(link, holder, slices.DeleteFunc(slices.Clone(e.value.refs), func(r ref) bool {
				return slices.ContainsFunc(e.op.Replaced, func(field ir.Path) bool { return strings.HasPrefix(r.at, field) })
			}))
		}
	}
}

// linkWork is the work that a link counts as, so that the bound on work bounds memory too.
const linkWork = 10

// link lists the references of a value that is put at holder, and those of the local
// memory that they are the first to lead to.
func (t *tracer) link(store Link, holder Place, refs []ref) {
	for _, r := range refs {
		t.work += linkWork
		if t.exhausted() {
			return
		}
		if r.blank == ir.Nil {
			continue
		}
		first := r.obj.root == nil && t.serials[t.identify(r.obj)] == 0
		if first {
			t.serials[t.identify(r.obj)] = len(t.serials) + 1
		}
		l := store
		l.Place, l.Kept, l.Copy = holder, t.place(r), r.lazy
		l.Place.Trail += Trail(r.at)
		l.Size, l.Blank = t.size(r), r.blank == ir.NoElements && (r.obj.root != nil || !t.resized[r.obj])
		if r.loose && r.obj.root != nil { // assumed code may have shortened it
			t.Footprint.Resliced = append(t.Footprint.Resliced, l.Kept)
		}
		l.Repeated = r.obj.alloc != nil && t.repeats(store.site, r.obj)
		l.Common = t.isCommon(cmp.Or(store.holder, store.site), r)
		if r.swapped && t.SetUp {
			l.Hint = ir.Remainder
		}
		t.Footprint.Links = append(t.Footprint.Links, l)
		if first && (!t.expanded[r.obj] || len(t.Footprint.Links) < maxRelinked) {
			t.expanded[r.obj] = true
			inner, at := Link{Effect: store.Effect, Store: store.Store}, t.place(ref{obj: r.obj})
			if r.obj.alloc != nil {
				inner.holder = site{r.obj.frame, r.obj.alloc}
			}
			t.link(inner, at, r.obj.content.refs)
			if boxed := r.obj.boxed; boxed != nil && boxed.Kind == ir.NamedType {
				of := regionOf("", boxed)
				at.Trail = TypeTrail(cmp.Or(of.Of.Ident, of.Name.Ident))
				t.link(inner, at, r.obj.content.refs)
			}
		}
	}
}

func (t *tracer) findHolders() {
	t.holders = map[*object][]site{}
	hold := func(at site, refs []ref) {
		for _, r := range refs {
			if r.obj.alloc != nil {
				t.holders[r.obj] = append(t.holders[r.obj], at)
			}
		}
	}
	for _, obj := range t.objects {
		hold(site{obj.frame, obj.alloc}, obj.content.refs)
	}
	for _, e := range t.carries {
		hold(e.site, e.value.refs)
	}
}

// repeats reports whether a store may run twice with one instance of obj. It may not
// if each loop around it also makes obj anew, and all that obj passes through.
func (t *tracer) repeats(store site, obj *object) bool {
	around := store.loops()
	outlasts := func(made site) bool {
		renewed := made.loops()
		return slices.ContainsFunc(around, func(l loop) bool { return !slices.Contains(renewed, l) })
	}
	return len(around) > 0 && (outlasts(site{obj.frame, obj.alloc}) || slices.ContainsFunc(t.holders[obj], outlasts))
}

// A loop is one in a frame's source, or a model's calls of a callback.
type loop struct {
	frame *frame
	head  int32
}

const callbackLoop = -1

// loops returns those that repeat a site, in its function and on the way to that.
func (at site) loops() (all []loop) {
	for ; at.frame != nil; at = at.frame.caller {
		for _, head := range at.op.Loops {
			all = append(all, loop{at.frame, head})
		}
		if at.frame.summary == nil && (at.op.Code == ir.OpCallValue || at.op.Code == ir.OpParallel) {
			all = append(all, loop{at.frame, callbackLoop})
		}
	}
	return all
}
