package solve

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A call joins one call site to each of its targets as they become known.
type call struct {
	*solver
	site
	args, results  []*node
	frames         map[frameKey]*frame
	receivers      map[receiverKey]*node
	funcs          []*object        // the targets that it has by its type
	embedded       map[string]*call // those that it leads to through embedded interfaces, which share this map
	through        *embedding       // the embedded interface, if it is such a one
	assumptions    map[ir.Name]*assumedCall
	reportedUnseen bool // it has been found to have a target that cannot be seen
	madeResults    bool // such a target has given it results
}

type receiverKey struct {
	dynamic string
	trusted bool
}

// A target is a function to call.
type target struct {
	closure
	receiver []*node // to go before the arguments
	self     *object
	trusted  bool
}

func (s *solver) newCall(at site) *call {
	return &call{solver: s, site: at, args: at.frame.all(at.op.Args), results: at.frame.all(at.op.Results)}
}

func (c *call) value(fn *node) {
	c.watch(fn, func(r ref) {
		switch obj := r.pointer().obj; {
		case obj.closure != nil:
			c.enterClosure(obj)
		case obj.assumed != nil:
			c.callReturned(obj)
		case obj.prefilled && !r.loose && !c.assumeThrough(obj, "") && !c.byContract(obj):
			c.unknownTarget(obj)
		}
	})
}

func (c *call) enterClosure(obj *object) {
	obj.closure.called = true
	// Trust covers the code that a trusted function chooses to call, not its callbacks.
	c.enter(target{closure: *obj.closure, self: obj, trusted: c.frame.trusted && obj.frame.trusted})
}

// enter joins the call to a target's summary or model.
func (c *call) enter(to target) {
	args := slices.Concat(to.receiver, c.args)
	if to.fn != nil {
		c.join(to, args, nil)
		return
	}
	c.noteVaryingCall(to.name)
	c.noteLogging(to.name)
	if c.assume(to.name, to.receiver) {
		return
	}
	c.frame.locks = c.frame.locks || library.Locks(to.name)
	if m, ok := c.model(to.name); ok {
		if m != library.Pure || c.frame.loop != nil { // in a loop its reads count
			to.fn = m.Compile()
			c.join(to, args, nil)
			return
		}
		for _, arg := range args {
			c.read(c.site, arg, "")
		}
		return
	}
	if c.frame.isLost() {
		return
	}
	if c.Lenient {
		c.writesDecoded(to.name, args)
	} else if !to.trusted {
		c.enterStandard(to.name.Pkg)
	}
	follow := func() {
		if c.opaque && c.frame.trusted && c.Foreign(to.name.Pkg) {
			return
		}
		summary := c.summary(to.name.Pkg)
		to.fn = summary.Func(to.name.Ident)
		if to.fn != nil {
			c.join(to, args, summary)
		}
	}
	if c.External != nil && c.External(to.name.Pkg) && c.frame.name.Pkg != to.name.Pkg {
		followed := false
		for _, arg := range args {
			c.watch(arg, func(r ref) {
				if !followed && !c.SetUp && !r.lazy && r.obj.ownBytes() {
					followed = true
					follow()
				}
			})
		}
	} else {
		follow()
		if to.fn != nil {
			return
		}
	}
	c.unseen(ir.UnknownCode, Phrase{"calls " + to.name.String(), ", which the analyzer cannot see into"}, args)
}

func (o *object) ownBytes() bool {
	return o.param > 0 || o.root != nil && o.parent == nil && o.root.place.Origin == Region
}

func (c *call) join(to target, args []*node, summary *ir.Package) {
	if len(to.fn.Ops) == 0 {
		c.edges = append(c.edges, edge{site: c.site})
		return
	}
	key := frameKey{fn: to.fn, name: to.name, typeKey: ir.TypeList(to.typeArgs), trusted: to.trusted || to.fn.Trusted}
	f, joined := c.frames[key]
	if !joined {
		f = c.frameFor(c.site, &frame{frameKey: key, summary: summary, typeArgs: to.typeArgs})
		if c.frames == nil {
			c.frames = map[frameKey]*frame{}
		}
		c.frames[key] = f
		c.edges = append(c.edges, edge{c.site, f})
		for i, r := range f.fn.Results[:min(len(f.fn.Results), len(c.results))] {
			c.flow(c.results[i], f.node(r), transfer{})
		}
		c.joinFloats(f, to.receiver)
	}
	for i, p := range f.fn.Params[:min(len(f.fn.Params), len(args))] {
		if !joined || i < len(to.receiver) {
			c.flow(f.node(p), args[i], transfer{})
		}
	}
	if to.self != nil {
		c.add(f.node(f.fn.Self), ref{obj: to.self})
	}
}

