package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// Go lets a compiler compute x*y + z with one rounding unless a conversion
// rounds the product first. Some processors do so and some do not, also where
// the product passes through a variable or an inlined function.

// maxFusionWork bounds the search for a product from one sum.
const maxFusionWork = 200

// arithmetic notes a sum that could be fused with a product.
func (l *lowerer) arithmetic(v *ssa.BinOp) {
	if !isFloat(v.Type()) {
		return
	}
	if b, _ := termOf[*types.Basic](v.Type()); v.Op == token.MUL && b.Info()&types.IsComplex != 0 {
		l.note(Fusion, "multiplies complex numbers")
	} else if v.Op == token.ADD || v.Op == token.SUB {
		search := productSearch{summarizer: l.summarizer, seen: map[productKey]bool{}}
		if search.finds(v.X, "") || search.finds(v.Y, "") {
			l.note(Fusion, "adds to a product that is not rounded")
		}
	}
}

func isFloat(t types.Type) bool {
	return slices.ContainsFunc(terms(t), func(t types.Type) bool {
		b, ok := t.(*types.Basic)
		return ok && b.Info()&(types.IsFloat|types.IsComplex) != 0
	})
}

type productKey struct {
	v    ssa.Value
	path path
}

// A productSearch looks back from a value for an unrounded product, through
// variables, fields, and the calls within the package.
type productSearch struct {
	*summarizer
	seen map[productKey]bool
}

// finds reports whether the part of v at the given path may be such a product.
func (s productSearch) finds(v ssa.Value, at path) bool {
	if s.seen[productKey{v, at}] || len(s.seen) > maxFusionWork {
		return false
	}
	s.seen[productKey{v, at}] = true
	switch v := v.(type) {
	case *ssa.BinOp:
		return v.Op == token.MUL && !s.syntax.rounded[v.Pos()]
	case *ssa.Field:
		return s.finds(v.X, fieldOf(v.X.Type(), v.Field).Name()+"."+at)
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, func(e ssa.Value) bool { return s.finds(e, at) })
	case *ssa.UnOp:
		if v.Op == token.MUL {
			return s.findsStored(v, at)
		}
		return s.finds(v.X, at)
	case *ssa.Parameter:
		i := slices.Index(v.Parent().Params, v)
		return slices.ContainsFunc(s.targets.callers[v.Parent()], func(c *ssa.CallCommon) bool { return s.finds(c.Args[i], at) })
	case *ssa.Call:
		return s.findsReturned(v, 0, at)
	case *ssa.Extract:
		call, ok := v.Tuple.(*ssa.Call)
		return ok && s.findsReturned(call, v.Index, at)
	}
	return false
}

// findsStored looks at the stores that precede load in its block or a dominating one.
func (s productSearch) findsStored(load *ssa.UnOp, at path) bool {
	want := addressOf(load.X)
	want.path += at
	end, budget := slices.Index(load.Block().Instrs, ssa.Instruction(load)), maxFusionWork
	for b := load.Block(); b != nil; b, end = b.Idom(), -1 {
		if end < 0 {
			end = len(b.Instrs)
		}
		for _, instr := range slices.Backward(b.Instrs[:end]) {
			if budget--; budget < 0 {
				return false
			}
			if store, ok := instr.(*ssa.Store); ok {
				if to := addressOf(store.Addr); sameValue(to.base, want.base) && strings.HasPrefix(want.path, to.path) {
					return s.finds(store.Val, want.path[len(to.path):])
				}
			}
		}
	}
	return false
}

func (s productSearch) findsReturned(call *ssa.Call, i int, at path) bool {
	return slices.ContainsFunc(returned(origin(call.Call.StaticCallee()), i), func(v ssa.Value) bool { return s.finds(v, at) })
}
