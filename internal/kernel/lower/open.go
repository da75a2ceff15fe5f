package lower

import (
	"go/ast"
	"go/token"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// An open loop has no count that is known when it starts and the same for all rows.

// isOpen reports whether an earlier try found that of a loop that looks counted.
func (l *lowerer) isOpen(s ast.Stmt) bool { return l.chosen.open[l.siteOf(s).pos] }

// while is repeat for an open loop. more reports whether there is another round.
func (l *lowerer) while(s ast.Stmt, label string, more func() *vectorize.Var, start func(), body *ast.BlockStmt, end func()) {
	l.Block(func(after *vectorize.Label) {
		l.Forever(l.mark(s), func() {
			l.If(l.not(more()), func() { l.Exit(after) }, nil)
			start()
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
	}, func() { l.useLoopVariables(s) }, s.Body, func() { l.stmt(s.Post, "") })
}

// useLoopVariables stands for Go's copying of the variables of s for each round. Here all rounds
// share them, which a pointer to one could tell if it were assigned to another in the loop.
func (l *lowerer) useLoopVariables(s *ast.ForStmt) {
	if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		for _, e := range init.Lhs {
			if o := l.frame.vars[l.info().Defs[e.(*ast.Ident)]]; o != nil && !isBasic(o.typ) {
				l.snapshot(e, o)
			}
		}
	}
}

// openRange is rangeOver for an n that may differ between rows.
func (l *lowerer) openRange(s *ast.RangeStmt, label string, n *vectorize.Var, start func(i *vectorize.Var)) {
	next := l.Local(l.Const(n.Type, 0))
	l.while(s, label, func() *vectorize.Var { return l.Op(ir.Lt, ir.Bool, next, n) }, func() { start(l.Local(next)) },
		s.Body, func() { l.Set(next, l.Op(ir.Add, n.Type, next, l.Const(n.Type, 1))) })
}
