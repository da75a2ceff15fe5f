package summarize

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// mapOrderFacts say where the order of a map's entries cannot matter.
type mapOrderFacts struct {
	info   *types.Info
	decls  map[*types.Func]*ast.FuncDecl
	values map[types.Object][]ast.Expr // all that the package gives a variable or parameter; nil for what has no expression
	keys   *mapKeys                    // nil where what is sorted may be other than the values of one map

	sorts          map[token.Pos]sorting   // by the loop that only collects what it sorts
	sortedLoops    map[token.Pos]token.Pos // those loops, by the call that sorts with a func
	repeats        map[token.Pos]ir.Repeat // of loops and calls
	orderlessFuncs map[*ast.FuncLit]bool
	rereads        map[token.Pos]bool // the calls of maps.DeleteFunc whose func looks at other entries
}

// A sorting says what a statement does to the order of a slice.
type sorting uint8

const (
	noSort     sorting = iota
	totalSort          // the result is the same whatever the order was
	sortByFunc         // it is if a func, which the solver finds, is total
	sortWithTies
)

func scanMapOrder(files []*ast.File, info *types.Info) *mapOrderFacts {
	m := &mapOrderFacts{
		info: info, decls: map[*types.Func]*ast.FuncDecl{}, values: map[types.Object][]ast.Expr{},
		sorts: map[token.Pos]sorting{}, sortedLoops: map[token.Pos]token.Pos{}, repeats: map[token.Pos]ir.Repeat{},
		orderlessFuncs: map[*ast.FuncLit]bool{}, rereads: map[token.Pos]bool{},
		keys: &mapKeys{files: files, info: info, verdicts: map[*types.Var]bool{}},
	}
	var atStart []ast.Stmt
	for _, f := range files {
		for _, d := range f.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Body != nil {
				fn, _ := info.Defs[d.Name].(*types.Func)
				m.decls[fn] = d
				if d.Recv == nil && d.Name.Name == "init" {
					atStart = append(atStart, d.Body.List...)
				}
			}
		}
	}
	for _, f := range files {
		ast.Inspect(f, m.noteValues)
	}
	for _, init := range info.InitOrder {
		m.collection(init.Lhs[0].Name(), init.Rhs, atStart)
	}
	for _, f := range files {
		for n := range ast.Preorder(f) {
			switch n := n.(type) {
			case *ast.BlockStmt:
				m.statements(n.List)
			case *ast.CaseClause:
				m.statements(n.Body)
			case *ast.CallExpr:
				m.callback(n, nil)
			}
		}
	}
	return m
}

func identExprs(names []*ast.Ident) (list []ast.Expr) {
	for _, name := range names {
		list = append(list, name)
	}
	return list
}

func (m *mapOrderFacts) noteValues(n ast.Node) bool {
	var targets, values []ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		targets, values = n.Lhs, n.Rhs
	case *ast.ValueSpec:
		targets, values = identExprs(n.Names), n.Values
	case *ast.CallExpr:
		if d := m.declOf(n); d != nil && d.Recv == nil && !d.Name.IsExported() {
			targets, values = identExprs(parameterNames(nil, d.Type)), n.Args
		}
	}
	if len(targets) != len(values) {
		values = make([]ast.Expr, len(targets))
	}
	for i, target := range targets {
		if obj := m.object(target); obj != nil {
			m.values[obj] = append(m.values[obj], values[i])
		}
	}
	return true
}

// definition returns the value of e, if that is a variable which is given only one, or else e.
func (m *mapOrderFacts) definition(e ast.Expr) ast.Expr {
	if values := m.values[m.object(e)]; len(values) == 1 {
		return values[0]
	}
	return e
}

func (m *mapOrderFacts) statements(list []ast.Stmt) {
	for i, stmt := range list {
		switch stmt := stmt.(type) {
		case *ast.RangeStmt:
			m.loop(stmt, list[i+1:])
		case *ast.ExprStmt:
			m.callback(stmt.X, list[i+1:])
		case *ast.AssignStmt:
			m.collection(types.ExprString(stmt.Lhs[0]), stmt.Rhs[0], list[i+1:])
		}
	}
}

// collection notes a call that collects an iterator into a slice which rest sorts.
func (m *mapOrderFacts) collection(slice string, value ast.Expr, rest []ast.Stmt) {
	name, call := calledName(value, m.info)
	if name.Pkg == "slices" && name.Ident == "Collect" && m.sortedFirst(slice, rest) || name.Pkg == "maps" && name.Ident == "Collect" {
		m.repeats[call.Lparen] = ir.Orderless
	}
}

func (m *mapOrderFacts) loop(loop *ast.RangeStmt, rest []ast.Stmt) {
	name, call := calledName(loop.X, m.info)
	body := newLoopBody(m, loop.Body, rest)
	switch {
	case is[*types.Map](m.info.TypeOf(loop.X)):
		body.over(loop.X, loop.Key, loop.Value)
		m.collectingLoop(loop, rest)
	case name.Pkg == "maps" && name.Ident == "Values":
		body.over(call.Args[0], nil, loop.Key)
	case name.Pkg == "maps":
		body.over(call.Args[0], loop.Key, loop.Value)
	default:
		return
	}
	if loop.Tok == token.ASSIGN || !body.orderless() {
		return
	}
	m.repeats[loop.For], m.repeats[loop.Range] = ir.Orderless, ir.Orderless
	for n := range ast.Preorder(loop.Body) {
		if call, ok := n.(*ast.CallExpr); ok && !body.orderlessCall(call) {
			m.repeats[call.Lparen] = ir.PerEntry
		}
	}
}

