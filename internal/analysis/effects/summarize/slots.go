package summarize

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// This file tells the [ir.Slot] that a value comes from, and the one that it goes to. A place whose declared
// type is a type parameter or an empty interface has none of its own, so both ends of any way through it agree.

// isCallable reports whether t is that of a func, or of an interface with methods other than error.
func isCallable(t types.Type) bool {
	_, isFunc := t.Underlying().(*types.Signature)
	return isFunc || isInterface(t) && t.Underlying().(*types.Interface).NumMethods() > 0 && t != types.Universe.Lookup("error").Type()
}

func slotOf(v *types.Var, named ir.Slot) ir.Slot {
	if !isCallable(v.Type()) {
		return ir.Anywhere
	}
	return named
}

func fieldSlot(f *types.Var) ir.Slot { return slotOf(f.Origin(), ir.FieldSlot(f.Name())) }

// slotAt returns the slot that an address is of.
func slotAt(addr ssa.Value) ir.Slot {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return fieldSlot(selectedField(addr))
	case *ssa.Global:
		if v, ok := addr.Object().(*types.Var); ok {
			return slotOf(v, ir.Slot(v.Pkg().Path()+"."+v.Name()))
		}
	}
	return ir.Anywhere
}

// slotPrefix is the same for all that a call of fn may run: for a method, any of that name.
func slotPrefix(fn *types.Func) string {
	if fn.Signature().Recv() != nil || fn.Pkg() == nil {
		return fn.Name()
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

// paramSlot counts from the first parameter after the receiver. A nil fn is a literal, or is not known.
func paramSlot(fn *types.Func, i int) ir.Slot {
	if fn == nil || i < 0 || isData(fn.Signature().Params().At(i).Type()) {
		return ir.Anywhere
	}
	return slotOf(fn.Signature().Params().At(i), namedParamSlot(fn, i))
}

// isData reports whether t may be a component or a resource that is a func. Generated code, which lists no moves, passes those.
func isData(t types.Type) bool {
	return is[*types.Signature](t) && types.NewMethodSet(types.NewPointer(t)).Len() > 0
}

func resultSlot(fn *types.Func, i int) ir.Slot {
	if fn == nil {
		return ir.Anywhere
	}
	return slotOf(fn.Signature().Results().At(i), namedResultSlot(fn, i))
}

func namedParamSlot(fn *types.Func, i int) ir.Slot {
	return ir.Slot(fmt.Sprint(slotPrefix(fn), "(", i))
}

func namedResultSlot(fn *types.Func, i int) ir.Slot {
	return ir.Slot(fmt.Sprint(slotPrefix(fn), ")", i))
}

// declaredFunc returns the generic or plain declaration of fn, or nil for a literal or a wrapper.
func declaredFunc(fn *ssa.Function) *types.Func {
	if obj, ok := fn.Object().(*types.Func); ok && !isWrapper(fn) {
		return obj.Origin()
	}
	return nil
}

// calledFunc returns the function, or the method of an interface, that c names, or nil.
func calledFunc(c *ssa.CallCommon) *types.Func {
	if fn, ok := c.Value.(*ssa.Function); ok {
		return declaredFunc(fn)
	} else if c.IsInvoke() {
		return c.Method.Origin()
	}
	return nil
}

func (p *summarizer) slotsOf(v ssa.Value) (slots []ir.Slot) {
	eachSource(v, func(s ir.Slot) { slots = append(slots, s) }, func(ssa.Value) {})
	slices.Sort(slots)
	return slices.Compact(slots)
}

// eachSource visits the slots that v may come from, and the values that make it.
func eachSource(v ssa.Value, slot func(ir.Slot), made func(ssa.Value)) {
	seen := map[ssa.Value]bool{}
	var walk func(v ssa.Value)
	walk = func(v ssa.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		if from, ok := boxedTypeArgument(v); ok {
			slot(from)
			slot(ir.Anywhere) // the argument may be an interface
			return
		}
		switch v := v.(type) {
		case *ssa.Const:
		case *ssa.Function, *ssa.MakeClosure, *ssa.MakeInterface:
			made(v)
		case *ssa.ChangeType, *ssa.ChangeInterface:
			walk(firstOperand(v))
		case *ssa.Phi:
			for _, edge := range v.Edges {
				walk(edge)
			}
		default:
			slot(sourceSlot(v))
		}
	}
	walk(v)
}

// boxedTypeArgument returns the slot of the types that v may have, if it puts a value of a type parameter in an interface.
func boxedTypeArgument(v ssa.Value) (ir.Slot, bool) {
	switch v.(type) {
	case *ssa.MakeInterface, *ssa.ChangeType, *ssa.ChangeInterface:
		if fn, i, ok := typeParamOf(v.Parent(), firstOperand(v).Type()); ok && isInterface(v.Type()) {
			return argumentSlot(fn, i), true
		}
	}
	return "", false
}

func sourceSlot(v ssa.Value) ir.Slot {
	switch v := v.(type) {
	case *ssa.UnOp:
		if isLoad(v) {
			return slotAt(v.X)
		}
	case *ssa.Field:
		return fieldSlot(selectedField(v))
	case *ssa.Parameter:
		fn := v.Parent()
		return paramSlot(declaredFunc(fn), slices.Index(fn.Params, v)-len(fn.Params)+fn.Signature.Params().Len())
	case *ssa.Call:
		return resultSlot(calledFunc(&v.Call), 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return resultSlot(calledFunc(&call.Call), v.Index)
		}
	}
	return ir.Anywhere
}

// eachSink visits the funcs and interfaces that an instruction hands on, each with the slot that it goes to.
func (l *lowerer) eachSink(instr ssa.Instruction, visit func(ssa.Value, ir.Slot)) {
	sink := func(v ssa.Value, to ir.Slot) {
		if at := slotAt(v); at != ir.Anywhere { // whoever has the address may load from it, and store to it
			l.join(at)
		}
		if is[*types.Signature](v.Type()) || types.IsInterface(v.Type()) {
			visit(v, to)
		}
	}
	l.listIndirectUse(instr)
	switch instr := instr.(type) {
	case *ssa.BinOp, *ssa.UnOp, *ssa.DebugRef:
	case *ssa.Store:
		sink(instr.Val, slotAt(instr.Addr))
	case *ssa.Return:
		for i, result := range instr.Results {
			sink(result, resultSlot(declaredFunc(l.fn), i))
		}
	case *ssa.MakeClosure:
		for _, bound := range instr.Bindings {
			sink(bound, ir.Anywhere)
		}
	case ssa.CallInstruction:
		c := instr.Common()
		fn := calledFunc(c)
		for i, arg := range c.Args {
			to := paramSlot(fn, i-len(c.Args)+c.Signature().Params().Len())
			// Modelled code has no moves. It may give back an interface, but of a func it makes one of its own.
			// The runtime gives back no Editor or Query, so a World is no target of the user's Reset or Len.
			if to != ir.Anywhere && fn.Pkg() != nil && l.Modelled(fn.Pkg().Path()) && !library.IsRuntime(fn.Pkg().Path()) && types.IsInterface(arg.Type()) {
				l.listMove(to, ir.Anywhere)
			}
			sink(arg, to)
		}
	default:
		for _, operand := range instr.Operands(nil) {
			if v := *operand; v != nil && (!isTransparent(instr) || slotAt(v) != ir.Anywhere) {
				sink(v, ir.Anywhere)
			}
		}
	}
}

// isTransparent reports whether eachSource looks through an instruction.
func isTransparent(instr ssa.Instruction) bool {
	switch instr.(type) {
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Phi:
		return true
	}
	return false
}

// listIndirectUse opens the slots of a function that is used as a value, since its callers cannot name them.
func (l *lowerer) listIndirectUse(instr ssa.Instruction) {
	operands := instr.Operands(nil)
	if _, ok := instr.(ssa.CallInstruction); ok {
		operands = operands[1:]
	}
	for _, operand := range operands {
		v, ok := (*operand).(*ssa.Function)
		if !ok || declaredFunc(v) == nil {
			continue
		}
		fn := declaredFunc(v)
		for i := range fn.Signature().Params().Len() {
			l.listMove(ir.Anywhere, paramSlot(fn, i))
		}
		for i := range fn.Signature().Results().Len() {
			l.listMove(resultSlot(fn, i), ir.Anywhere)
		}
	}
}
