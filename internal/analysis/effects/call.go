package effects

import "slices"

// A call joins one call site to each of its targets as they become known.
type call struct {
	*tracer
	site
	args, results []*node
	frames        map[frameKey]*frame
	receivers     map[receiverKey]*node
	quiet         bool // an unknown method only writes its receiver
	opaque        bool // it has been found to have a target that cannot be seen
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

func (t *tracer) newCall(at site) *call {
	return &call{tracer: t, site: at, args: at.frame.all(at.op.Args), results: at.frame.all(at.op.Results), quiet: at.op.Quiet}
}

func (c *call) static(name Name, typeArgs []*typ) {
	c.enter(target{closure: closure{name: name, typeArgs: typeArgs}, trusted: c.frame.trusted})
}

func (c *call) value(fn *node) {
	c.watch(fn, func(r ref) {
		switch obj := r.pointer().obj; {
		case obj.closure != nil:
			// Trust covers the code that a trusted function chooses to call, not its callbacks.
			c.enter(target{closure: *obj.closure, self: obj, trusted: c.frame.trusted && obj.frame.trusted})
		case obj.filled:
			c.untold(obj)
		}
	})
}

// enter joins the call to a target's summary or model.
func (c *call) enter(to target) {
	args := slices.Concat(to.receiver, c.args)
	if to.fn != nil {
		c.join(to, args, nil)
		return
	}
	if m, ok := c.model(to.name); ok {
		if m == "" && c.frame.loop == nil {
			return
		}
		var err error
		if to.fn, err = m.compile(); err != nil {
			panic(err)
		}
		c.join(to, args, nil)
		return
	}
	follow := func() bool {
		summary := c.summary(to.name.Pkg)
		if to.fn = summary.function(to.name.Ident); to.fn != nil {
			c.join(to, args, summary)
		}
		return to.fn != nil
	}
	if c.Distant != nil && c.Distant(to.name.Pkg) && c.frame.name.Pkg != to.name.Pkg {
		followed := false
		for _, arg := range args {
			c.watch(arg, func(r ref) {
				if !followed && !r.lazy && r.obj.ownBytes() {
					followed = true
					follow()
				}
			})
		}
	} else if follow() {
		return
	}
	c.unseen(Unknown, "calls "+to.name.String()+", which the analyzer cannot see into", args)
}

func (o *object) ownBytes() bool {
	return o.param > 0 || o.root != nil && o.parent == nil && o.root.place.Origin == Region
}

func (t *tracer) model(name Name) (Model, bool) {
	if t.Model != nil {
		if m, ok := t.Model(name); ok {
			return m, true
		}
	}
	return standard.Find(name)
}

// summary never returns nil.
func (t *tracer) summary(path string) *contents {
	if s := t.Summary(path); s != nil {
		return s.open()
	}
	return new(contents)
}

func (c *call) join(to target, args []*node, summary *contents) {
	if len(to.fn.Ops) == 0 {
		return
	}
	key := frameKey{fn: to.fn, name: to.name, typeKey: typeKey(to.typeArgs), trusted: to.trusted || to.fn.Trusted}
	f, joined := c.frames[key]
	if !joined {
		f = c.frameFor(c.site, &frame{fn: to.fn, name: to.name, summary: summary, typeArgs: to.typeArgs, typeKey: key.typeKey, trusted: key.trusted})
		if c.frames == nil {
			c.frames = map[frameKey]*frame{}
		}
		c.frames[key] = f
		for i, r := range f.fn.Results[:min(len(f.fn.Results), len(c.results))] {
			c.flow(c.results[i], f.node(r), transfer{})
		}
		c.joinFloats(f, len(to.receiver))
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

// joinFloats joins the second registers, but for that of a receiver from an interface.
func (c *call) joinFloats(f *frame, receivers int) {
	for i, r := range c.op.FloatArgs {
		if i+receivers < len(f.fn.FloatParams) {
			c.flow(f.node(f.fn.FloatParams[i+receivers]), c.frame.node(r), transfer{})
		}
	}
	for i, r := range c.op.FloatResults[:min(len(c.op.FloatResults), len(f.fn.FloatResults))] {
		c.flow(c.frame.node(r), f.node(f.fn.FloatResults[i]), transfer{})
	}
}

// untold handles a func or interface, found in obj, whose target is not known.
func (c *call) untold(obj *object) {
	switch {
	case obj.root != nil && obj.root.place.Origin == Outside:
		c.outsideResults() // the call that made it has been reported
	case c.frame.summary == nil:
		c.unseen(Untold, "calls a func or interface, whose target the analyzer cannot tell", c.args)
	default:
		c.unseen(Untold, "calls "+c.op.Text+", whose target the analyzer cannot tell", append(slices.Clip(c.args), c.pointerTo(obj)))
	}
}

// unseen handles a call, with the given arguments, of code that cannot be seen.
func (c *call) unseen(kind Kind, text string, args []*node) {
	if !c.opaque || c.frame.trusted {
		c.note(c.site, kind, text, args)
	}
	if c.opaque {
		return
	}
	c.opaque = true
	c.outsideResults()
	if !c.Lenient && !c.frame.trusted {
		return
	}
	callback := &call{tracer: c.tracer, site: c.site, opaque: true}
	for _, arg := range args {
		c.watch(arg, func(r ref) {
			if !r.lazy && r.obj.closure != nil {
				callback.enter(target{closure: *r.obj.closure, self: r.obj, trusted: c.frame.trusted && r.obj.frame.trusted})
			}
		})
	}
}

func (c *call) outsideResults() {
	place := Place{Origin: Outside}
	if c.frame.trusted {
		place.Origin = Trusted
	}
	for _, result := range c.results {
		c.add(result, ref{obj: c.rootAt(place, true), lazy: true})
	}
}

// invoke calls a method of whatever the interface holds.
func (c *call) invoke(iface *node, name Name) {
	c.watch(iface, func(r ref) {
		obj := r.pointer().obj
		switch {
		case obj.boxed != nil:
			c.method(obj.boxed, &obj.content, name, c.frame.trusted && obj.frame.trusted)
		case !obj.filled:
		case c.quiet:
			c.events = append(c.events, event{site: c.site, kind: Write, addr: c.pointerTo(obj)})
		case !c.guess(obj, name):
			c.untold(obj)
		}
	})
}

// observers are methods that by convention change nothing. Called on a value of
// unknown type, they are looked for only where a printer would look.
var observers = []string{"Error", "String", "Unwrap", "RGBA"}

// guess calls a method on each type that obj, a value in an interface that the
// trace did not see being made, can have. It reports whether those are known.
func (c *call) guess(obj *object, name Name) bool {
	var candidates []*typ
	place := obj.root.place
	ofVariable := Name{place.Name.Pkg, place.Name.Ident + "." + name.Ident}
	_, modelled := standard.Find(ofVariable)
	switch {
	case modelled && place.Origin == Global && place.Name.Pkg != "": // such as io.Discard
		c.enter(target{closure: closure{name: ofVariable}, receiver: []*node{nil}, trusted: c.frame.trusted})
		return true
	case name.Pkg != "": // only one package can declare it
		for _, d := range c.summary(name.Pkg).Decls {
			if d.Name.Pkg == name.Pkg && !d.Test && d.method(name) != nil {
				candidates = append(candidates, &typ{Kind: pointerType, Args: []*typ{{Kind: namedType, Name: d.Name, Home: name.Pkg}}})
			}
		}
		if len(candidates) == 0 {
			return false
		}
	case len(c.args) == 0 && slices.Contains(observers, name.Ident),
		c.frame.name.Pkg == "errors":
		candidates = c.printable(obj)
		if name.Ident == "Unwrap" {
			for _, result := range c.results {
				c.add(result, ref{obj: obj, lazy: true})
			}
		}
	default:
		return false
	}
	value := new(node)
	c.add(value, ref{obj: obj, lazy: true})
	for _, dynamic := range candidates {
		c.method(dynamic, value, name, c.frame.trusted)
	}
	return true
}

// lookup finds a method of a type. If it returns nil, known tells whether the
// type is certain to have none.
func (t *tracer) lookup(dynamic *typ, name Name) (m *method, known bool) {
	named := dynamic
	if dynamic.Kind == pointerType {
		named = dynamic.Args[0]
	}
	if named.Kind != namedType {
		return nil, named.Kind != paramType && named.Kind != hiddenType && !named.Embeds
	}
	d := t.summary(named.Home).decl(named.Name)
	if d == nil {
		return nil, false
	}
	if m = d.method(name); m != nil && m.PointerOnly && named == dynamic {
		m = nil
	}
	return m, true
}

func (t *tracer) mayHave(dynamic *typ, name Name) bool {
	m, known := t.lookup(dynamic, name)
	return m != nil || !known
}

// method calls a method of a value of a known type, if it has it.
func (c *call) method(dynamic *typ, value *node, name Name, trusted bool) {
	key := receiverKey{dynamic.key(), trusted}
	receiver, joined := c.receivers[key]
	if !joined {
		if receiver = new(node); c.receivers == nil {
			c.receivers = map[receiverKey]*node{}
		}
		c.receivers[key] = receiver
	}
	if c.flow(receiver, value, transfer{}); joined {
		return
	}
	if dynamic.Kind == hiddenType {
		hidden := Name{dynamic.Name.Pkg, dynamic.Name.Ident + "." + name.Ident}
		c.enter(target{closure: closure{name: hidden}, receiver: []*node{receiver}, trusted: trusted})
		return
	}
	m, known := c.lookup(dynamic, name)
	if !known {
		c.unseen(Unknown, "calls method "+name.Ident+" of a type that the analyzer cannot see into", append(slices.Clip(c.args), receiver))
	}
	if m == nil {
		return
	}
	pointer := dynamic.Kind == pointerType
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
		receiver = c.loaded(c.site, receiver, "")
	}
	if m.Func == (Name{}) {
		c.invoke(receiver, name)
		return
	}
	typeArgs := dynamic.Args
	if len(m.Via) > 0 {
		typeArgs = allWith(m.TypeArgs, typeArgs)
	}
	c.enter(target{closure: closure{name: m.Func, typeArgs: typeArgs}, receiver: []*node{receiver}, trusted: trusted})
}