// collectingLoop notes a loop that does nothing but collect into a slice that the
// next statement sorts: the usual way to put a map's keys in order.
func (m *mapOrderFacts) collectingLoop(loop *ast.RangeStmt, rest []ast.Stmt) {
	if len(loop.Body.List) != 1 || len(rest) == 0 || loop.Tok == token.ASSIGN {
		return
	}
	slice, added := m.appended(loop.Body.List[0])
	computed := func(e ast.Expr) bool {
		_, plain := e.(*ast.Ident)
		return !plain
	}
	if slice == "" || slices.ContainsFunc(added, computed) {
		return
	}
	how, call := m.sortOf(slice, rest[0])
	m.sorts[loop.For] = how
	if how == sortByFunc {
		m.sortedLoops[call.Lparen] = loop.For
	}
}

// appended returns s and the rest of the arguments, if stmt is s = append(s, …).
func (m *mapOrderFacts) appended(stmt ast.Stmt) (slice string, added []ast.Expr) {
	if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Lhs) == 1 {
		slice = types.ExprString(assign.Lhs[0])
		if name, call := calledName(assign.Rhs[0], m.info); name == (ir.Name{Ident: "append"}) && types.ExprString(call.Args[0]) == slice {
			return slice, call.Args[1:]
		}
	}
	return "", nil
}

// sortOf says how stmt sorts a slice, and by which call.
func (m *mapOrderFacts) sortOf(slice string, stmt ast.Stmt) (sorting, *ast.CallExpr) {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return noSort, nil
	}
	name, call := calledName(expr.X, m.info)
	if call == nil || len(call.Args) == 0 || types.ExprString(call.Args[0]) != slice {
		return noSort, nil
	}
	switch name.Pkg + "." + name.Ident {
	case "slices.Sort", "sort.Ints", "sort.Strings", "sort.Float64s":
		return totalSort, call
	case "slices.SortFunc", "slices.SortStableFunc":
		return sortByFunc, call
	case "sort.Slice", "sort.SliceStable":
		if m.totalLess(call.Args[0], call.Args[1]) {
			return totalSort, call
		}
		return sortWithTies, call
	}
	return noSort, nil
}

// sortedFirst reports whether the first of some statements to mention a slice leaves no trace of its order.
func (m *mapOrderFacts) sortedFirst(slice string, list []ast.Stmt) bool {
	i := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return mentions(stmt, slice) > 0 })
	if i < 0 {
		return false
	}
	keyless := *m
	keyless.keys = nil
	how, call := keyless.sortOf(slice, list[i])
	return how == totalSort || how == sortByFunc && keyless.totalExpr(call.Args[1])
}

// mentions counts the expressions in n that are spelt so.
func mentions(n ast.Node, spelling string) (count int) {
	for n := range ast.Preorder(n) {
		switch n.(type) {
		case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
			if types.ExprString(n.(ast.Expr)) == spelling {
				count++
			}
		}
	}
	return count
}

// callback notes what the literal does, if e is maps.DeleteFunc(m, func…).
func (m *mapOrderFacts) callback(e ast.Expr, rest []ast.Stmt) {
	name, call := calledName(e, m.info)
	if name != (ir.Name{Pkg: "maps", Ident: "DeleteFunc"}) || len(call.Args) < 2 {
		return
	}
	lit, ok := m.definition(call.Args[1]).(*ast.FuncLit)
	if _, done := m.rereads[call.Lparen]; done || !ok {
		return
	}
	params := append(parameterNames(nil, lit.Type), nil, nil)
	body := newLoopBody(m, lit.Body, rest)
	body.over(call.Args[0], params[0], params[1])
	body.mayReturn = true
	m.orderlessFuncs[lit] = body.orderless()
	m.rereads[call.Lparen] = body.readsOtherEntries(types.ExprString(call.Args[0]))
}

func (l *lowerer) mapRange(v *ssa.Range) {
	facts := l.syntax.mapOrder
	note := ir.Op{Kind: ir.MapOrder, Text: "ranges over a map", Repeat: facts.repeats[v.Pos()]}
	switch facts.sorts[v.Pos()] {
	case sortWithTies:
		note.Text = ir.LeavesTies
		fallthrough
	case noSort:
		l.noteAt(v.Pos(), note)
	}
}

func (l *lowerer) mapOrderCall(call *ssa.Call) {
	facts := l.syntax.mapOrder
	if loop, ok := facts.sortedLoops[call.Pos()]; ok {
		l.noteAt(loop, ir.Op{Kind: ir.MapOrder, Args: l.regsOf(call.Call.Args[1:])})
	}
	if facts.rereads[call.Pos()] {
		l.note(ir.MapOrder, ir.ReadsInMapOrder)
	}
	if isLen(call) && is[*types.Map](call.Call.Args[0].Type()) {
		l.emit(ir.Op{Code: ir.OpNote, Kind: ir.MapOrder, Repeat: ir.Counts, Args: l.regsOf(call.Call.Args)})
	}
}
