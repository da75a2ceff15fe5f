package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// repeat lowers a loop of count rounds. Each runs start, body and then end,
// which is also where continue goes.
func (l *lowerer) repeat(s ast.Stmt, label string, count *vectorize.Var, start func(round *vectorize.Var), body *ast.BlockStmt, end func()) {
	l.Block(func(after *vectorize.Label) {
		l.Loop(l.mark(s), count, func(round *vectorize.Var) bool {
			picks := l.picks
			start(round)
			l.Block(func(next *vectorize.Label) { l.within(target{label, after, next}, body.List) })
			end()
			return l.picks > picks
		})
	})
}

func (l *lowerer) rangeStmt(s *ast.RangeStmt, label string) {
	if t := l.typeOf(s.X); isBasic(t) {
		n := l.number(s.X)
		l.rangeOver(s, label, n, func(i *vectorize.Var) { l.destination(s.Key)(&object{typ: t, v: i}) })
		return
	}
	if _, iterator := l.typeOf(s.X).Underlying().(*types.Signature); iterator {
		l.rangeIterator(s, label)
		return
	}
	if s.Value == nil || types.ExprString(s.Value) == "_" {
		if n := l.arrayLength(s.X); n != nil {
			l.rangeOver(s, label, n, func(i *vectorize.Var) { l.destination(s.Key)(&object{typ: types.Typ[types.Int], v: i}) })
			return
		}
	}
	list := l.indexable(s.X)
	if _, copied := l.typeOf(s.X).Underlying().(*types.Array); copied && s.Value != nil {
		list = l.snapshot(s.X, list)
	}
	l.rangeOver(s, label, l.length(s.X, list), func(i *vectorize.Var) {
		key, value := l.destination(s.Key), l.destination(s.Value)
		var element *object
		switch {
		case s.Value == nil:
		case l.isOpen(s): // the rows that have left count on
			element = l.snapshot(s.Value, l.element(s.X, list, l.unproven(i)))
		default:
			element = l.snapshot(s.Value, l.index(s.X, list, i, true))
		}
		key(&object{typ: types.Typ[types.Int], v: i})
		value(element)
	})
}

// rangeOver lowers a loop that runs start and its body for each integer below n.
func (l *lowerer) rangeOver(s *ast.RangeStmt, label string, n *vectorize.Var, start func(i *vectorize.Var)) {
	if l.isOpen(s) {
		l.openRange(s, label, n, start)
		return
	}
	l.repeat(s, label, l.toInt(n), func(round *vectorize.Var) {
		if n.Type != ir.Int {
			round = l.Op(ir.Convert, n.Type, round)
		}
		start(round)
	}, s.Body, func() {})
}

// A counted is the head of a loop "for v := from; v op bound; v += step".
type counted struct {
	v           *ast.Ident
	from, bound ast.Expr
	op          token.Token
	step        int64
}

func (l *lowerer) forStmt(s *ast.ForStmt, label string) {
	c, ok := l.counted(s)
	if !ok || l.isOpen(s) {
		l.openFor(s, label)
		return
	}
	from, bound := l.number(c.from), l.number(c.bound)
	t := from.Type
	l.repeat(s, label, l.count(c, from, bound), func(round *vectorize.Var) {
		moved := l.Op(ir.Mul, t, l.Op(ir.Convert, t, round), l.Const(t, uint64(c.step)))
		v := l.info().Defs[c.v]
		l.frame.vars[v] = &object{typ: l.frame.concrete(v.Type()), v: l.Op(ir.Add, t, from, moved)}
		l.frame.vars[v].setName(v.Name())
	}, s.Body, func() { l.Same(l.mark(s), bound, l.number(c.bound)) })
}

// count returns how many rounds a counted loop has, as an Int that may be negative.
func (l *lowerer) count(c counted, from, bound *vectorize.Var) *vectorize.Var {
	start, isConst := from.Const()
	if isConst && start == 0 && c.step == 1 && c.op == token.LSS {
		return l.toInt(bound) // left as it is, it proves the counter in range
	}
	distance := l.Op(ir.Sub, ir.Int, l.toInt(bound), l.toInt(from))
	if c.step < 0 {
		distance = l.Op(ir.Neg, ir.Int, distance)
	}
	stride := uint64(max(c.step, -c.step))
	extra := stride
	if c.op == token.LSS || c.op == token.GTR {
		extra--
	}
	rounds := l.Op(ir.Div, ir.Int, l.Op(ir.Add, ir.Int, distance, l.Const(ir.Int, extra)), l.Const(ir.Int, stride))
	return l.Op(ir.Select, ir.Int, l.arithmetic(c.op, from, bound), rounds, l.Const(ir.Int, 0))
}

func (l *lowerer) counted(s *ast.ForStmt) (c counted, ok bool) {
	init, _ := s.Init.(*ast.AssignStmt)
	cond, _ := ast.Unparen(s.Cond).(*ast.BinaryExpr)
	if init == nil || cond == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 {
		return c, false
	}
	c = counted{v: init.Lhs[0].(*ast.Ident), from: init.Rhs[0], bound: cond.Y, op: cond.Op}
	v := l.info().Defs[c.v]
	isCounter := func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		return ok && l.info().Uses[id] == v
	}
	switch post := s.Post.(type) {
	case *ast.IncDecStmt:
		if isCounter(post.X) {
			c.step = map[token.Token]int64{token.INC: 1, token.DEC: -1}[post.Tok]
		}
	case *ast.AssignStmt:
		if by := l.info().Types[post.Rhs[0]].Value; by != nil && isCounter(post.Lhs[0]) && constant.ToInt(by).Kind() == constant.Int {
			step, _ := constant.Int64Val(constant.ToInt(by))
			c.step = step * map[token.Token]int64{token.ADD_ASSIGN: 1, token.SUB_ASSIGN: -1}[post.Tok]
		}
	}
	for n := range ast.Preorder(c.bound) {
		if isCounter(n) {
			return c, false
		}
	}
	t, _ := basicType(l.frame.concrete(v.Type()))
	rises := c.step > 0 && (c.op == token.LSS || c.op == token.LEQ)
	falls := c.step < 0 && (c.op == token.GTR || c.op == token.GEQ)
	meetsBound := c.step == 1 && c.op == token.LSS || c.step == -1 && c.op == token.GTR
	mayWrap := !meetsBound && (t.Size() < 4 || !t.IsSigned() && c.step != 1)
	return c, t.IsInteger() && !mayWrap && isCounter(cond.X) && (rises || falls) && !changedIn(l.info(), s.Body)[v]
}
