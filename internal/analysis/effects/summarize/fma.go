package summarize

import (
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// Go lets a compiler compute x*y + z with one rounding unless a conversion
// rounds the product first. Some processors do so and some do not, also where
// the product passes through a variable or an inlined function.
// That is a fused multiply-add, or FMA. To find one, products are followed in
// the float registers that [ir.Func] describes.
//
// A product goes straight to a sum through variables, arguments and results, and
// from a store to a nearby load that is spelt alike. Any other way is roundabout:
// the solver matches the stores and loads, and [ir.OpRelay] covers the rest.

// Bounds on following a product through memory.
const (
	maxFloatLeaves    = 64 // floats of one value
	maxStraightLeaves = 16 // those for which nearby stores are sought
	maxFloatSearch    = 100
)

// arithmetic notes an operation that could be fused.
func (l *lowerer) arithmetic(v *ssa.BinOp) {
	b, ok := termOf[*types.Basic](v.Type())
	switch {
	case ok && v.Op == token.MUL && b.Info()&types.IsComplex != 0:
		l.note(ir.FMA, ir.TimesComplex)
	case ok && v.Op == token.QUO && b.Info()&types.IsComplex != 0:
		l.note(ir.Platform, ir.DividesComplex)
	case v.Op == token.ADD || v.Op == token.SUB:
		operands := make([]ir.Reg, 2)
		for i, x := range []ssa.Value{v.X, v.Y} {
			if !l.syntax.roundedOperands[operand{v.Pos(), i}] {
				operands[i] = l.computedProducts(x)
			}
		}
		l.sum(operands...)
	}
}

func (l *lowerer) sum(operands ...ir.Reg) {
	if slices.Max(operands) > 0 {
		l.note(ir.FMA, "adds to a product that is not rounded", operands...)
	}
}

// computedProducts is products, where it is of no interest whether v is a power of two.
func (l *lowerer) computedProducts(v ssa.Value) ir.Reg {
	if _, ok := v.(*ssa.Const); ok {
		return 0
	}
	return l.products(v)
}

// relayed returns a float register for what those of vs hold, by a roundabout way.
func (l *lowerer) relayed(vs ...ssa.Value) (r ir.Reg) {
	for _, v := range vs {
		if src := l.computedProducts(v); src != 0 {
			if r == 0 {
				r = l.f.NewReg()
			}
			l.emit(ir.Op{Code: ir.OpRelay, Dst: r, Src: src})
		}
	}
	return r
}

// floatCall covers the builtins and library functions that a product passes into or out of.
func (l *lowerer) floatCall(call *ssa.Call) {
	args := call.Call.Args
	switch callee := call.Call.Value.(type) {
	case *ssa.Builtin:
		switch name := callee.Name(); {
		case name == "complex", name == "real", name == "imag", (name == "min" || name == "max") && len(args) == 1:
			l.move(l.floatResults(call)[0], l.relayed(args...))
		case name == "append" && listsElements(args[1]):
			l.appendFloats(call)
		}
	case *ssa.Function:
		switch library.FloatRoleOf(calleeName(callee)) {
		case library.Adds:
			l.sum(l.relayed(args[0]), l.relayed(args[1]))
		case library.Passes:
			l.move(l.floatResults(call)[0], l.relayed(args...))
		case library.Picks:
			l.emit(ir.Op{Code: ir.OpLoadFloat, Dst: l.floatResults(call)[0], Addr: l.reg(args[0]), From: "?.", Rank: l.rank(call)})
		case library.Multiplies: // as a quotient does, by a roundabout way
			l.emit(ir.Op{Code: ir.OpQuotient, Dst: l.floatResults(call)[0], Src: l.compute(ir.Op{Code: ir.OpPowerOfTwo}), At: l.locate(call.Pos())})
		}
	}
}

// isPowerOfTwo reports whether the compiler divides by c by multiplying.
func isPowerOfTwo(c *ssa.Const) bool {
	if c.Value == nil || !slices.ContainsFunc(terms(c.Type()), isFloat) {
		return false
	}
	x, _ := constant.Float64Val(constant.ToFloat(c.Value))
	fraction, _ := math.Frexp(math.Abs(x))
	return fraction == 0.5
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
		if slices.ContainsFunc(terms(t), isFloat) || isOpaque(t) {
			leaves = []ir.Path{""}
		}
	}
	p.leaves[t] = leaves[:min(len(leaves), maxFloatLeaves)]
	return p.leaves[t]
}

// isOpaque reports whether t is a type parameter that may be any type. All its floats count as one leaf.
func isOpaque(t types.Type) bool { return len(terms(t)) == 0 }

// handedOn returns the float register of an argument or a result. Generic code is a roundabout way.
func (l *lowerer) handedOn(v ssa.Value) ir.Reg {
	if hasOpaque(v.Type()) {
		return l.relayed(v)
	}
	return l.products(v)
}

func hasOpaque(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return hasOpaque(u.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return hasOpaque(f.Type()) })
	}
	return isOpaque(t)
}

// returnFloats fills the float register of result i. A constant is one to the caller only if nothing else is returned.
func (l *lowerer) returnFloats(i int, v ssa.Value) {
	if _, constant := v.(*ssa.Const); !constant || len(l.fn.Blocks) == 1 {
		l.move(l.f.FloatResults[i], l.handedOn(v))
	}
}

func isFloat(t types.Type) bool {
	b, ok := t.(*types.Basic)
	return ok && b.Info()&(types.IsFloat|types.IsComplex) != 0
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
	case *ssa.Const:
		if isPowerOfTwo(v) {
			define()
			l.emit(ir.Op{Code: ir.OpPowerOfTwo, Dst: r})
		}
	case *ssa.Parameter:
		define()
	case *ssa.FreeVar: // the receiver of a method value
		define()
		l.emit(ir.Op{Code: ir.OpRelay, Dst: r, Src: l.compute(ir.Op{Code: ir.OpLoad, Addr: l.f.Self, From: ir.IndexPath(0)})})
	case *ssa.TypeAssert:
		define()
		l.unboxFloats(r, v)
	case *ssa.Call:
		return l.floatResults(v)[0]
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			return l.floatResults(call)[v.Index]
		}
		if assertion, ok := v.Tuple.(*ssa.TypeAssert); ok {
			define()
			l.unboxFloats(r, assertion)
		}
	case *ssa.BinOp:
		if v.Op == token.MUL {
			define()
			l.emit(ir.Op{Code: ir.OpProduct, Dst: r, At: l.locate(v.Pos())})
		} else if v.Op == token.QUO {
			define()
			if divisor := l.products(v.Y); divisor != 0 {
				l.emit(ir.Op{Code: ir.OpQuotient, Dst: r, Src: divisor, At: l.locate(v.Pos())})
			}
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
		if _, constant := v.Index.(*ssa.Const); constant {
			take(v.X, indexPath(v.Index), "")
		} else if array, ok := termOf[*types.Array](v.X.Type()); ok && (array.Len() == 1 || loopVariable(v.Index) == nil) {
			elements := l.relayed(v.X)
			for i := range min(int(array.Len()), maxFloatLeaves) {
				l.emit(ir.Op{Code: ir.OpMove, Dst: r, Src: elements, From: ir.IndexPath(i)})
			}
		}
	case *ssa.Phi:
		define()
		for _, e := range v.Edges {
			l.move(r, l.computedProducts(e))
		}
	case *ssa.UnOp:
		if v.Op != token.MUL {
			return l.products(v.X)
		}
		define()
		l.loadFloats(r, v)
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
	return "?" + index.Name() + "."
}
