package analysis

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A strings.Builder that has moved can still be read. So one may be written where
// a test shows that it has not been before.

// A guard is a condition that has a known value when some code is reached.
type guard struct {
	test  ast.Expr
	value bool
	block []ast.Stmt // the statements that it guards
	path  []ast.Node // the nodes around the code, the innermost first
}

// guardsOf returns those of the if statements around some code, and of the ones before it that leave its block.
func guardsOf(path []ast.Node) (guards []guard) {
	var add func(test ast.Expr, value bool, block []ast.Stmt)
	add = func(test ast.Expr, value bool, block []ast.Stmt) {
		test = ast.Unparen(test)
		if not, ok := test.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			add(not.X, !value, block)
		} else if both, ok := test.(*ast.BinaryExpr); ok && (both.Op == token.LAND && value || both.Op == token.LOR && !value) {
			add(both.X, value, block)
			add(both.Y, value, block)
		} else {
			guards = append(guards, guard{test, value, block, path})
		}
	}
	for i := 1; i < len(path); i++ {
		switch n := path[i].(type) {
		case *ast.IfStmt:
			if block, ok := path[i-1].(*ast.BlockStmt); ok {
				add(n.Cond, block == n.Body, block.List)
			}
		case *ast.BlockStmt:
			for j, stmt := range n.List {
				if exit, ok := stmt.(*ast.IfStmt); ok && exit.End() <= path[i-1].Pos() && len(exit.Body.List) > 0 && leaves(exit.Body.List[len(exit.Body.List)-1]) {
					add(exit.Cond, false, n.List[j+1:])
				}
			}
		}
	}
	return guards
}

func leaves(n ast.Node) bool {
	switch n.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

// showsEmpty reports whether a guard shows that the builder at a trail has no text. Unless there
// is a single value for it to be in, the guarded code must spell it as the test does.
func (c *checker) showsEmpty(g guard, trail solve.Trail, single bool) bool {
	test, ok := g.test.(*ast.BinaryExpr)
	if !ok || !(test.Op == token.EQL && g.value || (test.Op == token.NEQ || test.Op == token.GTR) && !g.value) {
		return false
	}
	call, ok := test.X.(*ast.CallExpr)
	if none := c.Info.Types[test.Y].Value; !ok || none == nil || none.ExactString() != "0" && none.ExactString() != `""` {
		return false
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || c.Info.TypeOf(method.X) == nil || c.Info.TypeOf(method.X).String() != "strings.Builder" {
		return false
	}
	_, fields, _ := strings.Cut(types.ExprString(method.X), ".")
	return single && string(trail) == fields+"." || mentionsReceiver(g.path, call)
}

// passesOnce reports whether a guard is a bool field of a component that is false, and that
// the guarded code is sure to set, while nothing in the package clears it.
func (c *checker) passesOnce(g guard, component model.Name) bool {
	flag, ok := g.test.(*ast.SelectorExpr)
	if !ok || g.value || c.Info.Selections[flag] == nil {
		return false
	}
	if owner, _ := ir.Deref(c.Info.TypeOf(flag.X)); nameOf(owner) != irName(component) {
		return false
	}
	isFlag := func(e ast.Expr) bool {
		field, ok := ast.Unparen(e).(*ast.SelectorExpr)
		return ok && c.Info.Uses[field.Sel] == c.Info.Uses[flag.Sel]
	}
	sets := func(n ast.Node) bool {
		s, ok := n.(*ast.AssignStmt)
		return ok && len(s.Lhs) == 1 && isFlag(s.Lhs[0]) && c.Info.Types[s.Rhs[0]].Value == constant.MakeBool(true)
	}
	for _, f := range c.Files {
		for n := range ast.Preorder(f) {
			assignment, assigns := n.(*ast.AssignStmt)
			address, takes := n.(*ast.UnaryExpr)
			if assigns && !sets(n) && slices.ContainsFunc(assignment.Lhs, isFlag) || takes && address.Op == token.AND && isFlag(address.X) {
				return false
			}
		}
	}
	for _, stmt := range g.block {
		if sets(stmt) {
			return types.ExprString(stmt.(*ast.AssignStmt).Lhs[0]) == types.ExprString(flag)
		}
		for n := range ast.Preorder(stmt) {
			if _, returns := n.(*ast.ReturnStmt); returns {
				return false
			}
		}
	}
	return false
}

// isSoleWriter reports whether no other system of the package can write the builder at a trail: each that
// may write its component, with the package's functions that it names, only reads builders in fields of that name.
func (s *subject) isSoleWriter(kept *region, trail solve.Trail) bool {
	steps := strings.FieldsFunc(string(trail), func(r rune) bool { return r == '.' || r == '*' })
	if len(steps) == 0 || s.system == nil {
		return false
	}
	var others []*ast.FuncDecl
	for _, sys := range systemsAndHooks(s.model(s.path)) {
		writes := func(a model.Access) bool { return a.Write && a.Data.Name == kept.data.Name }
		if sys != s.system && (sys.TakesWorld() || slices.ContainsFunc(sys.Accesses(), writes)) {
			if sys.Instance != nil {
				return false // it names neither the component's fields nor the methods that it runs
			}
			others = append(others, s.decls[irName(sys.Name)])
		}
	}
	for i := 0; i < len(others); i++ {
		readers := map[ast.Expr]bool{}
		for n := range ast.Preorder(others[i]) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				readers[n.X] = slices.Contains([]string{"Cap", "Len", "Reset", "String"}, n.Sel.Name)
				if n.Sel.Name == steps[len(steps)-1] && !readers[n] && s.Info.TypeOf(n).String() == "strings.Builder" {
					return false
				}
			case *ast.Ident:
				if fn, ok := s.Info.Uses[n].(*types.Func); ok && s.decls[ir.FuncName(fn)] != nil && !slices.Contains(others, s.decls[ir.FuncName(fn)]) {
					others = append(others, s.decls[ir.FuncName(fn)])
				}
			}
		}
	}
	return true
}