// unknownTarget handles a func or interface, found in obj, whose target is not known.
func (c *call) unknownTarget(obj *object) {
	const aside = ", whose target the analyzer cannot tell"
	switch {
	case obj.root != nil && obj.root.place.Origin == Outside:
		c.outsideResults() // the call that made it has been reported
	case c.callByType(obj):
	case c.frame.summary == nil:
		c.unseen(ir.UnknownTarget, Phrase{"calls a func or interface", aside}, c.args)
	default:
		c.unseen(ir.UnknownTarget, Phrase{"calls " + c.op.Expr, aside}, append(slices.Clip(c.args), c.nodeOf(ref{obj: obj})))
	}
}

// unseen handles a call, with the given arguments, of code that cannot be seen.
func (c *call) unseen(kind ir.Kind, what Phrase, args []*node) {
	if !c.reportedUnseen || c.frame.trusted {
		c.note(c.site, kind, what, args)
	}
	if c.reportedUnseen {
		return
	}
	c.reportedUnseen = true
	c.outsideResults()
	if !c.Lenient && !c.frame.trusted {
		return
	}
	callback := &call{solver: c.solver, site: c.site, reportedUnseen: true}
	for _, arg := range args {
		if c.SetUp {
			c.decodeInto(arg)
		}
		c.watch(arg, func(r ref) {
			if !r.lazy && r.obj.closure != nil {
				callback.enterClosure(r.obj)
			}
			if c.SetUp && !r.lazy && r.obj.boxed != nil {
				callback.exportedMethods(r.obj)
			}
		})
	}
}

// exportedMethods calls each one that the value in an interface has, as an engine may.
func (c *call) exportedMethods(iface *object) {
	named := iface.boxed
	if named.Kind == ir.PointerType {
		named = named.Args[0]
	}
	if named.Kind != ir.NamedType || named.Home != named.Name.Pkg || c.External != nil && c.External(named.Home) {
		return
	}
	if d := c.summary(named.Home).Decl(named.Name); d != nil {
		for _, m := range d.Methods {
			if m.Name.Pkg == "" {
				(&call{solver: c.solver, site: c.site, reportedUnseen: true}).method(iface.boxed, &iface.content, m.Name, false)
			}
		}
	}
}

// outsideResults gives the call results from code that cannot be seen. It does so just once,
// or a loop that calls a method of the last result would make new memory without end.
func (c *call) outsideResults() {
	if !c.madeResults {
		c.madeResults = true
		for _, result := range c.results {
			c.add(result, c.outsideValue())
		}
	}
}

// outsideValue returns a value from code that cannot be seen. In set-up code each is apart from all others.
func (c *call) outsideValue() ref {
	place := Place{Origin: Outside}
	if c.frame.trusted {
		place.Origin = Trusted
	}
	if c.SetUp {
		place.Serial = len(c.roots) + 1
	}
	return ref{obj: c.rootAt(place, true), lazy: true}
}

// decodeInto fills a local variable whose address is in the interface arg, as json.Unmarshal does.
func (c *call) decodeInto(arg *node) {
	filled := map[*object]bool{}
	c.watch(arg, func(r ref) {
		if r.lazy || r.obj.boxed == nil || r.obj.boxed.Kind != ir.PointerType {
			return
		}
		c.watch(&r.obj.content, func(p ref) {
			if !p.lazy && p.obj.alloc != nil && !filled[p.obj] {
				filled[p.obj] = true
				value := c.outsideValue()
				value.at = p.off
				c.add(&p.obj.content, value)
			}
		})
	})
}

// invoke calls a method of whatever the interface holds.
func (c *call) invoke(iface *node, name ir.Name) {
	c.watch(iface, func(r ref) {
		obj := r.pointer().obj
		switch {
		case obj.boxed != nil && c.isForeign(obj.boxed) && c.assumeThrough(obj, name.Ident):
		case obj.boxed != nil:
			c.method(obj.boxed, &obj.content, name, c.frame.trusted && obj.frame.trusted)
		case obj.assumed != nil:
			c.callReturned(obj)
		case !obj.prefilled || r.loose || c.assumeThrough(obj, name.Ident):
		case c.op.Call.Dynamic != nil && c.op.Call.Dynamic.Callback != (ir.Name{}):
			c.unknownTarget(obj)
		case c.op.Code == ir.OpTryInvoke:
			c.events = append(c.events, event{site: c.site, kind: ir.Write, addr: c.nodeOf(ref{obj: obj})})
		default:
			c.invokeUnseen(obj, name)
		}
	})
}

