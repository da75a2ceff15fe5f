package summarize

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A loopBody is code that runs for each entry of a map. It is orderless if each of
// its assignments commutes with itself and the others, and it looks at nothing that
// it assigns for another entry. What its calls do is left to the solver.
type loopBody struct {
	*mapOrderFacts
	block     *ast.BlockStmt
	rest      []ast.Stmt     // what follows the loop
	unique    []types.Object // the variables that differ for each entry
	value     types.Object   // the variable that holds the entry's value; what it points to is taken to be the entry's own
	mayReturn bool           // a return ends the work for one entry, and not the loop
	folded    map[string]fold
}

// A fold is how a variable gathers something from all the entries.
type fold struct {
	operation string
	mentions  int // in the statements that do so
}

func newLoopBody(m *mapOrderFacts, block *ast.BlockStmt, rest []ast.Stmt) *loopBody {
	return &loopBody{mapOrderFacts: m, block: block, rest: rest, folded: map[string]fold{}}
}

// over says which map the entries are of, and which variables, if any, hold them.
func (b *loopBody) over(m, key, value ast.Expr) {
	if obj := b.object(key); obj != nil {
		b.unique = append(b.unique, obj)
	}
	b.value = b.object(value)
	if b.value != nil && b.distinctValues(m, maxCallDepth) {
		b.unique = append(b.unique, b.value)
	}
}

func (m *mapOrderFacts) object(e ast.Expr) types.Object {
	if id, ok := e.(*ast.Ident); ok && id != nil {
		return m.info.ObjectOf(id)
	}
	return nil
}

// distinctValues reports whether m is a map literal whose values are constants
// that all differ, or a variable or parameter that is given only those.
func (b *loopBody) distinctValues(m ast.Expr, depth int) bool {
	if values := b.values[b.object(m)]; len(values) > 0 && depth > 0 {
		return !slices.ContainsFunc(values, func(v ast.Expr) bool { return !b.distinctValues(v, depth-1) })
	}
	lit, ok := m.(*ast.CompositeLit)
	if !ok || len(lit.Elts) == 0 || !is[*types.Map](b.info.TypeOf(lit)) {
		return false
	}
	seen := map[string]bool{}
	for _, entry := range lit.Elts {
		value := b.info.Types[entry.(*ast.KeyValueExpr).Value].Value
		if value == nil || seen[value.ExactString()] {
			return false
		}
		seen[value.ExactString()] = true
	}
	return true
}

func (b *loopBody) orderless() bool {
	if !b.commutes(b.block, false) {
		return false
	}
	for target, f := range b.folded {
		if mentions(b.block, target) > f.mentions || b.handsOn(target) {
			return false
		}
	}
	return true
}

// handsOn reports whether the body gives a call something that target is a part of.
func (b *loopBody) handsOn(target string) bool {
	holds := func(e ast.Expr) bool {
		return strings.HasPrefix(target, strings.TrimPrefix(types.ExprString(e), "&")+".")
	}
	for n := range ast.Preorder(b.block) {
		if call, ok := n.(*ast.CallExpr); ok {
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && holds(method.X) || slices.ContainsFunc(call.Args, holds) {
				return true
			}
		}
	}
	return false
}

// orderlessCall reports whether call, in the body, is of a function of this package
// that is orderless itself, and calls only builtins and plain functions of text.
func (b *loopBody) orderlessCall(call *ast.CallExpr) bool {
	d := b.declOf(call)
	if d == nil {
		return false
	}
	callee := newLoopBody(b.mapOrderFacts, d.Body, nil)
	callee.mayReturn = true
	for i, param := range parameterNames(nil, d.Type) {
		if i < len(call.Args) && b.isUnique(call.Args[i]) {
			callee.unique = append(callee.unique, b.object(param))
		}
	}
	for n := range ast.Preorder(d.Body) {
		if inner, ok := n.(*ast.CallExpr); ok && !b.info.Types[inner.Fun].IsType() {
			name, _ := calledName(inner, b.info)
			if name.Ident == "" || strings.Contains(name.Ident, ".") || !slices.Contains([]string{"", "errors", "fmt", "log", "strconv", "strings"}, name.Pkg) {
				return false
			}
		}
		if index, ok := n.(*ast.IndexExpr); ok && !b.onlyAtKey(types.ExprString(index.X)) {
			return false
		}
	}
	return callee.orderless()
}

// commutes checks a statement. An unlabelled break in a nested one stays within the entry.
func (b *loopBody) commutes(stmt ast.Stmt, nested bool) bool {
	all := func(nested bool, list ...ast.Stmt) bool {
		return !slices.ContainsFunc(list, func(s ast.Stmt) bool { return !b.commutes(s, nested) })
	}
	switch s := stmt.(type) {
	case nil, *ast.DeclStmt, *ast.EmptyStmt:
		return true
	case *ast.BlockStmt:
		return all(nested, s.List...)
	case *ast.IfStmt:
		return b.extreme(s) || all(nested, s.Init, s.Body, s.Else)
	case *ast.SwitchStmt:
		return all(true, s.Init, s.Body)
	case *ast.CaseClause:
		return all(true, s.Body...)
	case *ast.ForStmt:
		return all(true, s.Init, s.Post, s.Body)
	case *ast.RangeStmt:
		return s.Tok != token.ASSIGN && all(true, s.Body)
	case *ast.BranchStmt:
		return s.Label == nil && (nested || s.Tok == token.CONTINUE)
	case *ast.ReturnStmt:
		return b.mayReturn
	case *ast.ExprStmt:
		name, call := calledName(s.X, b.info)
		if name == (ir.Name{Ident: "delete"}) {
			return b.fold(call.Args[0], "delete", 1)
		}
		return call != nil && name != ir.Name{Ident: "copy"} && name != ir.Name{Ident: "clear"}
	case *ast.IncDecStmt:
		return b.ownsTarget(s.X) || b.isInteger(s.X) && b.fold(s.X, "+", 1)
	case *ast.AssignStmt:
		return s.Tok == token.DEFINE || !slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return !b.ownsTarget(e) }) || b.folds(s)
	}
	return false
}

