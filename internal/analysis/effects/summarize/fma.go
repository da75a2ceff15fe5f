package summarize

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Go lets a compiler compute x*y + z with one rounding unless a conversion
// rounds the product first. Some processors do so and some do not, also where
// the product passes through a variable or an inlined function.
// That is a fused multiply-add, or FMA. To find one, products are followed in
// the float registers that [ir.Func] describes.

// Bounds on following a product through memory.
const (
	maxFloatLeaves = 16
	maxFloatSearch = 100
)

// arithmetic notes an operation that could be fused.
func (l *lowerer) arithmetic(v *ssa.BinOp) {
	b, ok := termOf[*types.Basic](v.Type())
	switch {
	case ok && v.Op == token.MUL && b.Info()&types.IsComplex != 0:
		l.note(ir.FMA, "multiplies complex numbers")
	case v.Op == token.ADD || v.Op == token.SUB:
		var operands []ir.Reg
		for i, x := range []ssa.Value{v.X, v.Y} {
			if r := l.products(x); r != 0 && !l.syntax.roundedOperands[operand{v.Pos(), i}] {
				operands = append(operands, r)
			}
		}
		if len(operands) > 0 {
			l.note(ir.FMA, "adds to a product that is not rounded", operands...)
		}
	}
}

// floatLeaves returns the paths of the floats in a value of type t, or of the
// first few. Unlike other paths they tell the elements of an array apart.
func (p *summarizer) floatLeaves(t types.Type) []ir.Path {
	leaves, ok := p.leaves[t]
	if ok {
		return leaves
	}
	add := func(step ir.Path, t types.Type) {
		for _, leaf := range p.floatLeaves(t) {
			leaves = append(leaves, step+leaf)
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			add(f.Name()+".", f.Type())
		}
	case *types.Array:
		for i := range min(int(u.Len()), maxFloatLeaves) {
			add(ir.IndexPath(i), u.Elem())
		}
	case *types.Basic, *types.Interface:
		if slices.ContainsFunc(terms(t), isFloat) {
			leaves = []ir.Path{""}
		}
	}
	p.leaves[t] = leaves[:min(len(leaves), maxFloatLeaves)]
	return p.leaves[t]
}

func isFloat(t types.Type) bool {
	b, ok := t.(*types.Basic)
	return ok && b.Info()&types.IsFloat != 0
}

func (l *lowerer) floatRegFor(t types.Type) ir.Reg {
	if len(l.floatLeaves(t)) == 0 {
		return 0
	}
	return l.f.NewReg()
}

// products returns the float register of v, or 0 if it holds no product.
func (l *lowerer) products(v ssa.Value) ir.Reg {
	r, ok := l.floats[v]
	if ok || len(l.floatLeaves(v.Type())) == 0 || l.syntax.rounded[v.Pos()] {
		return r
	}
	take := func(src ssa.Value, from, to ir.Path) {
		if src := l.products(src); src != 0 {
			l.emit(ir.Op{Code: ir.OpMove, Dst: r, Src: src, From: from, To: to})
		}
	}
	define := func() { // before any operand is looked at, as it may lead back here
		r = l.f.NewReg()
		l.floats[v] = r
	}
	switch v := v.(type) {
	case *ssa.Parameter:
		define()
	case *ssa.Call:
		return l.floatResults(v)[0]
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return l.floatResults(call)[v.Index]
		}
	case *ssa.BinOp:
		if v.Op == token.MUL {
			define()
			l.emit(ir.Op{Code: ir.OpProduct, Dst: r})
		}
	case *ssa.ChangeType:
		if _, scalar := v.Type().Underlying().(*types.Basic); !scalar {
			return l.products(v.X)
		}
	case *ssa.Field:
		define()
		take(v.X, fieldPath(v), "")
	case *ssa.Index:
		define()
		take(v.X, indexPath(v.Index), "")
	case *ssa.Phi:
		define()
		for _, e := range v.Edges {
			take(e, "", "")
		}
	case *ssa.UnOp:
		if v.Op != token.MUL {
			return l.products(v.X)
		}
		define()
		for _, leaf := range l.floatLeaves(v.Type()) {
			l.floatStores(v, leaf, func(s *ssa.Store, from ir.Path) { take(s.Val, from, leaf) })
		}
	}
	return r
}

func (l *lowerer) floatResults(call *ssa.Call) []ir.Reg {
	regs, ok := l.floatTuples[call]
	if !ok {
		for v := range call.Call.Signature().Results().Variables() {
			regs = append(regs, l.floatRegFor(v.Type()))
		}
		l.floatTuples[call] = regs
	}
	return regs
}

func indexPath(index ssa.Value) ir.Path {
	if c, ok := index.(*ssa.Const); ok {
		return ir.IndexPath(int(c.Int64()))
	}
	return index.Name() + "."
}

// elementAddress is addressOf, but it also sees through indexing.
func elementAddress(v ssa.Value) (at address) {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		at = elementAddress(v.X)
		at.path += fieldPath(v)
	case *ssa.IndexAddr:
		at = elementAddress(v.X)
		at.path += indexPath(v.Index)
	default:
		at.base = v
	}
	return at
}

// floatStores visits the nearby stores from which load may get the float at leaf.
func (l *lowerer) floatStores(load *ssa.UnOp, leaf ir.Path, visit func(s *ssa.Store, from ir.Path)) {
	want := elementAddress(load.X)
	want.path += leaf
	budget := maxFloatSearch
	// No compiler carries a store round a loop.
	forward := func(pred, b *ssa.BasicBlock) bool { return pred != load.Block() && !b.Dominates(pred) }
	l.eachBefore(load, forward, func(instr ssa.Instruction) (stop bool) {
		budget--
		if s, ok := instr.(*ssa.Store); ok && budget >= 0 {
			if to := elementAddress(s.Addr); sameValue(to.base, want.base) && strings.HasPrefix(want.path, to.path) {
				visit(s, want.path[len(to.path):])
				return true
			}
		}
		return budget < 0
	})
}
