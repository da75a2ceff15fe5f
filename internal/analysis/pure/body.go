package pure

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/generic"
)

// A body judges the syntax of one function.
type body struct {
	*checker
	info     *types.Info
	typeArgs generic.Args
}

func (b body) typeOf(e ast.Expr) types.Type { return b.typeArgs.Concrete(b.info.TypeOf(e)) }

func (b body) allows(d *ast.FuncDecl) bool {
	// A named result starts as nil.
	for result := range b.info.Defs[d.Name].(*types.Func).Signature().Results().Variables() {
		if result.Name() != "" && isPointer(b.typeArgs.Concrete(result.Type())) {
			return false
		}
	}
	return b.all(d.Body)
}

// all reports whether the nodes, and all within them, are allowed.
func (b body) all(nodes ...ast.Node) bool {
	ok := true
	for _, root := range nodes {
		ast.Inspect(root, func(n ast.Node) bool {
			e, isExpr := n.(ast.Expr)
			switch {
			case n == nil || !ok:
			case isExpr:
				ok = b.expr(e)
			default:
				ok = b.statement(n)
			}
			return ok && !isExpr
		})
	}
	return ok
}

// statement judges what is no expression, without what is within it.
func (b body) statement(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.CaseClause, *ast.ReturnStmt, *ast.BranchStmt, *ast.LabeledStmt,
		*ast.ExprStmt, *ast.EmptyStmt, *ast.DeclStmt, *ast.GenDecl, *ast.CommentGroup, *ast.Comment:
		return true
	case *ast.SwitchStmt:
		return n.Tag == nil || comparesSafely(b.typeOf(n.Tag))
	case *ast.RangeStmt:
		return n.Tok != token.ASSIGN && (n.Value == nil || !isPointer(b.typeOf(n.Value)))
	case *ast.ValueSpec:
		return len(n.Values) > 0 || !isPointer(b.typeOf(n.Type))
	case *ast.IncDecStmt:
		return !b.isGlobal(n.X)
	case *ast.AssignStmt:
		return !slices.ContainsFunc(n.Lhs, b.isGlobal) && b.operator(n.Tok, n.Lhs[0], n.Rhs[0])
	}
	return false
}

func (b body) expr(e ast.Expr) bool {
	tv := b.info.Types[e]
	name, _ := e.(*ast.Ident)
	if _, isLabel := b.info.ObjectOf(name).(*types.Label); isLabel || tv.Value != nil || tv.IsType() {
		return true
	}
	t := b.typeOf(e)
	if tv.IsNil() || t != nil && !isValue(t) {
		return false
	}
	// A pointer that is read from memory may be nil, or shared.
	loadsPointer := t != nil && isPointer(t)
	switch e := e.(type) {
	case *ast.Ident:
		return !loadsPointer || !b.isGlobal(e)
	case *ast.ParenExpr:
		return b.expr(e.X)
	case *ast.StarExpr:
		return !loadsPointer && isPointer(b.typeOf(e.X)) && b.expr(e.X)
	case *ast.SelectorExpr:
		return !loadsPointer && b.selects(e)
	case *ast.IndexExpr:
		_, isArray := pointee(b.typeOf(e.X)).Underlying().(*types.Array)
		return !loadsPointer && isArray && b.isConstant(e.Index) && b.expr(e.X)
	case *ast.UnaryExpr:
		return (e.Op != token.AND || !b.isGlobal(e.X)) && b.expr(e.X)
	case *ast.BinaryExpr:
		return b.operator(e.Op, e.X, e.Y) && b.all(e.X, e.Y)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, b.refuses)
	case *ast.KeyValueExpr:
		return b.expr(e.Value)
	case *ast.CallExpr:
		return b.calls(e) && !slices.ContainsFunc(e.Args, b.refuses)
	}
	return false
}

func (b body) refuses(e ast.Expr) bool { return !b.expr(e) }

func (b body) isConstant(e ast.Expr) bool { return b.info.Types[e].Value != nil }

