package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// exit goes to the end of a block of the current function.
func (l *lowerer) exit(to *vectorize.Label) {
	if escape := l.frame.escape; escape != nil {
		escape(to)
		return
	}
	l.Exit(to)
}

// rangeFunc inlines an iterator, with the loop's body as its yield. As in Go, a jump out
// of the body only has yield return false, and is made once the iterator has returned.
func (l *lowerer) rangeFunc(s *ast.RangeStmt, label string, iterator *closure) {
	// In "for i, a[i] = range f", the compiler and the specification disagree on which i the index is.
	if _, plain := ast.Unparen(s.Value).(*ast.Ident); s.Value != nil && !plain && types.ExprString(s.Key) != "_" {
		l.refuse(s.Value, "its range clause assigns to both %s and %s; declare the loop's variables with := and assign in its body, or remove simd", types.ExprString(s.Key), types.ExprString(s.Value))
	}
	l.Block(func(after *vectorize.Label) {
		f := l.frame
		outside := []*vectorize.Label{after, f.end}
		for _, t := range f.targets {
			outside = append(outside, t.after, t.next)
		}
		var jumps []*vectorize.Label // those of outside that the body goes to
		none := l.Const(ir.Int32, 0)
		jump := l.Local(none) // counts from 1
		number := func(to *vectorize.Label) *vectorize.Var { return l.Const(ir.Int32, uint64(1+slices.Index(jumps, to))) }

		yield := func(_ *ast.CallExpr, args []*object) []*object {
			inner, escape := l.frame, f.escape
			defer func() { l.frame, f.escape = inner, escape }()
			l.frame = f
			l.Require(l.Op(ir.Eq, ir.Bool, jump, none))
			l.Block(func(next *vectorize.Label) {
				f.escape = func(to *vectorize.Label) {
					if slices.Contains(outside, to) {
						jumps = ir.AppendNew(jumps, to)
						l.Set(jump, number(to))
						to = next
					}
					l.Exit(to)
				}
				stores := []func(*object){l.destination(s.Key), l.destination(s.Value)}
				for i, value := range args {
					stores[i](value)
				}
				l.within(target{label, after, next}, s.Body.List)
			})
			return []*object{{typ: types.Typ[types.Bool], v: l.Op(ir.Eq, ir.Bool, jump, none)}}
		}
		args := []*object{{fn: &closure{native: yield}}}
		if iterator.receiver != nil {
			args = slices.Insert(args, 0, iterator.receiver)
		}
		l.inline(&ast.CallExpr{Fun: s.X}, iterator, args)
		for _, to := range jumps {
			if to != after {
				l.If(l.Op(ir.Eq, ir.Bool, jump, number(to)), func() { l.exit(to) }, nil)
			}
		}
	})
}
