package lower

import (
	"go/ast"
	"go/types"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

func (l *lowerer) builtin(e *ast.CallExpr) []*object {
	var result *vectorize.Var
	switch name := types.ExprString(ast.Unparen(e.Fun)); name {
	case "panic":
		// The twin leaves a row that panics to the user's function.
		l.Require(l.Const(ir.Bool, 0))
		return nil
	case "len":
		if result = l.arrayLength(e.Args[0]); result != nil {
			break
		}
		if list := l.indexable(e.Args[0]); list.isTotalSlice() {
			result = l.lengthOfTotal(e, list.mem)
		} else {
			result = l.length(e, list)
		}
	case "copy":
		result = l.copy(e, l.indexable(e.Args[0]), l.indexable(e.Args[1]))
	case "clear":
		l.clear(e, l.indexable(e.Args[0]))
		return nil
	case "min", "max":
		op := map[string]ir.Op{"min": ir.Min, "max": ir.Max}[name]
		args := l.values(e.Args)
		result = l.scalar(e, args[0])
		for _, arg := range args[1:] {
			result = l.Op(op, result.Type, result, l.scalar(e, arg))
		}
	default:
		l.refuseCode(e, "it calls %s; do that in a system without simd", name)
	}
	return []*object{{typ: l.typeOf(e), v: result}}
}

// copy reads all the elements before it writes one, as the slices may overlap. It returns how many there were.
func (l *lowerer) copy(e *ast.CallExpr, dst, src *object) *vectorize.Var {
	count := l.Op(ir.Min, ir.Int, l.length(e, dst), l.length(e, src))
	held := make([]*object, min(dst.longest(), src.longest()))
	for i := range held {
		held[i] = l.variable(e, l.zero(elementType(dst.typ)))
	}
	l.eachIndex(e, count, len(held), func(i int, at *vectorize.Var) {
		l.assign(e, held[i], l.snapshot(e, l.index(e, src, at, false)))
	})
	l.eachIndex(e, count, len(held), func(i int, at *vectorize.Var) {
		l.assign(e, l.index(e, dst, at, false), l.snapshot(e, held[i]))
	})
	return count
}

func (l *lowerer) clear(e *ast.CallExpr, dst *object) {
	l.eachIndex(e, l.length(e, dst), dst.longest(), func(_ int, at *vectorize.Var) {
		l.assign(e, l.index(e, dst, at, false), l.zero(elementType(dst.typ)))
	})
}

// eachIndex appends what f does for each index below count, which is no more than most.
func (l *lowerer) eachIndex(e *ast.CallExpr, count *vectorize.Var, most int, f func(i int, at *vectorize.Var)) {
	for i := range most {
		if most > vectorize.MaxUnroll || l.Len() > maxInstructions {
			l.refuse(e, "it calls %s for what may be too many elements; slice an array of at most %d at constant bounds, or remove simd",
				types.ExprString(e.Fun), vectorize.MaxUnroll)
		}
		at := l.Const(ir.Int, uint64(i))
		l.If(l.Op(ir.Lt, ir.Bool, at, count), func() { f(i, at) }, nil)
	}
}