// operator reports whether op cannot panic on these operands.
func (b body) operator(op token.Token, x, y ast.Expr) bool {
	switch op {
	case token.QUO, token.REM, token.QUO_ASSIGN, token.REM_ASSIGN:
		return b.isConstant(y) || isBasic(b.typeOf(y), types.IsFloat|types.IsComplex)
	case token.SHL, token.SHR, token.SHL_ASSIGN, token.SHR_ASSIGN:
		return b.isConstant(y) || isBasic(b.typeOf(y), types.IsUnsigned)
	case token.EQL, token.NEQ:
		return comparesSafely(b.typeOf(x))
	}
	return true
}

// selects reports whether the way to a field or method follows no stored pointer.
func (b body) selects(e *ast.SelectorExpr) bool {
	sel := b.info.Selections[e]
	if sel == nil {
		return true // a name of another package
	}
	t := b.typeOf(e.X)
	member, path, _ := types.LookupFieldOrMethod(t, true, sel.Obj().Pkg(), sel.Obj().Name())
	if member == nil {
		return false
	}
	t = pointee(t)
	for _, i := range path[:len(path)-1] {
		fields, ok := t.Underlying().(*types.Struct)
		if !ok || isPointer(fields.Field(i).Type()) {
			return false
		}
		t = fields.Field(i).Type()
	}
	return b.expr(e.X)
}

// calls judges what a call calls.
func (b body) calls(call *ast.CallExpr) bool {
	if b.info.Types[call.Fun].IsType() {
		return true
	}
	name := generic.Name(call.Fun)
	switch callee := b.info.Uses[name].(type) {
	case *types.Builtin:
		return slices.Contains([]string{"min", "max", "len", "real", "imag", "complex"}, callee.Name())
	case *types.Func:
		if callee.Signature().Recv() != nil {
			selector, ok := generic.Bare(call.Fun).(*ast.SelectorExpr)
			return ok && b.callsMethod(selector, callee)
		}
		return b.isPure(callee.Pkg().Path(), callee.Name(), b.typeArgs.ConcreteList(b.info.Instances[name].TypeArgs)...)
	}
	return false
}

// callsMethod judges the method that e selects. That goes by the receiver's own type,
// since for a type parameter the one that is declared is the constraint's.
func (b body) callsMethod(e *ast.SelectorExpr, declared *types.Func) bool {
	found, _, _ := types.LookupFieldOrMethod(b.typeOf(e.X), true, declared.Pkg(), declared.Name())
	method, ok := found.(*types.Func)
	if !ok || method.Pkg() == nil {
		return false
	}
	recv := method.Signature().Recv().Type()
	named, ok := types.Unalias(pointee(recv)).(*types.Named)
	own := b.typeArgs.ConcreteList(b.info.Instances[e.Sel].TypeArgs) // of a generic method
	return ok && !(isPointer(recv) && b.isGlobal(e.X)) && b.selects(e) &&
		b.isPure(method.Pkg().Path(), nameOf(method.Origin()), slices.Concat(slices.Collect(named.TypeArgs().Types()), own)...)
}

// isGlobal reports whether e is a package variable, or a part of one.
func (b body) isGlobal(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, ok := b.info.Uses[e].(*types.Var)
		return ok && v.Kind() == types.PackageVar
	case *ast.SelectorExpr:
		return b.isGlobal(e.Sel) || b.isGlobal(e.X)
	case *ast.IndexExpr:
		return b.isGlobal(e.X)
	}
	return false
}

// isValue reports whether pure code may hold a t. It may not take the references out of a struct or array.
func isValue(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array, *types.Pointer:
		return true
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return !isValue(v.Type()) })
	}
	return !isCompound(t)
}

// isCompound reports whether t is more than a number, bool or string.
func isCompound(t types.Type) bool { return !isBasic(t, types.IsConstType) }

// comparesSafely reports whether t holds no interface, whose comparison can panic.
func comparesSafely(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return !comparesSafely(f.Type()) })
	case *types.Array:
		return comparesSafely(u.Elem())
	}
	return !isCompound(t)
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isPointer(t types.Type) bool { return t != nil && pointee(t) != t }

// pointee returns what t points at, or else t.
func pointee(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}
