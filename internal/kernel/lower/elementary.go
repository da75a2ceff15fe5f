package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// elementaryOps returns the results of a function of package num, or of its namesake in
// math, and nothing for any other function. Those of math32 count only if they cannot be inlined.
func elementaryOps(f *types.Func) []ir.Op {
	path := f.Pkg().Path()
	if path != "math" && path != ir.NumPath && (path != math32 || !slices.Contains([]string{"Exp", "Exp2", "Log", "Pow"}, f.Name())) {
		return nil
	}
	if f.Name() == "Sincos" {
		return []ir.Op{ir.Sin, ir.Cos}
	}
	for op := ir.Sin; op.IsElementary(); op++ {
		if op.Func() == f.Name() {
			return []ir.Op{op}
		}
	}
	return nil
}

// elementary returns the results of a call that computes ops.
func (l *lowerer) elementary(e *ast.CallExpr, ops []ir.Op, args []*object) (results []*object) {
	typ := args[0].typ
	declared := l.basic(e, typ)
	t := declared
	if l.isWidened(e) {
		t = ir.Float32
	}
	numbers := make([]*vectorize.Var, len(args))
	for i, a := range args {
		numbers[i] = l.Op(ir.Convert, t, l.scalar(e, a))
	}
	name, all := ops[0].Func(), ops
	if ops[0] == ir.Sin || ops[0] == ir.Cos {
		name, all = "Sincos", []ir.Op{ir.Sin, ir.Cos} // so that a call for the other costs nothing
	}
	values := l.Elementary(all, numbers, func() []*vectorize.Var { return l.inlineNum(e, name, numbers) })
	for _, op := range ops {
		results = append(results, &object{typ: typ, v: l.Op(ir.Convert, declared, values[slices.Index(all, op)])})
	}
	return results
}

// inlineNum lowers the body of a function of package num. It needs no guard, as
// no release changes its results.
func (l *lowerer) inlineNum(e *ast.CallExpr, name string, numbers []*vectorize.Var) (results []*vectorize.Var) {
	pkg, err := l.in.Import(ir.NumPath)
	if err != nil {
		l.refuse(e, "it calls %s, but %v", name, err)
	}
	t := types.Universe.Lookup(numbers[0].Type.String()).Type()
	var args []*object
	for _, v := range numbers {
		args = append(args, &object{typ: t, v: v})
	}
	c := &closure{fn: findFunction(pkg, name)}
	c.bindTypes([]types.Type{t})
	for _, o := range l.inline(e, c, args) {
		results = append(results, l.scalar(e, o))
	}
	return results
}

// isWidened reports whether e calls a function of package math in float64 only because
// that has none for float32: its arguments are float32 values, and its results become such.
func (l *lowerer) isWidened(e *ast.CallExpr) bool {
	callee := ast.Unparen(e.Fun)
	if s, ok := callee.(*ast.SelectorExpr); ok {
		callee = s.Sel
	}
	id, _ := callee.(*ast.Ident)
	if f, ok := l.info().Uses[id].(*types.Func); !ok || f.Pkg().Path() != "math" {
		return false
	}
	if slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return !l.holdsFloat32(arg) }) {
		return false
	}
	user := l.frame.fn.parentOf(e)
	if _, pair := l.info().TypeOf(e).(*types.Tuple); !pair {
		return l.convertsToFloat32(user)
	}
	// Sincos cannot stand in a conversion, so its new variables must, wherever they are used.
	assign, ok := user.(*ast.AssignStmt)
	return ok && !slices.ContainsFunc(assign.Lhs, func(result ast.Expr) bool { return !l.onlyNarrowed(result) })
}

// holdsFloat32 reports whether e is a float32, converted, or a constant that a float32 holds exactly.
func (l *lowerer) holdsFloat32(e ast.Expr) bool {
	if c := l.info().Types[e].Value; c != nil {
		x, _ := constant.Float64Val(constant.ToFloat(c))
		return float64(float32(x)) == x
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && l.info().Types[call.Fun].IsType() && l.isFloat32(call.Args[0])
}

// onlyNarrowed reports whether e is blank, or declares a variable whose every use is a conversion to float32.
func (l *lowerer) onlyNarrowed(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	if !ok || l.info().Defs[id] == nil {
		return ok && id.Name == "_"
	}
	for n := range ast.Preorder(l.frame.fn.syntax) {
		use, ok := n.(*ast.Ident)
		if ok && l.info().Uses[use] == l.info().Defs[id] && !l.convertsToFloat32(l.frame.fn.parentOf(use)) {
			return false
		}
	}
	return true
}

func (l *lowerer) convertsToFloat32(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	return ok && l.info().Types[call.Fun].IsType() && l.isFloat32(call)
}

func (l *lowerer) isFloat32(e ast.Expr) bool {
	t, _ := basicType(l.typeOf(e))
	return t == ir.Float32
}

// parentOf returns the node that has e as an operand, parentheses aside.
func (f *function) parentOf(e ast.Expr) (parent ast.Node) {
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if operand, ok := n.(ast.Expr); ok && ast.Unparen(operand) == e {
			parent = stack[len(stack)-1]
		}
		return parent == nil
	})
	return parent
}