// invokeUnseen calls a method on each type that obj, a value in an interface that the
// solver did not see being made, can have, if those are known.
func (c *call) invokeUnseen(obj *object, name ir.Name) {
	var candidates []*ir.Type
	place := obj.root.place
	ofVariable := place.Name.Member(name.Ident)
	_, modelled := c.model(ofVariable)
	switch {
	case modelled && place.Origin == Global && place.Name.Pkg != "": // such as io.Discard
		c.enter(target{closure: closure{name: ofVariable}, receiver: []*node{nil}, trusted: c.frame.trusted})
		return
	case name.Pkg == "" && c.byContract(obj):
		return
	case name.Pkg != "": // only one package can declare it
		for _, d := range c.summary(name.Pkg).Decls {
			if d.Name.Pkg == name.Pkg && !d.Test && d.Method(name) != nil {
				candidates = append(candidates, &ir.Type{Kind: ir.PointerType, Args: []*ir.Type{{Kind: ir.NamedType, Name: d.Name, Home: name.Pkg}}})
			}
		}
		if len(candidates) == 0 {
			c.unknownTarget(obj)
			return
		}
	case len(c.args) == 0 && slices.Contains(library.Observers, name.Ident), library.Consults(c.frame.name, name.Ident):
		candidates = c.formattable(obj)
		if name.Ident == "Unwrap" {
			for _, result := range c.results {
				c.add(result, ref{obj: obj, lazy: true})
			}
		}
	default:
		c.unknownTarget(obj)
		return
	}
	value := c.nodeOf(ref{obj: obj, lazy: true})
	for _, dynamic := range candidates {
		c.method(dynamic, value, name, c.frame.trusted)
	}
}

// lookup finds a method of a type. If it returns nil, known tells whether the
// type is certain to have none.
func (s *solver) lookup(dynamic *ir.Type, name ir.Name) (m *ir.Method, known bool) {
	named := dynamic
	if dynamic.Kind == ir.PointerType {
		named = dynamic.Args[0]
	}
	if named.Kind != ir.NamedType {
		return nil, named.Kind != ir.ParamType && named.Kind != ir.HiddenType && !named.Embeds
	}
	d := s.summary(named.Home).Decl(named.Name)
	if d == nil {
		return nil, false
	}
	m = d.Method(name)
	if m != nil && m.PointerOnly && named == dynamic {
		m = nil
	}
	return m, true
}

func (s *solver) mayHave(dynamic *ir.Type, name ir.Name) bool {
	if dynamic.Kind == ir.HiddenType {
		_, modelled := s.model(dynamic.Name.Member(name.Ident))
		return modelled
	}
	m, known := s.lookup(dynamic, name)
	return m != nil || !known
}

// method calls a method of a value of a known type, if it has it.
func (c *call) method(dynamic *ir.Type, value *node, name ir.Name, trusted bool) {
	key := receiverKey{dynamic.String(), trusted}
	receiver, joined := c.receivers[key]
	if !joined {
		if c.receivers == nil {
			c.receivers = map[receiverKey]*node{}
		}
		receiver = new(node)
		c.receivers[key] = receiver
	}
	c.flow(receiver, value, transfer{})
	if joined {
		return
	}
	if dynamic.Kind == ir.HiddenType {
		if c.mayHave(dynamic, name) || !library.Lacks(dynamic.Name, name.Ident) {
			c.enter(target{closure: closure{name: dynamic.Name.Member(name.Ident)}, receiver: []*node{receiver}, trusted: trusted})
		}
		return
	}
	m, known := c.lookup(dynamic, name)
	if !known {
		c.unseen(ir.UnknownCode, Phrase{Text: "calls method " + name.Ident + " of a type that the analyzer cannot see into"}, append(slices.Clip(c.args), receiver))
	}
	if m == nil {
		return
	}
	pointer := dynamic.Kind == ir.PointerType
	if pointer {
		dynamic = dynamic.Args[0]
	}
	for _, e := range m.Via {
		switch {
		case !pointer:
			receiver, pointer = c.field(receiver, e.Field), e.Pointer
		case e.Pointer:
			receiver = c.loaded(c.site, receiver, e.Field)
		default:
			inner := new(node)
			c.address(inner, receiver, e.Field)
			receiver = inner
		}
	}
	if pointer && !m.PointerRecv {
		addr := receiver
		receiver = c.loaded(c.site, addr, "")
		c.loadFloats(floatAccess{site: c.site, dst: receiver}, addr)
	}
	if m.Func == (ir.Name{}) {
		c.throughField(dynamic, m).invoke(receiver, name)
		return
	}
	typeArgs := dynamic.Args
	if len(m.Via) > 0 {
		typeArgs = ir.AllWith(m.TypeArgs, typeArgs)
	}
	c.enter(target{closure: closure{name: m.Func, typeArgs: typeArgs}, receiver: []*node{receiver}, trusted: trusted})
}
