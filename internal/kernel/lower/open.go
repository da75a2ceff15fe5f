package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// An open loop has no count that is known when it starts and the same for all rows.

// isOpen reports whether an earlier try found that of a loop that looks counted.
func (l *lowerer) isOpen(s ast.Stmt) bool { return l.chosen.open[l.siteOf(s).pos] }

// while is repeat for an open loop. start reports whether there is another round.
func (l *lowerer) while(s ast.Stmt, label string, start func() *vectorize.Var, body *ast.BlockStmt, end func()) {
	l.Block(func(after *vectorize.Label) {
		l.Forever(l.mark(s), func() {
			l.If(l.not(start()), func() { l.Exit(after) }, nil)
			l.Block(func(next *vectorize.Label) { l.within(target{label, after, next}, body.List) })
			end()
		})
	})
}

func (l *lowerer) openFor(s *ast.ForStmt, label string) {
	l.stmt(s.Init, "")
	l.while(s, label, func() *vectorize.Var {
		if s.Cond == nil {
			return l.Const(ir.Bool, 1)
		}
		return l.number(s.Cond)
	}, s.Body, func() { l.stmt(s.Post, "") })
}

// openRange lowers a range over the integer n, which has type t.
func (l *lowerer) openRange(s *ast.RangeStmt, label string, t types.Type, n *vectorize.Var) {
	next := l.Local(l.Const(n.Type, 0))
	l.while(s, label, func() *vectorize.Var {
		i := l.Local(next)
		more := l.Op(ir.Lt, ir.Bool, i, n)
		assign := func() { l.destination(s.Key)(&object{typ: t, v: i}) }
		if s.Tok == token.DEFINE {
			assign()
		} else {
			l.If(more, assign, nil) // the variable outlives the loop, with the last round's value
		}
		return more
	}, s.Body, func() { l.Set(next, l.Op(ir.Add, n.Type, next, l.Const(n.Type, 1))) })
}
