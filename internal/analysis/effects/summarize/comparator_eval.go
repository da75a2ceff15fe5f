package summarize

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// This is the interpreter with which a trial runs a comparison. Its values are terms.

// call runs a function's body, and returns its result.
func (t *trial) call(body *ast.BlockStmt, vars variables) term {
	t.depth++
	result, returned := t.run(body.List, vars)
	t.depth--
	t.failed = t.failed || !returned
	return cmp.Or(result, zero)
}

func (t *trial) run(list []ast.Stmt, vars variables) (result term, returned bool) {
	for _, stmt := range list {
		var next []ast.Stmt
		switch s := stmt.(type) {
		case nil:
		case *ast.BlockStmt:
			next = s.List
		case *ast.ReturnStmt:
			if len(s.Results) != 1 {
				t.failed = true
				return "", false
			}
			return t.value(s.Results[0], vars), true
		case *ast.AssignStmt:
			t.failed = t.failed || s.Tok != token.DEFINE && s.Tok != token.ASSIGN
			t.assign(s.Lhs, s.Rhs, vars)
		case *ast.DeclStmt:
			for _, spec := range s.Decl.(*ast.GenDecl).Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					t.assign(identExprs(spec.Names), spec.Values, vars)
				}
			}
		case *ast.IfStmt:
			t.run([]ast.Stmt{s.Init}, vars)
			next = []ast.Stmt{s.Else}
			if t.holds(t.value(s.Cond, vars)) {
				next = s.Body.List
			}
		case *ast.SwitchStmt:
			t.run([]ast.Stmt{s.Init}, vars)
			next = t.chosenCase(s, vars)
		default:
			t.failed = true
		}
		if result, returned := t.run(next, vars); returned {
			return result, true
		}
	}
	return "", false
}

func (t *trial) assign(targets, values []ast.Expr, vars variables) {
	if len(targets) != len(values) {
		t.failed = true
		return
	}
	old := maps.Clone(vars)
	for i, target := range targets {
		obj := t.object(target)
		t.failed = t.failed || obj == nil
		vars[obj] = t.value(values[i], old)
	}
}

func (t *trial) chosenCase(s *ast.SwitchStmt, vars variables) (otherwise []ast.Stmt) {
	t.failed = t.failed || s.Tag != nil
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		if clause.List == nil {
			otherwise = clause.Body
		} else if slices.ContainsFunc(clause.List, func(e ast.Expr) bool { return t.holds(t.value(e, vars)) }) {
			return clause.Body
		}
	}
	return otherwise
}

func (t *trial) value(e ast.Expr, vars variables) term {
	if c := t.info.Types[e].Value; c != nil {
		return c.ExactString()
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return cmp.Or(vars[t.object(e)], e.Name)
	case *ast.SelectorExpr:
		return t.value(e.X, vars) + "." + e.Sel.Name
	case *ast.IndexExpr:
		x, index := t.value(e.X, vars), t.value(e.Index, vars)
		if element, ok := strings.CutPrefix(index, x+"@"); ok {
			return element
		}
		return x + "[" + index + "]"
	case *ast.SliceExpr:
		if e.Low == nil && e.High == nil {
			return t.value(e.X, vars)
		}
	case *ast.UnaryExpr:
		switch x := t.value(e.X, vars); e.Op {
		case token.NOT:
			return fmt.Sprint(!t.holds(x))
		case token.SUB:
			return t.threeWay(zero, x)
		case token.AND: // fields are selected through a pointer alike
			return x
		}
	case *ast.BinaryExpr:
		return t.binary(e, vars)
	case *ast.CallExpr:
		return t.result(e, vars)
	}
	t.unknowns++
	return fmt.Sprintf("‹unknown %d›", t.unknowns)
}

// threeWay returns a term that has the sign of x - y.
func (t *trial) threeWay(x, y term) term {
	result := "(" + x + " <=> " + y + ")"
	t.signs[result] = [2]term{x, y}
	return result
}

