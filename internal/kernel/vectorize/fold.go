package vectorize

import (
	"go/constant"
	"go/token"
	"math"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// fold computes an operation on constants, which is what resolves the indices of an
// unrolled loop, and the tests by which generic code learns its type. It declines where
// the result would depend on the machine.
func fold(op ir.Op, t ir.Type, args []*ir.Value) (bits uint64, ok bool) {
	for _, a := range args {
		if a.Op != ir.Const || !a.Type.Portable(a.Bits) {
			return 0, false
		}
	}
	first, last := args[0], args[len(args)-1]
	if first.Type.IsFloat() || t.IsFloat() {
		return foldFloat(op, t, first, last)
	}
	x, y := exact(first), exact(last)
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.And, ir.Or, ir.Xor:
		x = constant.BinaryOp(x, ir.Operators[op], y)
	case ir.Div, ir.Rem:
		if last.Is(0) {
			return 0, true // never used: a Check comes first
		}
		x = constant.BinaryOp(x, map[ir.Op]token.Token{ir.Div: token.QUO_ASSIGN, ir.Rem: token.REM}[op], y) // the first truncates
	case ir.Shl, ir.Shr:
		x = constant.Shift(x, ir.Operators[op], uint(min(last.Bits, 64)))
	case ir.Neg, ir.Not:
		x = constant.UnaryOp(ir.Operators[op], x, 0)
	case ir.Eq, ir.Lt, ir.Le:
		return bit(constant.Compare(x, ir.Operators[op], y)), true
	case ir.InRange:
		return bit(first.Bits < last.Bits), true
	case ir.Convert:
	default:
		return 0, false
	}
	bits, _ = constant.Uint64Val(constant.BinaryOp(x, token.AND, constant.MakeUint64(math.MaxUint64)))
	return t.Wrap(bits), t.Portable(t.Wrap(bits))
}

// foldFloat is fold for an operation that takes or gives a float. It leaves to the
// prelude what makes a NaN, whose bits differ between machines.
func foldFloat(op ir.Op, t ir.Type, first, last *ir.Value) (bits uint64, ok bool) {
	x, y := first.Type.Float(first.Bits), last.Type.Float(last.Bits)
	switch {
	case op == ir.Bitcast:
		return first.Bits, true
	case op == ir.Convert && first.Type.IsInteger():
		if t == ir.Float32 {
			narrow, _ := constant.Float32Val(exact(first))
			return t.FloatBits(float64(narrow)), true
		}
		x, _ = constant.Float64Val(exact(first))
	case op == ir.Convert && t.IsInteger():
		if !(math.Abs(x) < 1<<31) {
			return 0, false
		}
		bits = uint64(int64(x))
		return bits, t.Wrap(bits) == bits && (t.IsSigned() || x >= 0)
	case op == ir.Eq:
		return bit(x == y), true
	case op == ir.Lt:
		return bit(x < y), true
	case op == ir.Le:
		return bit(x <= y), true
	case floatOps[op] == nil:
		return 0, false
	default:
		x = floatOps[op](x, y)
	}
	return t.FloatBits(x), !math.IsNaN(x)
}

// floatOps serve float32 too: float64 has over twice its digits, so rounding twice is the same as rounding once.
var floatOps = map[ir.Op]func(x, y float64) float64{
	ir.Add:     func(x, y float64) float64 { return x + y },
	ir.Sub:     func(x, y float64) float64 { return x - y },
	ir.Mul:     func(x, y float64) float64 { return x * y },
	ir.Div:     func(x, y float64) float64 { return x / y },
	ir.Neg:     func(x, _ float64) float64 { return -x },
	ir.Abs:     func(x, _ float64) float64 { return math.Abs(x) },
	ir.Convert: func(x, _ float64) float64 { return x },
}

func exact(v *ir.Value) constant.Value {
	if v.Type.IsSigned() {
		return constant.MakeInt64(int64(v.Bits))
	}
	return constant.MakeUint64(v.Bits)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
