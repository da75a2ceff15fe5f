package effects

import (
	"fmt"
	"strings"
)

// A Library is the code that a trace can see.
type Library struct {
	// Summary returns a package's summary, or nil if it has none.
	Summary func(path string) *Summary
	// Model returns a model to use in place of a function's summary. It may be
	// nil. The standard library's models need not be given.
	Model func(Name) (Model, bool)
}

// A Query says what to trace.
type Query struct {
	// Entry calls the functions of interest, with regions for their arguments.
	Entry Model
	// Home is the package whose types a printer is taken to meet in an interface
	// that the trace cannot see into.
	Home string
	// Lenient makes code that cannot be seen do nothing but call its callbacks.
	Lenient bool
	// Aliased, if set, reports whether two regions may be the same memory. It
	// matters to parallel loops only.
	Aliased func(a, b Place) bool
	// Distant, if set, names packages whose functions count as unseen unless they
	// are handed a pointer to a region's own bytes.
	Distant func(path string) bool
}

// An effort bounds one attempt at a trace. Past its bounds calls share frames,
// which can only add effects; past maxWork the attempt is given up.
type effort struct {
	maxWork      int // steps, of which a few million take a second
	maxRecursion int // frames of one function on the way to a call
	maxCopies    int // frames of one function below one anchor
	maxFrames    int
	coarse       bool // see root
}

// efforts lists the attempts, the most exact first.
var efforts = []effort{
	{maxWork: 500_000, maxRecursion: 3, maxCopies: 24, maxFrames: 3000},
	{maxWork: 1_500_000, maxRecursion: 1, maxCopies: 4, maxFrames: 1500, coarse: true},
	{maxWork: 5_000_000, maxRecursion: 1, maxFrames: 50, coarse: true},
}

// A tracer solves the constraints that the summaries of an entry's callees make.
type tracer struct {
	Library
	Query
	effort
	work     int
	changed  []*node
	pending  []*frame
	frames   int
	shared   map[frameKey]*frame
	copies   map[frameKey]int
	roots    map[Place]*object
	inFlight object // from panic to recover
	product  object
	events   []event
	reads    []event // those in the bodies of parallel loops
}

// A site is an operation in a frame.
type site struct {
	frame *frame
	op    *op
}

// An event is an effect whose places are known only once the trace is complete.
type event struct {
	site
	kind  Kind
	text  string
	addr  *node
	path  path
	deep  bool  // it touches all that addr reaches
	value *node // what is stored
}

// Trace returns the effects of a query's entry, some perhaps more than once.
// If it cannot finish, one of them is [Incomplete].
func Trace(lib Library, q Query) (effects []Effect) {
	defer func() {
		if r := recover(); r != nil {
			effects = []Effect{{Kind: Incomplete, Text: fmt.Sprintf("the analyzer failed on it (%v)", r)}}
		}
	}()
	entry, err := q.Entry.compile()
	if err != nil {
		panic(err)
	}
	for i, e := range efforts {
		t := &tracer{Library: lib, Query: q, effort: e, shared: map[frameKey]*frame{}, copies: map[frameKey]int{}, roots: map[Place]*object{}}
		solved := t.solve(entry)
		if !solved && i < len(efforts)-1 {
			continue
		}
		t.work = 0
		if effects = t.report(); solved && t.work < t.maxWork {
			return effects
		}
	}
	return append(effects, Effect{Kind: Incomplete, Text: "it reaches more code and data than the analyzer can follow"})
}

// solve reports whether it came to an end.
func (t *tracer) solve(entry *function) bool {
	t.start(&frame{fn: entry})
	for t.work < t.maxWork && len(t.pending)+len(t.changed) > 0 {
		// Oldest first, so that the frames nearest the entry are the last to be shared.
		if len(t.changed) > 0 {
			n := t.changed[0]
			t.changed = t.changed[1:]
			t.spread(n)
			continue
		}
		f := t.pending[0]
		t.pending = t.pending[1:]
		for i := range f.fn.Ops {
			t.work++
			t.apply(site{f, &f.fn.Ops[i]})
		}
	}
	return t.work < t.maxWork
}

func (t *tracer) start(f *frame) {
	f.nodes = make([]node, f.fn.Regs)
	t.frames++
	t.work += len(f.nodes)
	t.pending = append(t.pending, f)
}

