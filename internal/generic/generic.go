// Package generic reads generic code as one of its instances.
//
// The type checker describes a generic body once, in terms of its type parameters. Code that
// must know what an instance really does puts the type arguments in their place.
package generic

import (
	"go/ast"
	"go/types"
	"slices"
)

// Name returns the identifier in an expression such as F, pkg.F or pkg.F[A, B], or nil.
func Name(e ast.Expr) *ast.Ident {
	switch e := Bare(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	}
	return nil
}

// Bare returns e without its parentheses and its type arguments, if e names a func or a method.
func Bare(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return Bare(e.X)
	case *ast.IndexListExpr:
		return Bare(e.X)
	default:
		return e
	}
}

// InstanceOf returns the generic func that e is an instance of, with all its type arguments, or nil.
// A generic method, which would need a receiver too, does not count.
func InstanceOf(info *types.Info, e ast.Expr) (*types.Func, []types.Type) {
	id := Name(e)
	fn, _ := info.Uses[id].(*types.Func)
	instance, ok := info.Instances[id]
	if fn == nil || !ok || fn.Signature().Recv() != nil {
		return nil, nil
	}
	return fn, slices.Collect(instance.TypeArgs.Types())
}

// ValueOf returns the expression that initialises a package variable, or nil.
func ValueOf(info *types.Info, variable string) ast.Expr {
	for _, init := range info.InitOrder {
		if init.Lhs[0].Name() == variable {
			return init.Rhs
		}
	}
	return nil
}

// Args gives type parameters their arguments.
type Args map[*types.TypeParam]types.Type

// Params returns the type parameters of a declared func or method: its receiver's, and then its own.
func Params(sig *types.Signature) []*types.TypeParam {
	return slices.AppendSeq(slices.Collect(sig.RecvTypeParams().TypeParams()), sig.TypeParams().TypeParams())
}

// Bind pairs the [Params] of a declared func or method with their arguments.
func Bind(sig *types.Signature, args []types.Type) Args {
	bound, params := Args{}, Params(sig)
	for i, arg := range args {
		bound[params[i]] = arg
	}
	return bound
}

// Concrete returns t with the arguments in place of their parameters.
// It does not look into the types of maps, channels, funcs and interfaces.
func (a Args) Concrete(t types.Type) types.Type {
	if len(a) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if arg := a[t]; arg != nil {
			return arg
		}
	case *types.Pointer:
		return types.NewPointer(a.Concrete(t.Elem()))
	case *types.Slice:
		return types.NewSlice(a.Concrete(t.Elem()))
	case *types.Array:
		return types.NewArray(a.Concrete(t.Elem()), t.Len())
	case *types.Struct:
		var fields []*types.Var
		for v := range t.Fields() {
			fields = append(fields, types.NewField(v.Pos(), v.Pkg(), v.Name(), a.Concrete(v.Type()), v.Embedded()))
		}
		return types.NewStruct(fields, nil)
	case *types.Tuple:
		var members []*types.Var
		for v := range t.Variables() {
			members = append(members, types.NewParam(v.Pos(), v.Pkg(), v.Name(), a.Concrete(v.Type())))
		}
		return types.NewTuple(members...)
	case *types.Named:
		if args := a.ConcreteList(t.TypeArgs()); args != nil {
			// Without validation, Instantiate has no error to return.
			instance, _ := types.Instantiate(nil, t.Origin(), args, false)
			return instance
		}
	}
	return t
}

// ConcreteList applies [Args.Concrete] to each type of a list.
func (a Args) ConcreteList(list *types.TypeList) []types.Type {
	var args []types.Type
	for t := range list.Types() {
		args = append(args, a.Concrete(t))
	}
	return args
}
