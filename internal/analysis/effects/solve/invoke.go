package solve

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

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
