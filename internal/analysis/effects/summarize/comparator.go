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
	"strconv"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A sort hides the order that a map gave it only if no two different elements tie.
// To prove that, the comparison is run on two symbols. Each question that it asks
// of them is answered in every way, and wherever the run ends in a tie, the answers
// must have said that the elements are equal in every field.

// Bounds on one proof.
const (
	maxTrials    = 5000
	maxCallDepth = 4
)

// A term spells a value in terms of the two elements. Terms that are spelt alike are equal.
type term = string

const (
	first, second term = "‹a›", "‹b›"
	zero          term = "0"
	yes, no       term = "true", "false"
)

// A trial is one run of a comparison.
type trial struct {
	*mapOrderFacts
	choices, limits []int            // the answer to each question in turn, and how many it has
	asked           int              // how many have been used
	answers         map[[2]term]int  // how the first term compares with the second
	signs           map[term][2]term // the results of three-way comparisons
	unknowns        int              // expressions that it has no term for
	depth           int
	failed          bool // it met code that it cannot run
}

// variables holds the terms of a function's parameters and locals.
type variables map[types.Object]term

// alwaysOrders reports whether tie is false for any two values of type t that differ.
func (m *mapOrderFacts) alwaysOrders(t types.Type, tie func(*trial) bool) bool {
	var choices, limits []int
	for range maxTrials {
		run := &trial{mapOrderFacts: m, choices: choices, limits: limits, answers: map[[2]term]int{}, signs: map[term][2]term{}}
		if tie(run) && !run.knownEqual(first, second, t) && !run.haveOneKey(t) || run.failed {
			return false
		}
		choices, limits = run.choices, run.limits
		for len(choices) > 0 && choices[len(choices)-1] == limits[len(choices)-1]-1 {
			choices, limits = choices[:len(choices)-1], limits[:len(choices)-1]
		}
		if len(choices) == 0 {
			return true
		}
		choices[len(choices)-1]++
	}
	return false
}

func parameterNames(recv *ast.FieldList, sig *ast.FuncType) (names []*ast.Ident) {
	for _, list := range []*ast.FieldList{recv, sig.Params} {
		for i := 0; list != nil && i < len(list.List); i++ {
			names = append(names, list.List[i].Names...)
			if len(list.List[i].Names) == 0 {
				names = append(names, nil)
			}
		}
	}
	return names
}

// totalFunc reports whether a function is a three-way comparison that orders any two different values.
func (m *mapOrderFacts) totalFunc(recv *ast.FieldList, sig *ast.FuncType, body *ast.BlockStmt) bool {
	params := parameterNames(recv, sig)
	if len(params) != 2 || slices.Contains(params, nil) || sig.Results.NumFields() != 1 || m.info.TypeOf(sig.Results.List[0].Type) != types.Typ[types.Int] {
		return false
	}
	a, b := m.object(params[0]), m.object(params[1])
	return types.Identical(a.Type(), b.Type()) && m.alwaysOrders(a.Type(), func(t *trial) bool {
		less := func(x, y term) bool { return t.compare(t.call(body, variables{a: x, b: y}), zero) < 0 }
		return less(first, second) == less(second, first)
	})
}

// totalExpr is totalFunc for a literal, or the name of a function.
func (m *mapOrderFacts) totalExpr(e ast.Expr) bool {
	if lit, ok := m.definition(e).(*ast.FuncLit); ok {
		return m.totalFunc(nil, lit.Type, lit.Body)
	}
	call := &ast.CallExpr{Fun: e}
	if d := m.declOf(call); d != nil {
		return m.totalFunc(d.Recv, d.Type, d.Body)
	}
	name, _ := calledName(call, m.info)
	return library.ComparesTotally(name)
}

// totalLess reports whether less, as sort.Slice takes it, orders any two different elements of slice.
func (m *mapOrderFacts) totalLess(slice, less ast.Expr) bool {
	lit, ok := m.definition(less).(*ast.FuncLit)
	s, isSlice := termOf[*types.Slice](m.info.TypeOf(slice))
	if !ok || !isSlice {
		return false
	}
	params := parameterNames(nil, lit.Type)
	i, j := m.object(params[0]), m.object(params[1])
	return m.alwaysOrders(s.Elem(), func(t *trial) bool {
		a, b := t.value(slice, nil)+"@"+first, t.value(slice, nil)+"@"+second
		return t.holds(t.call(lit.Body, variables{i: a, j: b})) == t.holds(t.call(lit.Body, variables{i: b, j: a}))
	})
}

func (t *trial) choose(limit int) int {
	if t.asked == len(t.choices) {
		t.choices, t.limits = append(t.choices, 0), append(t.limits, limit)
	}
	t.asked++
	return t.choices[t.asked-1]
}

// compare returns the sign of x - y.
func (t *trial) compare(x, y term) int {
	number, err := strconv.Atoi(x)
	switch operands, threeWay := t.signs[x]; {
	case x == y:
		return 0
	case threeWay && y == zero:
		return t.compare(operands[0], operands[1])
	case y == zero && err == nil:
		return cmp.Compare(number, 0)
	case x == zero, y != zero && x > y:
		return -t.compare(y, x)
	}
	key := [2]term{x, y}
	if _, ok := t.answers[key]; !ok {
		t.answers[key] = t.choose(3) - 1
	}
	return t.answers[key]
}

// holds returns the value of a boolean.
func (t *trial) holds(x term) bool {
	if x == yes || x == no {
		return x == yes
	}
	key := [2]term{x, no}
	if _, ok := t.answers[key]; !ok {
		t.answers[key] = t.choose(2)
	}
	return t.answers[key] == 1
}

// knownEqual reports whether the answers so far make x and y, of type typ, the same.
func (t *trial) knownEqual(x, y term, typ types.Type) bool {
	if sign, ok := t.answers[[2]term{x, y}]; ok {
		return sign == 0
	}
	switch u := typ.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if !t.knownEqual(x+"."+f.Name(), y+"."+f.Name(), f.Type()) {
				return false
			}
		}
		return true
	case *types.Array:
		for i := range u.Len() {
			if index := fmt.Sprintf("[%d]", i); !t.knownEqual(x+index, y+index, u.Elem()) {
				return false
			}
		}
		return true
	}
	a, knowA := t.answers[[2]term{x, no}]
	b, knowB := t.answers[[2]term{y, no}]
	return knowA && knowB && a == b
}

// haveOneKey reports whether the answers so far make the elements agree in a field that is their key in every map.
func (t *trial) haveOneKey(element types.Type) bool {
	named, fields := structBehind(element)
	return slices.ContainsFunc(fields, func(f *types.Var) bool {
		return t.knownEqual(first+"."+f.Name(), second+"."+f.Name(), f.Type()) && t.keys.rely(named, f)
	})
}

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
		name == ir.Name{Pkg: library.EntityPath, Ident: "Entity.String"}:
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
