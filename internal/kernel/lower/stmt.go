package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A target is a statement that break or continue can name.
type target struct {
	label       string
	after, next *vectorize.Label // next is nil for a switch
}

// stmts lowers a list. In the system itself a refused statement does not hide
// the next; in a helper it abandons the call.
func (l *lowerer) stmts(list []ast.Stmt) {
	for _, s := range list {
		if l.frame.caller != nil {
			l.stmt(s, "")
			continue
		}
		targets := l.frame.targets
		l.attempt(func() { l.stmt(s, "") })
		l.frame.targets = targets
	}
}

func (l *lowerer) stmt(s ast.Stmt, label string) {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		l.stmts(s.List)
	case *ast.LabeledStmt:
		l.stmt(s.Stmt, s.Label.Name)
	case *ast.ExprStmt:
		l.values([]ast.Expr{s.X})
	case *ast.DeclStmt:
		l.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		l.assignment(s)
	case *ast.IncDecStmt:
		op := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		dst := l.expr(s.X)
		l.update(s, dst, op, l.Op(ir.Convert, l.basic(s, dst.typ), l.Const(ir.Int32, 1)))
	case *ast.IfStmt:
		l.ifStmt(s)
	case *ast.SwitchStmt:
		l.switchStmt(s, label)
	case *ast.ForStmt:
		l.forStmt(s, label)
	case *ast.RangeStmt:
		l.rangeStmt(s, label)
	case *ast.BranchStmt:
		l.branch(s)
	case *ast.ReturnStmt:
		for i, o := range l.values(s.Results) {
			l.assign(s, l.frame.results[i], o)
		}
		l.exit(l.frame.end)
	case *ast.DeferStmt:
		l.refuseCode(s, "it uses defer; make the call at the end, or remove simd")
	case *ast.TypeSwitchStmt:
		l.refuseCode(s, "it switches on a type; use a number for the kind, or remove simd")
	default:
		l.refuseCode(s, "it uses a goroutine or a channel; remove simd")
	}
}

// ifStmt leaves out an arm that a constant turns off, so that may hold anything, such as logging.
func (l *lowerer) ifStmt(s *ast.IfStmt) {
	l.stmt(s.Init, "")
	cond := l.number(s.Cond)
	then, els := func() { l.stmts(s.Body.List) }, func() { l.stmt(s.Else, "") }
	if holds, constant := cond.Const(); constant && holds == 1 {
		els = nil
	} else if constant {
		then = nil
	}
	l.If(cond, then, els)
}

// values returns the present values of a list, which may be one call with any number of results.
func (l *lowerer) values(list []ast.Expr) []*object {
	if len(list) == 1 {
		if call, ok := ast.Unparen(list[0]).(*ast.CallExpr); ok && l.info().Types[call].Value == nil {
			return l.call(call)
		}
	}
	// Like the compiler, read variables after making all the calls.
	objects := make([]*object, len(list))
	for i, e := range list {
		if _, commaOK := l.info().TypeOf(e).(*types.Tuple); commaOK {
			l.refuse(e, "it uses a map, a channel or an interface; use numbers and arrays, or remove simd")
		}
		objects[i] = l.expr(e)
	}
	for i, e := range list {
		objects[i] = l.snapshot(e, objects[i])
	}
	return objects
}

// declare gives a new variable its first value, a snapshot.
func (l *lowerer) declare(n ast.Node, v types.Object, value *object) {
	if v == nil || v.Name() == "_" {
		return
	}
	value = value.as(l.frame.concrete(v.Type()))
	if l.frame.fn.changes[v] {
		value = l.variable(n, value)
	}
	value.setName(v.Name())
	l.frame.vars[v] = value
}

func (l *lowerer) declaration(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		values := l.values(spec.Values)
		for i, id := range spec.Names {
			if v := l.info().Defs[id]; len(values) > 0 {
				l.declare(id, v, values[i])
			} else {
				l.declare(id, v, l.zero(l.frame.concrete(v.Type())))
			}
		}
	}
}