func (t *trial) binary(e *ast.BinaryExpr, vars variables) term {
	x := t.value(e.X, vars)
	if e.Op == token.LAND && !t.holds(x) || e.Op == token.LOR && t.holds(x) {
		return x
	}
	y := t.value(e.Y, vars)
	var kind types.BasicInfo
	if basic, ok := termOf[*types.Basic](t.info.TypeOf(e.X)); ok {
		kind = basic.Info()
	}
	switch e.Op {
	case token.LAND, token.LOR:
		return y
	case token.EQL, token.NEQ:
		if kind&types.IsBoolean != 0 {
			return fmt.Sprint(t.holds(x) == t.holds(y) == (e.Op == token.EQL))
		}
		fallthrough
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return fmt.Sprint(constant.Compare(constant.MakeInt64(int64(t.compare(x, y))), e.Op, constant.MakeInt64(0)))
	case token.MUL:
		if x == "-1" {
			return t.threeWay(zero, y)
		} else if y == "-1" {
			return t.threeWay(zero, x)
		}
	case token.SUB:
		if kind&types.IsInteger != 0 && kind&types.IsUnsigned == 0 {
			return t.threeWay(x, y)
		}
	}
	return "(" + x + e.Op.String() + y + ")"
}

func (t *trial) result(call *ast.CallExpr, vars variables) term {
	var args []term
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && t.info.Selections[method] != nil && t.info.Selections[method].Kind() == types.MethodVal {
		receiver, path := t.value(method.X, vars), t.info.Selections[method].Index()
		if len(path) > 1 {
			receiver += fmt.Sprint(path[:len(path)-1]) // an embedded field
		}
		args = append(args, receiver)
	}
	for _, arg := range call.Args {
		args = append(args, t.value(arg, vars))
	}
	name, _ := calledName(call, t.info)
	switch d := t.declOf(call); {
	case t.info.Types[call.Fun].IsType() && keepsValue(t.info.TypeOf(call.Args[0]), t.info.TypeOf(call)),
		name == ir.Name{Pkg: model.EntityPath, Ident: "Entity.String"}:
		return args[0]
	case library.ComparesTotally(name) && len(args) == 2:
		return t.threeWay(args[0], args[1])
	case name == ir.Name{Pkg: "cmp", Ident: "Less"} && len(args) == 2:
		return fmt.Sprint(t.compare(args[0], args[1]) < 0)
	case name == ir.Name{Pkg: "cmp", Ident: "Or"} && !call.Ellipsis.IsValid():
		if i := slices.IndexFunc(args, func(x term) bool { return t.compare(x, zero) != 0 }); i >= 0 {
			return args[i]
		}
		return zero
	case d != nil && t.depth < maxCallDepth && !t.failed && len(parameterNames(d.Recv, d.Type)) == len(args):
		inner := variables{}
		for i, param := range parameterNames(d.Recv, d.Type) {
			inner[t.object(param)] = args[i]
		}
		result := t.call(d.Body, inner)
		if !t.failed {
			return result
		}
		t.failed = false // its result is then just a term
	}
	return t.value(call.Fun, vars) + "(" + strings.Join(args, ", ") + ")"
}

// declOf returns the function that call calls, if it is this package's.
func (m *mapOrderFacts) declOf(call *ast.CallExpr) *ast.FuncDecl {
	return m.decls[typeutil.StaticCallee(m.info, call)]
}

// keepsValue reports whether a conversion leaves different values different.
func keepsValue(from, to types.Type) bool {
	if types.Identical(from.Underlying(), to.Underlying()) {
		return true
	}
	a, okA := from.Underlying().(*types.Basic)
	b, okB := to.Underlying().(*types.Basic)
	if !okA || !okB || a.Info()&b.Info()&types.IsInteger == 0 {
		return false
	}
	sizes := types.SizesFor("gc", "amd64")
	return sizes.Sizeof(a) <= sizes.Sizeof(b)
}
