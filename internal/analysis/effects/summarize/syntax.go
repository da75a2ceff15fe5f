package summarize

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// syntaxFacts are what a summary needs and SSA form does not keep.
type syntaxFacts struct {
	named           []*types.Named     // declared, but for interfaces
	elements        map[token.Pos]bool // where composite literals set fields
	copies          map[token.Pos]bool // the variables declared as x := y
	rounded         map[token.Pos]bool // the operators and calls whose value a conversion rounds
	roundedOperands map[operand]bool   // the operands that are conversions
	orderless       map[token.Pos]bool // range statements whose order cannot matter
}

// An operand is the left (0) or right (1) side of the operation at pos.
type operand struct {
	pos  token.Pos
	side int
}

func scanSyntax(files []*ast.File, info *types.Info) syntaxFacts {
	s := syntaxFacts{elements: map[token.Pos]bool{}, copies: map[token.Pos]bool{}, rounded: map[token.Pos]bool{}, roundedOperands: map[operand]bool{}, orderless: map[token.Pos]bool{}}
	statements := func(list []ast.Stmt) {
		for i, stmt := range list {
			if loop, ok := stmt.(*ast.RangeStmt); ok && orderless(loop, list[i+1:], info) {
				s.orderless[loop.For] = true
			}
		}
	}
	for _, f := range files {
		ast.Inspect(f, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.TypeSpec:
				if t, ok := info.Defs[n.Name].Type().(*types.Named); ok && !n.Assign.IsValid() && !types.IsInterface(t) {
					s.named = append(s.named, t)
				}
			case *ast.CompositeLit:
				for _, e := range n.Elts {
					if kv, ok := e.(*ast.KeyValueExpr); ok {
						s.elements[kv.Colon] = true
					} else {
						s.elements[e.Pos()] = true
					}
				}
			case *ast.CallExpr:
				switch x := converted(n, info).(type) {
				case *ast.BinaryExpr:
					s.rounded[x.OpPos] = true
				case *ast.CallExpr:
					s.rounded[x.Lparen] = true
				case *ast.SelectorExpr:
					s.rounded[x.Sel.Pos()] = true
				}
			case *ast.BinaryExpr:
				for side, x := range []ast.Expr{n.X, n.Y} {
					if converted(x, info) != nil {
						s.roundedOperands[operand{n.OpPos, side}] = true
					}
				}
			case *ast.AssignStmt:
				if _, ok := n.Rhs[0].(*ast.Ident); ok && n.Tok == token.DEFINE {
					s.copies[n.Lhs[0].Pos()] = true
				}
				if converted(n.Rhs[0], info) != nil {
					s.roundedOperands[operand{n.Pos(), 1}] = true
				}
			case *ast.BlockStmt:
				statements(n.List)
			case *ast.CaseClause:
				statements(n.Body)
			}
			return true
		})
	}
	return s
}

// converted returns x if e is T(x) for a basic type T, parentheses and signs aside.
func converted(e ast.Expr, info *types.Info) ast.Expr {
	call, ok := unsigned(e).(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !info.Types[call.Fun].IsType() || !is[*types.Basic](info.TypeOf(call)) {
		return nil
	}
	return unsigned(call.Args[0])
}

// unsigned strips parentheses and signs from e.
func unsigned(e ast.Expr) ast.Expr {
	e = ast.Unparen(e)
	if sign, ok := e.(*ast.UnaryExpr); ok && (sign.Op == token.SUB || sign.Op == token.ADD) {
		return unsigned(sign.X)
	}
	return e
}

// orderless reports whether loop does nothing but collect into a slice that
// the next statement sorts: the usual way to put a map's keys in order.
func orderless(loop *ast.RangeStmt, rest []ast.Stmt, info *types.Info) bool {
	if len(loop.Body.List) != 1 || len(rest) == 0 {
		return false
	}
	assign, ok := loop.Body.List[0].(*ast.AssignStmt)
	next, isExpr := rest[0].(*ast.ExprStmt)
	if !ok || !isExpr || len(assign.Lhs) != 1 {
		return false
	}
	slice := types.ExprString(assign.Lhs[0])
	calls := func(e ast.Expr, names ...string) (args []ast.Expr, ok bool) {
		call, ok := e.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || types.ExprString(call.Args[0]) != slice {
			return nil, false
		}
		switch callee := typeutil.Callee(info, call).(type) {
		case *types.Func:
			return call.Args, slices.Contains(names, callee.FullName())
		case *types.Builtin:
			return call.Args, slices.Contains(names, callee.Name())
		}
		return nil, false
	}
	added, appends := calls(assign.Rhs[0], "append")
	_, sorts := calls(next.X, "slices.Sort", "slices.SortFunc", "sort.Ints", "sort.Strings", "sort.Float64s", "sort.Slice")
	return appends && sorts && !slices.ContainsFunc(added[1:], func(e ast.Expr) bool {
		_, plain := e.(*ast.Ident)
		return !plain
	})
}