func (t *tracer) apply(at site) {
	f, o := at.frame, at.op
	dst, src, addr := f.node(o.Dst), f.node(o.Src), f.node(o.Addr)
	how := transfer{from: o.From, to: o.To, plain: o.Plain, pointer: o.Pointer, swapped: o.Swap}
	switch o.Code {
	case opMove:
		t.flow(dst, src, how)
		if o.Text != "" && f.top() {
			t.events = append(t.events, event{site: at, kind: Keep, addr: t.pointerTo(t.rootAt(Place{Origin: Result}, false)), value: src})
		}
	case opLoad:
		t.read(at, addr, o.From)
		if dst != nil {
			t.watch(addr, func(p ref) {
				if p.obj.boxed == nil { // a model cannot always tell a pointer from an interface
					t.loadFrom(dst, p, how)
				}
			})
		}
	case opStore:
		t.store(at, addr, src, how)
	case opAddr:
		t.address(dst, src, o.To)
	case opAlloc:
		obj := &object{frame: f}
		if f.top() {
			obj.param = o.Param
		}
		t.add(dst, ref{obj: obj})
	case opInside:
		t.inside(at)
	case opGlobal:
		place := Place{Origin: Global, Name: o.Name}
		if f.trusted {
			place.Origin = Trusted
		}
		t.add(dst, ref{obj: t.rootAt(place, true)})
	case opRegion:
		t.add(dst, ref{obj: t.rootAt(f.region(o), !o.Quiet)})
	case opGo:
		for _, arg := range f.all(o.Args) {
			t.events = append(t.events, event{site: at, kind: Keep, addr: t.pointerTo(t.rootAt(Place{Origin: Goroutine}, false)), value: arg})
		}
	case opPanics:
		t.add(dst, ref{obj: &t.inFlight})
	case opProduct:
		t.add(dst, ref{obj: &t.product})
	case opClosure:
		t.makeClosure(at)
	case opBox:
		t.makeBox(dst, src, o.Types[0].with(f.typeArgs), f)
	case opAssert:
		want := &typ{Kind: hiddenType}
		if len(o.Types) > 0 {
			want = o.Types[0].with(f.typeArgs)
		}
		t.assert(dst, src, want)
	case opAssertInto:
		t.assertInto(at)
	case opHaving:
		t.watch(src, func(r ref) {
			if r = r.pointer(); r.obj.boxed == nil || t.mayHave(r.obj.boxed, o.Name) {
				t.add(dst, r)
			}
		})
	case opNarrow:
		t.narrow(at)
	case opPart:
		t.part(at)
	case opApart:
		t.watch(src, func(r ref) {
			r.apart = f
			t.add(dst, r)
		})
	case opCall:
		t.newCall(at).static(o.Name, allWith(o.Types, f.typeArgs))
	case opCallValue:
		t.newCall(at).value(src)
	case opInvoke:
		t.newCall(at).invoke(src, o.Name)
	case opFormat:
		t.newPrinter(at).any(src)
	case opNote:
		t.note(at, o.Kind, o.Text, f.all(o.Args))
	default:
		t.note(at, Unknown, "runs code with a summary that the analyzer cannot read", nil)
	}
}

func (t *tracer) pointerTo(o *object) *node {
	n := new(node)
	t.add(n, ref{obj: o})
	return n
}

func (t *tracer) read(at site, addr *node, from path) {
	if at.frame.loop != nil && addr != nil {
		t.reads = append(t.reads, event{site: at, text: "reads it", addr: addr, path: from})
	}
}

func (t *tracer) store(at site, addr, src *node, how transfer) {
	if !at.op.Quiet {
		t.events = append(t.events, event{site: at, kind: at.op.Kind, addr: addr, path: how.to, value: src})
	}
	if src != nil {
		t.watch(addr, func(p ref) {
			p, how := p.pointer(), how
			how.to = p.off + how.to
			t.flow(&p.obj.content, src, how)
		})
	}
}

func (t *tracer) note(at site, kind Kind, text string, args []*node) {
	switch {
	case kind == Use || kind == AtomicWrite:
		for _, arg := range args {
			t.events = append(t.events, event{site: at, kind: kind, addr: arg})
		}
	case kind == MapOrder && at.frame.summary == nil && sorts(at.frame.caller.frame.name):
	case kind == Fusion && len(args) > 0:
		for _, arg := range args {
			t.watch(arg, func(ref) { t.note(at, kind, text, nil) })
		}
	case !at.frame.trusted:
		t.events = append(t.events, event{site: at, kind: kind, text: text})
	case (kind == Unknown || kind == Untold) && !t.Lenient:
		for _, arg := range args {
			t.events = append(t.events, event{site: at, kind: Write, text: text + ", and so is taken to write what it is given", addr: arg, deep: true})
		}
	}
}