var commutingOperators = map[token.Token]string{
	token.ADD_ASSIGN: "+", token.SUB_ASSIGN: "+", token.MUL_ASSIGN: "*", token.OR_ASSIGN: "|", token.AND_ASSIGN: "&", token.XOR_ASSIGN: "^",
}

// folds reports whether an assignment gathers from the entries in a way that commutes.
func (b *loopBody) folds(s *ast.AssignStmt) bool {
	if len(s.Lhs) > 1 {
		return false
	}
	target := s.Lhs[0]
	if s.Tok != token.ASSIGN {
		return commutingOperators[s.Tok] != "" && b.isInteger(target) && b.fold(target, commutingOperators[s.Tok], 1)
	}
	if slice, _ := b.appended(s); slice != "" {
		return b.sortedFirst(slice, b.rest) && b.fold(target, "append", 2)
	}
	if value := b.info.Types[s.Rhs[0]].Value; value != nil {
		return b.fold(target, value.ExactString(), 1)
	}
	if lit, ok := s.Rhs[0].(*ast.CompositeLit); ok && len(lit.Elts) == 0 {
		return b.fold(target, "{}", 1)
	}
	name, call := calledName(s.Rhs[0], b.info)
	itself := func(e ast.Expr) bool { return types.ExprString(e) == types.ExprString(target) }
	return (name == ir.Name{Ident: "min"} || name == ir.Name{Ident: "max"}) && slices.ContainsFunc(call.Args, itself) && b.fold(target, name.Ident, 2)
}

// extreme reports whether s is like if x > best { best = x }.
func (b *loopBody) extreme(s *ast.IfStmt) bool {
	test, ok := s.Cond.(*ast.BinaryExpr)
	if !ok || s.Init != nil || s.Else != nil || len(s.Body.List) != 1 || test.Op != token.LSS && test.Op != token.GTR {
		return false
	}
	assign, ok := s.Body.List[0].(*ast.AssignStmt)
	return ok && assign.Tok == token.ASSIGN && len(assign.Lhs) == 1 &&
		types.ExprString(assign.Rhs[0]) == types.ExprString(test.X) && types.ExprString(assign.Lhs[0]) == types.ExprString(test.Y) &&
		b.fold(assign.Lhs[0], test.Op.String(), 2)
}

// fold records an operation on target, and reports whether it is the only kind on it.
// The elements of a collection count as one.
func (b *loopBody) fold(target ast.Expr, operation string, mentions int) bool {
	for index, ok := target.(*ast.IndexExpr); ok; index, ok = target.(*ast.IndexExpr) {
		target = index.X
	}
	key := types.ExprString(target)
	old, seen := b.folded[key]
	b.folded[key] = fold{operation, old.mentions + mentions}
	return !seen || old.operation == operation
}

func (b *loopBody) isInteger(e ast.Expr) bool {
	basic, ok := termOf[*types.Basic](b.info.TypeOf(e))
	return ok && basic.Info()&types.IsInteger != 0
}

// ownsTarget reports whether no other entry's turn touches what an assignment to e does.
func (b *loopBody) ownsTarget(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		obj := b.object(e)
		return e.Name == "_" || obj != nil && b.block.Pos() < obj.Pos() && obj.Pos() < b.block.End()
	case *ast.SelectorExpr:
		return b.isValue(e.X) || b.info.Selections[e] != nil && !b.info.Selections[e].Indirect() && b.ownsTarget(e.X)
	case *ast.StarExpr:
		return b.isValue(e.X)
	case *ast.IndexExpr:
		return b.isUnique(e.Index) && b.onlyAtKey(types.ExprString(e.X)) || b.ownsTarget(e.X) && b.isElement(e.X)
	}
	return false
}

func (b *loopBody) isValue(e ast.Expr) bool { return b.value != nil && b.object(e) == b.value }

// isElement reports whether e is an array, or is itself an element of a collection.
func (b *loopBody) isElement(e ast.Expr) bool {
	_, indexed := e.(*ast.IndexExpr)
	return indexed || is[*types.Array](b.info.TypeOf(e))
}

func (b *loopBody) isUnique(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok && b.info.Types[call.Fun].IsType() && keepsValue(b.info.TypeOf(call.Args[0]), b.info.TypeOf(call)) {
		return b.isUnique(call.Args[0])
	}
	return b.object(e) != nil && slices.Contains(b.unique, b.object(e))
}

// onlyAtKey reports whether the body mentions a collection only to index it by the entry.
func (b *loopBody) onlyAtKey(collection string) bool {
	others := mentions(b.block, collection)
	for n := range ast.Preorder(b.block) {
		if index, ok := n.(*ast.IndexExpr); ok && b.isUnique(index.Index) && types.ExprString(index.X) == collection {
			others--
		}
	}
	return others == 0
}

// readsOtherEntries reports whether the body indexes a map by something other than the entry.
func (b *loopBody) readsOtherEntries(m string) bool {
	for n := range ast.Preorder(b.block) {
		if index, ok := n.(*ast.IndexExpr); ok && types.ExprString(index.X) == m && !b.isUnique(index.Index) {
			return true
		}
	}
	return false
}
