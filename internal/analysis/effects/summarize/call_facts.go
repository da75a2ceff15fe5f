package summarize

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// The IR has no types. This file records the little of them that it takes to apply an
// assumption to a call, which may be another package's to make.

// callFacts describes a call. Its value is nil for a go or defer statement.
func (p *summarizer) callFacts(c *ssa.CallCommon, value *ssa.Call) (facts ir.CallFacts) {
	for i, arg := range c.Args { // a shift drops the bits of a seventeenth, which errs on the safe side
		switch t := arg.Type().Underlying().(type) {
		case *types.Signature:
			if d := p.dynamicOf(arg); d.Slots != nil {
				facts.Funcs = append(facts.Funcs, ir.FuncArg{Index: i, Dynamic: *d})
			}
		case *types.Pointer, *types.Slice:
			if p.content(t.(interface{ Elem() types.Type }).Elem()) != references {
				facts.Flat |= 1 << i
			}
		}
	}
	if fn := calledFunc(c); fn != nil && fn.Pkg() != nil && fn.Pkg() != p.Pkg && !p.Modelled(fn.Pkg().Path()) {
		for i, arg := range c.Args {
			facts.Carried = append(facts.Carried, p.carriedBy(i, arg)...)
		}
	}
	if results := c.Signature().Results(); results.Len() > 0 {
		facts.Error = types.Identical(results.At(results.Len()-1).Type(), types.Universe.Lookup("error").Type())
	}
	if c.StaticCallee() == nil {
		facts.Dynamic = p.dynamicOf(c.Value)
	}
	facts.Unused = value == nil || p.unused(value)
	return facts
}

// carriedBy lists the interface that an argument is, or the funcs and interfaces in it that the callee's caller may have set.
func (p *summarizer) carriedBy(index int, arg ssa.Value) (all []ir.CarriedArg) {
	t, behind := ir.Deref(arg.Type())
	if s, ok := t.Underlying().(*types.Slice); ok && !behind {
		t, behind = s.Elem(), true
	}
	add := func(t types.Type, field ir.Path, slots ...ir.Slot) {
		if !isCallable(t) || slots == nil {
			return
		}
		carried := ir.CarriedArg{Index: index, Behind: behind, Field: field}
		carried.Dynamic, _ = p.dynamic(t)
		carried.Slots, carried.Own = slots, true
		if isInterface(t) {
			carried.Called = methodsOf(t)
		}
		all = append(all, carried)
	}
	switch s, isStruct := t.Underlying().(*types.Struct); {
	case isStruct:
		for f := range s.Fields() {
			if f.Exported() {
				add(f.Type(), ir.Path(f.Name()+"."), fieldSlot(f))
			}
		}
	case behind:
		add(t, "", ir.Anywhere)
	case isInterface(t):
		add(t, "", p.slotsOf(arg)...)
	}
	return all
}

// unused reports whether v is no more than the receiver in a chain such as log.Info().Msg("…").
func (p *summarizer) unused(v ssa.Value) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.Extract:
			return !p.unused(instr)
		case ssa.CallInstruction:
			c := instr.Common()
			receives := c.IsInvoke() && c.Value == v && !slices.Contains(c.Args, v) ||
				!c.IsInvoke() && c.Signature().Recv() != nil && c.Args[0] == v && !slices.Contains(c.Args[1:], v)
			return !receives || p.content(v.Type()) != references || instr.Value() != nil && !p.unused(instr.Value())
		}
		return true
	})
}

// calledThrough returns the names by which a declaration can speak of a dynamic call: the
// func type's, or the method's in the interface at hand and in the one that declares it.
func calledThrough(c *ssa.CallCommon) (names []ir.Name) {
	if named, ok := types.Unalias(c.Value.Type()).(*types.Named); ok && named.Obj().Pkg() != nil {
		name := ir.Name{Pkg: named.Obj().Pkg().Path(), Ident: named.Obj().Name()}
		if c.IsInvoke() {
			name = name.Member(c.Method.Name())
		}
		names = append(names, name)
	}
	if c.IsInvoke() {
		if name := ir.FuncName(c.Method); name.Pkg != "" && name.Ident != c.Method.Name() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// methodsOf returns those of an interface type.
func methodsOf(t types.Type) (names []ir.Name) {
	for m := range t.Underlying().(*types.Interface).Methods() {
		names = append(names, methodName(m))
	}
	return names
}

// onlyHandedOn reports whether v is just an argument of calls into other packages. What
// those do with an unsafe.Pointer is for their own summaries, or an assumption, to say.
func (p *summarizer) onlyHandedOn(v ssa.Value) bool {
	return len(*v.Referrers()) > 0 && !slices.ContainsFunc(*v.Referrers(), func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		if !ok || call.Call.StaticCallee() == nil {
			return true
		}
		pkg := calleeName(call.Call.StaticCallee()).Pkg
		return pkg == p.Pkg.Path() || p.Modelled(pkg)
	})
}
