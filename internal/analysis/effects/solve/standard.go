package solve

import (
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// standard is what a solver keeps about the standard library.
type standard struct {
	entered map[string]*ir.Package
	// heldFields has the fields from which the library's code has loaded what was there before the entry.
	heldFields map[childKey]bool
}

// followsStandard reports whether the query goes beyond the everyday models, into the library's leaves and source.
func (s *solver) followsStandard() bool { return s.Standard != nil && !s.Lenient }

// model returns the model of a function or a leaf.
func (s *solver) model(name ir.Name) (library.Model, bool) {
	m, ok := s.Model(name)
	if !ok && s.followsStandard() {
		return library.FindLeaf(name)
	}
	return m, ok
}

// enterStandard makes the summary of a package known to [solver.summary], if it is a standard one.
// That takes time, so only a call of a function that has no model does it.
func (s *solver) enterStandard(path string) {
	if s.followsStandard() && s.entered[path] == nil && s.isStandard(path) {
		if s.entered == nil {
			s.entered = map[string]*ir.Package{}
		}
		s.entered[path] = s.Standard(path).Open()
	}
}

// isStandard allows for a module that is named like a standard package.
func (s *solver) isStandard(path string) bool {
	return library.IsStandard(path) && s.Summary(path) == nil
}

func (s *solver) summary(path string) *ir.Package {
	if pkg := s.entered[path]; pkg != nil {
		return pkg
	}
	return s.Summary(path).Open()
}

func (f *frame) isStandardSource() bool { return f.summary != nil && f.summary.Standard }

func (f *frame) isStandardModel() bool { return f.summary == nil && library.IsStandard(f.name.Pkg) }

func (f *frame) isSyncModel() bool { return f.summary == nil && strings.HasPrefix(f.name.Pkg, "sync") }

// noteHeld records a load from p, if it is the library's of a field of its own.
func (s *solver) noteHeld(at site, p ref) {
	if at.op.From == "" || !at.frame.isStandardSource() && !at.frame.isStandardModel() {
		return
	}
	if p = p.pointer(); p.obj.prefilled {
		if s.heldFields == nil {
			s.heldFields = map[childKey]bool{}
		}
		s.heldFields[childKey{p.obj, p.off + at.op.From}] = true
	}
}

// isHeld reports whether obj is what such a field refers to.
func (s *solver) isHeld(obj *object) bool {
	for key := range s.heldFields {
		s.work++
		if key.parent.root == obj.root && (obj.root.children[key] == obj || obj.root.children[childKey{nil, key.via}] == obj) {
			return true
		}
	}
	return false
}

// contract returns the contract that the call holds obj to: a func or interface whose target cannot be told.
func (c *call) contract(obj *object) (ir.Name, bool) {
	if !c.followsStandard() || obj.root == nil || obj.root.place.Origin == Outside {
		return ir.Name{}, false
	}
	through := c.op.Funcs
	if c.op.Code == ir.OpInvoke && c.frame.isStandardModel() { // a context asks its parent
		through = []ir.Name{c.frame.name}
	}
	for _, name := range through {
		name.Ident, _, _ = strings.Cut(name.Ident, ".")
		if contract, ok := library.ContractOf(name); ok {
			return contract, true
		}
	}
	return library.Stream, c.op.Code == ir.OpInvoke && c.isHeld(obj)
}

// byContract calls obj, or a method of it, as its contract says. It reports whether it has one that does.
func (c *call) byContract(obj *object) bool {
	contract, ok := c.contract(obj)
	method := c.op.Name
	hidden := &ir.Type{Kind: ir.HiddenType, Name: contract}
	switch {
	case !ok || c.op.Code == ir.OpInvoke && !c.mayHave(hidden, method):
		return false
	case c.op.Code == ir.OpInvoke:
		c.method(hidden, c.nodeOf(ref{obj: obj, lazy: true}), method, c.frame.trusted)
	default:
		c.enter(target{closure: closure{name: contract}, trusted: c.frame.trusted})
	}
	d := ir.Dynamic{Methods: library.MethodsBeside(contract, method.Ident)}
	if written := c.op.Call.Dynamic; written != nil && contract != library.Stream {
		d = ir.Dynamic{Signature: written.Signature, Methods: written.Methods}
	}
	c.enterOwnTargets(obj, d)
	return true
}

// enterOwnTargets calls those of the program's own funcs or types that obj may be.
func (c *call) enterOwnTargets(obj *object, d ir.Dynamic) {
	if c.Targets != nil && !c.Lenient && !c.frame.trusted {
		d.Contracted = true
		targets, known := c.Targets("", d)
		c.enterTargets(obj, targets, c.op.Name)
		if !known {
			c.unseen(ir.UnknownTarget, Phrase{"calls a func or interface", ", whose target the analyzer cannot tell"}, c.args)
		}
	}
}

// ownState reports whether obj is a package variable of the library's, or lies behind one.
func (s *solver) ownState(obj *object) bool {
	return obj.root != nil && obj.root.place.Origin == Global && s.isStandard(obj.root.place.Name.Pkg)
}

// guardedByStandard reports whether f runs in library code that has taken a lock, or is in package sync for it.
func (f *frame) guardedByStandard() bool {
	for ; f != nil && (f.summary == nil || f.summary.Standard); f = f.caller.frame {
		if f.isStandardSource() && f.locks || f.isSyncModel() && f.caller.frame.isStandardSource() {
			return true
		}
	}
	return false
}

// excuseOwnState forgets the guarded writes of the library to its own variables, but not what they keep there.
func (s *solver) excuseOwnState() {
	if len(s.entered) == 0 {
		return
	}
	for i, e := range s.events {
		if e.kind != ir.Write || e.addr == nil {
			continue
		}
		guarded := e.frame.guardedByStandard()
		var own, others node
		for _, p := range e.addr.refs {
			switch obj := p.pointer().obj; {
			case obj.root != nil && library.NeverWritten(obj.root.place.Name):
			case guarded && s.ownState(obj):
				own.refs = append(own.refs, p)
			default:
				others.refs = append(others.refs, p)
			}
		}
		s.events[i].addr = &others
		if len(own.refs) > 0 && e.value != nil {
			e.kind, e.addr = ir.Keep, &own
			s.events = append(s.events, e)
		}
	}
}

// varyInStandard deals with a variation that may be only a detail of how the library works, and reports whether it is such a one.
func (s *solver) varyInStandard(e Effect) bool {
	f := e.site.frame
	source := f
	if f.summary == nil && f.caller.frame != nil {
		source = f.caller.frame
	}
	switch {
	case !source.isStandardSource():
		return false
	case e.Kind == ir.Platform || e.Kind == ir.FMA || e.Text == ir.ShowsAddress:
		return library.ComputesAlike(source.name.Pkg)
	case e.Kind == ir.Varying && f.isSyncModel() && f.fn != nil:
		// Its caches and counters do not show in its results. Those of a value that the program holds may.
		s.watch(f.node(f.fn.Params[0]), func(p ref) {
			if obj := p.pointer().obj; obj.root != nil && !s.ownState(obj) {
				s.varying = append(s.varying, e)
			}
		})
		return true
	}
	return false
}

// writesDecoded makes a call of a decoder that is not followed write the variable that it is given.
func (c *call) writesDecoded(callee ir.Name, args []*node) {
	if i, ok := library.DecodedArgument(callee); ok && !c.SetUp && i < len(args) {
		pointer := new(node)
		c.watch(args[i], func(r ref) {
			if t := r.pointer().obj.boxed; t != nil && t.Kind == ir.PointerType {
				c.loadFrom(pointer, r, transfer{})
			}
		})
		c.events = append(c.events, event{site: c.site, kind: ir.Write, Phrase: Phrase{Text: "calls " + callee.String()}, addr: pointer})
	}
}
