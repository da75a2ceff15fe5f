package vectorize

import (
	"go/constant"
	"go/token"
	"math"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// fold computes an operation on integer or bool constants, which is what
// resolves the indices of an unrolled loop. It declines where the result would
// depend on the size of int.
func fold(op ir.Op, t ir.Type, args []*ir.Value) (bits uint64, ok bool) {
	for _, a := range args {
		if a.Op != ir.Const || a.Type.IsFloat() || t.IsFloat() || !a.Type.Portable(a.Bits) {
			return 0, false
		}
	}
	first, last := args[0], args[len(args)-1]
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
