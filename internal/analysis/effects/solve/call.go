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
		if summary != nil { // it does nothing here, but another build's version may
			c.reached[to.name.Declared()] = true
		}
		c.edges = append(c.edges, edge{site: c.site})
		return
	}
	key := frameKey{fn: to.fn, name: to.name, typeKey: ir.TypeList(to.typeArgs), trusted: to.trusted || to.fn.Trusted, flags: c.flagsFor(to)}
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
