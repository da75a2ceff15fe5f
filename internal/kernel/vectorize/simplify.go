package vectorize

import (
	"math"
	"math/bits"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// op returns op of args, or something simpler with the same bits in every case.
func (b *builder) op(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	if v := b.simplify(op, t, args); v != nil {
		return v
	}
	return b.raw(op, t, args...)
}

func (b *builder) not(x *ir.Value) *ir.Value    { return b.op(ir.Not, ir.Bool, x) }
func (b *builder) and(x, y *ir.Value) *ir.Value { return b.op(ir.And, ir.Bool, x, y) }

func (b *builder) convert(t ir.Type, x *ir.Value) *ir.Value { return b.op(ir.Convert, t, x) }

func (b *builder) choose(cond, x, y *ir.Value) *ir.Value { return b.op(ir.Select, x.Type, cond, x, y) }

func (b *builder) simplify(op ir.Op, t ir.Type, args []*ir.Value) *ir.Value {
	if bits, ok := fold(op, t, args); ok {
		return b.constant(t, bits)
	}
	x := args[0]
	switch {
	case op == ir.Select:
		return b.simplifySelect(x, args[1], args[2])
	case op == ir.Convert:
		return b.simplifyConvert(t, x)
	case op == ir.InRange:
		return b.simplifyInRange(x, args[1])
	case (op == ir.Not || op == ir.Neg || op == ir.Bitcast) && x.Op == op:
		return x.Args[0]
	case x.Type == ir.Bool:
		return b.simplifyBool(op, args)
	case x.Type.IsFloat():
		return b.simplifyFloat(op, args)
	case len(args) == 2:
		return b.simplifyInteger(op, x, args[1])
	}
	return nil
}

func (b *builder) simplifySelect(cond, x, y *ir.Value) *ir.Value {
	switch {
	case cond.Is(1) || x == y:
		return x
	case cond.Is(0):
		return y
	case cond.Op == ir.Not:
		return b.choose(cond.Args[0], y, x)
	case x.Op == ir.Select && x.Args[0] == cond:
		return b.choose(cond, x.Args[1], y)
	case y.Op == ir.Select && y.Args[0] == cond:
		return b.choose(cond, x, y.Args[2])
	case x.Type == ir.Bool && x.Op == ir.Const:
		if x.Is(1) {
			return b.op(ir.Or, ir.Bool, cond, y)
		}
		return b.and(b.not(cond), y)
	case x.Type == ir.Bool && y.Op == ir.Const:
		if y.Is(1) {
			return b.op(ir.Or, ir.Bool, b.not(cond), x)
		}
		return b.and(cond, x)
	case x.Type == ir.Bool && y == cond:
		return b.and(cond, x)
	case x.Type == ir.Bool && x == cond:
		return b.op(ir.Or, ir.Bool, cond, y)
	}
	if narrow := b.narrowed(x, y); narrow != nil {
		return b.convert(ir.Float64, b.choose(cond, narrow[0], narrow[1]))
	}
	return nil
}

func (b *builder) simplifyBool(op ir.Op, args []*ir.Value) *ir.Value {
	if op == ir.Not {
		return nil
	}
	x, y := args[0], args[1]
	if x.Op == ir.Const {
		x, y = y, x
	}
	opposite := x.Op == ir.Not && x.Args[0] == y || y.Op == ir.Not && y.Args[0] == x
	switch {
	case op == ir.Eq:
		return b.not(b.op(ir.Xor, ir.Bool, x, y))
	case op == ir.And && (y.Is(0) || opposite), op == ir.Xor && x == y:
		return b.boolean(false)
	case op == ir.Or && (y.Is(1) || opposite):
		return b.boolean(true)
	case op == ir.Xor && y.Is(1):
		return b.not(x)
	case y.Op == ir.Const || x == y:
		return x
	}
	return nil
}

func (b *builder) simplifyInteger(op ir.Op, x, y *ir.Value) *ir.Value {
	t := x.Type
	switch {
	case x == y && (op == ir.Sub || op == ir.Xor):
		return b.constant(t, 0)
	case x == y && (op == ir.And || op == ir.Or):
		return x
	}
	switch op {
	case ir.Add, ir.Or, ir.Xor, ir.Sub:
		if y.Is(0) {
			return x
		}
		if x.Is(0) && op != ir.Sub {
			return y
		}
	case ir.Mul:
		if y.Is(1) {
			return x
		}
		if x.Is(1) {
			return y
		}
	case ir.Eq, ir.Le, ir.Lt:
		if x == y {
			return b.boolean(op != ir.Lt)
		}
		if op == ir.Le && x.Is(0) && (y.Op == ir.Counter || !t.IsSigned()) {
			return b.boolean(true)
		}
		if op == ir.Lt && y.Is(0) && !t.IsSigned() {
			return b.boolean(false)
		}
	case ir.Min:
		return b.choose(b.op(ir.Lt, ir.Bool, x, y), x, y)
	case ir.Max:
		return b.choose(b.op(ir.Lt, ir.Bool, x, y), y, x)
	case ir.Shl, ir.Shr:
		width := uint64(8 * t.Size())
		switch {
		case y.Is(0):
			return x
		case y.Op != ir.Const || y.Bits < width:
			return nil
		case op == ir.Shr && t.IsSigned():
			return b.op(ir.Shr, t, x, b.constant(ir.Uint32, width-1))
		}
		return b.constant(t, 0)
	case ir.Div, ir.Rem:
		return b.divide(op, x, y)
	}
	return nil
}

// divide makes an integer division harmless whatever the divisor. A Check has
// already stopped the lanes that really divide by zero.
func (b *builder) divide(op ir.Op, x, y *ir.Value) *ir.Value {
	t := x.Type
	zero, one, minusOne := b.constant(t, 0), b.constant(t, 1), b.constant(t, math.MaxUint64)
	switch {
	case y.Is(1) && op == ir.Div:
		return x
	case op == ir.Rem && (y.Is(0) || y.Is(1) || y == minusOne && t.IsSigned()):
		return zero
	case y.Op == ir.Const && !t.IsSigned() && bits.OnesCount64(y.Bits) == 1:
		if op == ir.Rem {
			return b.op(ir.And, t, x, b.constant(t, y.Bits-1))
		}
		return b.op(ir.Shr, t, x, b.constant(ir.Uint32, uint64(bits.TrailingZeros64(y.Bits))))
	}
	y = b.choose(b.op(ir.Eq, ir.Bool, y, zero), one, y)
	if !t.IsSigned() || t.Size() < 8 {
		return b.raw(op, t, x, y)
	}
	// The machine's 64-bit division traps on the least integer over -1.
	negates := b.op(ir.Eq, ir.Bool, y, minusOne)
	result := b.raw(op, t, x, b.choose(negates, one, y))
	if op == ir.Rem || negates.Is(0) {
		return result
	}
	return b.choose(negates, b.op(ir.Neg, t, x), result)
}

func (b *builder) simplifyInRange(i, n *ir.Value) *ir.Value {
	atMost := func(v *ir.Value) bool { return v.Op == ir.Const && n.Op == ir.Const && v.Bits <= n.Bits }
	switch {
	case i.Op == ir.Counter && (i.Args[0] == n || atMost(i.Args[0])),
		i.Op == ir.And && atMost(i.Args[1]) && i.Args[1].Bits != n.Bits:
		return b.boolean(true)
	}
	return nil
}

// simplifyFloat works in float32 where the source goes through float64 only to
// call package math, and the result is the same.
func (b *builder) simplifyFloat(op ir.Op, args []*ir.Value) *ir.Value {
	switch op {
	case ir.Neg, ir.Abs, ir.Floor, ir.Ceil, ir.Trunc, ir.RoundToEven, ir.Min, ir.Max, ir.Copysign:
		if narrow := b.narrowed(args...); narrow != nil {
			return b.convert(ir.Float64, b.op(op, ir.Float32, narrow...))
		}
	case ir.Eq, ir.Lt, ir.Le:
		if narrow := b.narrowed(args...); narrow != nil {
			return b.op(op, ir.Bool, narrow...)
		}
	}
	return nil
}

// narrowed returns the float32 values that these float64 values equal, or nil.
// It leaves constants alone unless something else is narrowed with them.
func (b *builder) narrowed(values ...*ir.Value) []*ir.Value {
	narrow := make([]*ir.Value, len(values))
	gain := false
	for i, v := range values {
		switch x := ir.Float64.Float(v.Bits); {
		case v.Type != ir.Float64:
			return nil
		case v.Op == ir.Convert && v.Args[0].Type == ir.Float32:
			narrow[i], gain = v.Args[0], true
		case v.Op == ir.Const && float64(float32(x)) == x:
			narrow[i] = b.float(ir.Float32, x)
		default:
			return nil
		}
	}
	if !gain {
		return nil
	}
	return narrow
}

func (b *builder) simplifyConvert(t ir.Type, x *ir.Value) *ir.Value {
	from := x.Type
	switch {
	case from == t:
		return x
	case from == ir.Float64 && x.Op == ir.Convert && x.Args[0].Type == ir.Float32:
		return b.convert(t, x.Args[0])
	case from == ir.Float64 && t == ir.Float32:
		// float64 has over twice float32's digits, so rounding one of these
		// twice is the same as rounding it once.
		if x.Op == ir.Sqrt || ir.Add <= x.Op && x.Op <= ir.Div {
			if narrow := b.narrowed(x.Args...); narrow != nil {
				return b.op(x.Op, ir.Float32, narrow...)
			}
		}
	case from.IsFloat() && t.Size() < 4:
		return b.convert(t, b.convert(ir.Int32, x))
	case from.IsFloat() && (t == ir.Uint64 || t == ir.Uint):
		half := b.float(from, 1<<63)
		low := b.convert(ir.Uint64, b.convert(ir.Int64, x))
		high := b.convert(ir.Uint64, b.convert(ir.Int64, b.op(ir.Sub, from, x, half)))
		high = b.op(ir.Or, ir.Uint64, high, b.constant(ir.Uint64, 1<<63))
		return b.convert(t, b.choose(b.op(ir.Lt, ir.Bool, x, half), low, high))
	case (from == ir.Uint64 || from == ir.Uint) && t.IsFloat():
		// Halve what is too big for an int64; the lost bit still decides a tie.
		x = b.convert(ir.Uint64, x)
		signed := b.convert(ir.Int64, x)
		halved := b.op(ir.Or, ir.Uint64, b.op(ir.Shr, ir.Uint64, x, b.constant(ir.Uint32, 1)), b.op(ir.And, ir.Uint64, x, b.constant(ir.Uint64, 1)))
		half := b.convert(t, b.convert(ir.Int64, halved))
		return b.choose(b.op(ir.Lt, ir.Bool, signed, b.constant(ir.Int64, 0)), b.op(ir.Add, t, half, half), b.convert(t, signed))
	case x.Op == ir.Convert && widens(x.Args[0].Type, from):
		return b.convert(t, x.Args[0])
	}
	return nil
}

// widens reports whether the integer type to holds every value of from, on any machine.
func widens(from, to ir.Type) bool {
	if !from.IsInteger() || !to.IsInteger() || from.Size() >= to.Size() {
		return false
	}
	if from == ir.Uint32 && to == ir.Int {
		return false
	}
	return to.IsSigned() || !from.IsSigned()
}