func (l *lowerer) assignment(s *ast.AssignStmt) {
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		dst := l.expr(s.Lhs[0])
		l.update(s, dst, s.Tok-token.ADD_ASSIGN+token.ADD, l.number(s.Rhs[0]))
		return
	}
	if l.appendsToTotal(s) {
		return
	}
	stores := make([]func(*object), len(s.Lhs))
	for i, e := range s.Lhs {
		stores[i] = l.destination(e)
	}
	for i, o := range l.values(s.Rhs) {
		stores[i](o)
	}
}

// destination evaluates the left of an assignment or of a range clause, and
// returns the function that completes it.
func (l *lowerer) destination(e ast.Expr) func(*object) {
	id, _ := ast.Unparen(e).(*ast.Ident)
	switch {
	case e == nil || id != nil && id.Name == "_":
		return func(*object) {}
	case id != nil && l.info().Defs[id] != nil:
		return func(o *object) { l.declare(id, l.info().Defs[id], o) }
	}
	dst := l.expr(e)
	return func(o *object) { l.assign(e, dst, o) }
}

// update does dst op= y.
func (l *lowerer) update(n ast.Node, dst *object, op token.Token, y *vectorize.Var) {
	l.assign(n, dst, &object{v: l.arithmetic(op, l.scalar(n, dst), y)})
}

func (l *lowerer) branch(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		l.refuseCode(s, "it uses goto; use if, break or continue")
	}
	for _, t := range slices.Backward(l.frame.targets) {
		switch {
		case s.Label != nil && s.Label.Name != t.label:
		case s.Tok == token.BREAK:
			l.exit(t.after)
			return
		case t.next != nil:
			l.exit(t.next)
			return
		}
	}
}

// within lowers a list from which break and continue may go to t.
func (l *lowerer) within(t target, list []ast.Stmt) {
	f := l.frame
	f.targets = append(f.targets, t)
	l.stmts(list)
	f.targets = f.targets[:len(f.targets)-1]
}

func (l *lowerer) switchStmt(s *ast.SwitchStmt, label string) {
	l.stmt(s.Init, "")
	matches := l.number
	if s.Tag != nil {
		tag := l.value(s.Tag)
		matches = func(e ast.Expr) *vectorize.Var { return l.equal(e, tag, l.value(e)) }
	}
	var clauses []*ast.CaseClause
	var otherwise []ast.Stmt
	for i, c := range s.Body.List {
		if c := c.(*ast.CaseClause); c.List != nil {
			clauses = append(clauses, &ast.CaseClause{List: c.List, Body: fallingThrough(s.Body.List[i:])})
		} else {
			otherwise = fallingThrough(s.Body.List[i:])
		}
	}
	l.Block(func(after *vectorize.Label) {
		t := target{label: label, after: after}
		var from func(i int)
		from = func(i int) {
			if i == len(clauses) {
				l.within(t, otherwise)
				return
			}
			cond := matches(clauses[i].List[0])
			for _, e := range clauses[i].List[1:] {
				cond = l.shortCircuit(token.LOR, cond, func() *vectorize.Var { return matches(e) })
			}
			l.If(cond, func() { l.within(t, clauses[i].Body) }, func() { from(i + 1) })
		}
		from(0)
	})
}

// fallingThrough returns the statements of the first clause, with those of the next in place of a fallthrough.
func fallingThrough(clauses []ast.Stmt) []ast.Stmt {
	body := clauses[0].(*ast.CaseClause).Body
	for i, s := range body {
		for labeled, ok := s.(*ast.LabeledStmt); ok; labeled, ok = s.(*ast.LabeledStmt) {
			s = labeled.Stmt
		}
		if b, ok := s.(*ast.BranchStmt); ok && b.Tok == token.FALLTHROUGH {
			return slices.Concat(body[:i], fallingThrough(clauses[1:]))
		}
	}
	return body
}
