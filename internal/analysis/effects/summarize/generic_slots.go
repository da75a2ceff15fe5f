package summarize

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/generic"
)

// Generic code has one summary for all its instances, so it cannot say which types it puts in interfaces,
// or what it makes callbacks of. Each type parameter has a slot for either, which its instances complete.

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

// argumentSlot holds the types that are given for a type parameter, and pointers to them.
func argumentSlot(fn *types.Func, i int) ir.Slot { return ir.Slot(fmt.Sprint(slotPrefix(fn), "[", i)) }

// convertedSlot holds what is converted to a type parameter.
func convertedSlot(fn *types.Func, i int) ir.Slot { return ir.Slot(fmt.Sprint(slotPrefix(fn), "]", i)) }

// typeParamOf returns the function around in and the index of its type parameter, if t is one, or a pointer to one.
func typeParamOf(in *ssa.Function, t types.Type) (fn *types.Func, i int, ok bool) {
	elem, _ := ir.Deref(t)
	param, ok := types.Unalias(elem).(*types.TypeParam)
	if !ok {
		return nil, 0, false
	}
	for in.Parent() != nil {
		in = in.Parent()
	}
	if fn, ok = in.Object().(*types.Func); !ok {
		return nil, 0, false
	}
	i = slices.Index(generic.Params(fn.Signature()), param)
	return fn, i, i >= 0
}

// listGenericUse lists what an instruction adds by way of type parameters.
func (l *lowerer) listGenericUse(instr ssa.Instruction) {
	for _, operand := range instr.Operands(nil) {
		if v, ok := (*operand).(*ssa.Function); ok && declaredFunc(v) != nil {
			l.listInstance(declaredFunc(v), v.TypeArgs())
		}
	}
	switch v := instr.(type) {
	case *ssa.Field, *ssa.FieldAddr: // the struct may be converted to one that is not generic
		if f := selectedField(v.(ssa.Value)); isTypeParam(f.Origin().Type()) {
			l.join(ir.FieldSlot(f.Name()))
		}
	case *ssa.MakeInterface:
		l.listGenericMethods(v.X.Type())
	case *ssa.ChangeType, *ssa.MultiConvert:
		l.listConverted(firstOperand(v.(ssa.Value)), v.(ssa.Value).Type())
	case *ssa.TypeAssert:
		l.listConverted(v.X, v.AssertedType)
	case ssa.CallInstruction:
		if c := v.Common(); c.IsInvoke() {
			l.joinGeneric(c.Method.Origin())
		}
	}
}

func (l *lowerer) listConverted(x ssa.Value, to types.Type) {
	if fn, i, ok := typeParamOf(l.fn, to); ok {
		l.listMoves(x, convertedSlot(fn, i))
	}
}

// listGenericMethods lists the methods of a type that goes into an interface, through which any of them may be called.
func (l *lowerer) listGenericMethods(t types.Type) {
	for sel := range types.NewMethodSet(t).Methods() {
		m := sel.Obj().(*types.Func)
		if m == m.Origin() {
			continue
		}
		l.joinGeneric(m.Origin())
		receiver, _ := ir.Deref(m.Signature().Recv().Type())
		if named, ok := types.Unalias(receiver).(*types.Named); ok {
			l.listInstance(m.Origin(), slices.Collect(named.TypeArgs().Types()))
		}
	}
}

// joinGeneric joins the slots of a method's name where it declares a type parameter, as
// the other end of a call through an interface may declare a func or an interface there.
func (l *lowerer) joinGeneric(m *types.Func) {
	for i, v := range slices.Collect(m.Signature().Params().Variables()) {
		if isTypeParam(v.Type()) {
			l.join(namedParamSlot(m, i))
		}
	}
	for i, v := range slices.Collect(m.Signature().Results().Variables()) {
		if isTypeParam(v.Type()) {
			l.join(namedResultSlot(m, i))
		}
	}
}

// listInstance lists the type arguments of a generic function or method.
func (l *lowerer) listInstance(fn *types.Func, typeArgs []types.Type) {
	if len(typeArgs) == 0 || l.Modelled(fn.Pkg().Path()) {
		return
	}
	for i, t := range typeArgs {
		switch outer, j, handedOn := typeParamOf(l.fn, t); {
		case handedOn:
			l.listMove(argumentSlot(outer, j), argumentSlot(fn, i))
			l.listMove(convertedSlot(fn, i), convertedSlot(outer, j))
		case l.isCallback(t):
			c := l.conversionTo(t, []ir.Slot{convertedSlot(fn, i)}, l.pos)
			c.From.Declarer, c.Possible = fn.Pkg().Path(), true
			l.out.Targets.Conversions = append(l.out.Targets.Conversions, c)
		case !types.IsInterface(t):
			l.listTypeArgument(t, argumentSlot(fn, i))
			l.listTypeArgument(types.NewPointer(t), argumentSlot(fn, i))
		}
	}
}

func (l *lowerer) listTypeArgument(t types.Type, to ir.Slot) {
	if target, ok := l.typeTarget(t); ok && !l.listed[listing{target.Key(), ir.Move{To: to}}] {
		l.listMade(target, to)
		l.listGenericMethods(t)
	}
}
