package summarize

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// This file lists the funcs and interfaces that the package may get from others: [ir.Targets.Received].

// listReceipts lists those that one instruction opens a way for.
func (l *lowerer) listReceipts(instr ssa.Instruction) {
	for _, operand := range instr.Operands(nil) {
		switch v := (*operand).(type) {
		case *ssa.Global:
			l.listReceived(v.Pkg.Pkg, pointee(v.Type()), slotAt(v), true)
		case *ssa.Function:
			if fn := declaredFunc(v); fn != nil {
				l.listSignature(fn.Pkg(), fn, v.Signature, true)
			}
		}
	}
	switch v := instr.(type) {
	case *ssa.Field, *ssa.FieldAddr:
		l.listField(selectedField(v.(ssa.Value)))
	case *ssa.ChangeType: // a struct brings its fields with it
		elem, _ := ir.Deref(v.X.Type())
		if s, ok := elem.Underlying().(*types.Struct); ok {
			for f := range s.Fields() {
				l.listField(f)
			}
		}
	case *ssa.MakeInterface:
		for sel := range types.NewMethodSet(v.X.Type()).Methods() {
			m := sel.Obj().(*types.Func)
			l.listSignature(m.Pkg(), m, m.Signature(), true)
		}
	case *ssa.TypeAssert:
		if from := giverOf(v.X); from != nil && !l.Modelled(from.Path()) {
			l.listReceived(from, v.AssertedType, ir.Anywhere, true)
		}
	case ssa.CallInstruction:
		if c := v.Common(); c.IsInvoke() {
			l.listSignature(c.Method.Pkg(), c.Method, c.Signature(), true)
		}
	}
}

// giverOf returns the package of the function, variable or field that v is taken from, or nil.
func giverOf(v ssa.Value) *types.Package {
	switch v := v.(type) {
	case *ssa.Global:
		return v.Pkg.Pkg
	case *ssa.Field, *ssa.FieldAddr:
		return selectedField(v).Pkg()
	case *ssa.Call:
		if fn := calledFunc(&v.Call); fn != nil {
			return fn.Pkg()
		}
	case *ssa.UnOp, *ssa.Extract, *ssa.Lookup, *ssa.Index, *ssa.IndexAddr, *ssa.Next, *ssa.Range, *ssa.ChangeInterface:
		return giverOf(firstOperand(v))
	}
	return nil
}

// Generic code that is modelled makes no value of a type argument, so it is taken by its declared types.

func (l *lowerer) listField(f *types.Var) {
	if f.Pkg() != nil && l.Modelled(f.Pkg().Path()) {
		f = f.Origin()
	}
	l.listReceived(f.Pkg(), f.Type(), fieldSlot(f), true)
}

// listSignature is listReceived for a function or a method, of which sig is an instance.
func (l *lowerer) listSignature(from *types.Package, fn *types.Func, sig *types.Signature, given bool) {
	fn = fn.Origin()
	if from == nil || from == l.Pkg {
		return
	} else if l.Modelled(from.Path()) {
		sig = fn.Signature()
	}
	for i := range sig.Params().Len() {
		l.listReceived(from, sig.Params().At(i).Type(), paramSlot(fn, i), !given)
	}
	for i := range sig.Results().Len() {
		l.listReceived(from, sig.Results().At(i).Type(), resultSlot(fn, i), given)
	}
}

// A receipt is a question that listReceived has answered.
type receipt struct {
	from  *types.Package
	t     types.Type
	slot  ir.Slot
	given bool
}

// listReceived lists the funcs and interfaces that another package can hand over by way of a t in
// a slot. If given is set the value is that package's to give; otherwise it is given to that package.
func (l *lowerer) listReceived(from *types.Package, t types.Type, slot ir.Slot, given bool) {
	if from == nil || from == l.Pkg || l.content(t) != references || l.received[receipt{from, t, slot, given}] {
		return
	}
	l.received[receipt{from, t, slot, given}] = true
	if given && isCallable(t) {
		d, _ := l.dynamic(t)
		d.Slots = []ir.Slot{slot}
		l.out.Targets.Received = append(l.out.Targets.Received, ir.Receipt{Dynamic: d, From: from.Path()})
	}
	switch u := t.Underlying().(type) {
	case *types.Signature:
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg().Path() == "iter" {
			return // a yield func is of no use once its loop has ended
		}
		for v := range u.Params().Variables() {
			l.listReceived(from, v.Type(), ir.Anywhere, !given)
		}
		for v := range u.Results().Variables() {
			l.listReceived(from, v.Type(), ir.Anywhere, given)
		}
	case *types.Interface:
		for m := range u.Methods() {
			l.listSignature(from, m, m.Signature(), given)
		}
	case *types.Map:
		l.listReceived(from, u.Key(), ir.Anywhere, true)
		l.listReceived(from, u.Elem(), ir.Anywhere, true)
	case interface{ Elem() types.Type }:
		l.listReceived(from, u.Elem(), ir.Anywhere, true)
	}
}