// sorts reports whether a function puts what an iterator yields in order.
func sorts(name Name) bool { return name.Pkg == "slices" && strings.HasPrefix(name.Ident, "Sorted") }

// inside makes new memory that counts as part of the place that Src points to.
func (t *tracer) inside(at site) {
	dst := at.frame.node(at.op.Dst)
	t.add(dst, ref{obj: &object{frame: at.frame}})
	made := map[*root]bool{nil: true}
	t.watch(at.frame.node(at.op.Src), func(r ref) {
		if o := r.pointer().obj; !made[o.root] {
			made[o.root] = true
			t.add(dst, ref{obj: &object{frame: at.frame, root: o.root, parent: o.parent, via: o.via}})
		}
	})
}

func (t *tracer) makeClosure(at site) {
	f, o := at.frame, at.op
	c := &closure{name: o.Name, typeArgs: f.typeArgs}
	if f.summary == nil {
		c.name, c.fn = f.name, f.fn.literals[o.Param]
	} else if len(o.Types) > 0 || o.Name.Declared() == o.Name {
		c.typeArgs = allWith(o.Types, f.typeArgs)
	}
	obj := &object{frame: f, closure: c}
	for i, captured := range o.Args {
		t.flow(&obj.content, f.node(captured), transfer{to: capturePath(i)})
	}
	t.add(f.node(o.Dst), ref{obj: obj})
}

func (t *tracer) makeBox(dst, src *node, dynamic *typ, maker *frame) {
	if dynamic.Kind == interfaceType { // a type parameter's value that is one already
		t.flow(dst, src, transfer{})
		return
	}
	obj := box(dynamic, maker)
	t.flow(&obj.content, src, transfer{})
	t.add(dst, ref{obj: obj})
}

func (t *tracer) assertInto(at site) {
	t.watch(at.frame.node(at.op.Addr), func(r ref) {
		want := &typ{Kind: paramType}
		if r = r.pointer(); r.obj.boxed != nil && r.obj.boxed.Kind == pointerType {
			want = r.obj.boxed.Args[0]
		}
		addr, value := new(node), new(node)
		t.loadFrom(addr, r, transfer{})
		t.assert(value, at.frame.node(at.op.Src), want)
		t.store(at, addr, value, transfer{})
	})
}

func (t *tracer) assert(dst, src *node, want *typ) {
	if want.Kind == interfaceType || want.Kind == paramType {
		t.flow(dst, src, transfer{})
	}
	if want.Kind == interfaceType {
		return
	}
	key, vague := want.key(), want.vague()
	t.watch(src, func(r ref) {
		if r = r.pointer(); r.obj.boxed == nil || vague || r.obj.boxedKey == key || r.obj.boxed.vague() {
			t.loadFrom(dst, r, transfer{})
		}
	})
}

// narrow replaces each func or interface that was in a region before the entry
// by its possible targets, which keep their data where it was.
func (t *tracer) narrow(at site) {
	f, o := at.frame, at.op
	var targets []*object
	for _, name := range o.Funcs {
		targets = append(targets, &object{frame: f, closure: &closure{name: name}})
	}
	for _, dynamic := range o.Types {
		targets = append(targets, box(dynamic, f))
	}
	dst := f.node(o.Dst)
	t.watch(f.node(o.Src), func(r ref) {
		if !r.lazy {
			t.add(dst, r)
			return
		}
		for _, target := range targets {
			t.add(&target.content, ref{obj: r.pointer().obj, lazy: true})
			t.add(dst, ref{obj: target})
		}
	})
}

func (t *tracer) part(at site) {
	f := at.frame
	parts := map[*part]*part{}
	t.watch(f.node(at.op.Src), func(r ref) {
		if r = r.pointer(); !r.owner.of(f) {
			if parts[r.owner] == nil {
				parts[r.owner] = &part{f, r.owner}
			}
			r.owner = parts[r.owner]
		}
		t.add(f.node(at.op.Dst), r)
	})
}
