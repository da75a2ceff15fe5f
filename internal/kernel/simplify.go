package kernel

import (
	"math"
	"math/bits"
)

// op returns op of args, or something simpler with the same bits in every case.
// Float arithmetic is never folded: the prelude does it at no cost.
func (b *builder) op(op Op, t Type, args ...*Value) *Value {
	if v := b.simplify(op, t, args); v != nil {
		return v
	}
	return b.raw(op, t, args...)
}

func (b *builder) not(x *Value) *Value    { return b.op(Not, Bool, x) }
func (b *builder) and(x, y *Value) *Value { return b.op(And, Bool, x, y) }

func (b *builder) convert(t Type, x *Value) *Value { return b.op(Convert, t, x) }

func (b *builder) choose(cond, x, y *Value) *Value { return b.op(Select, x.Type, cond, x, y) }

func (b *builder) simplify(op Op, t Type, args []*Value) *Value {
	if bits, ok := fold(op, t, args); ok {
		return b.constant(t, bits)
	}
	x := args[0]
	switch {
	case op == Select:
		return b.simplifySelect(x, args[1], args[2])
	case op == Convert:
		return b.simplifyConvert(t, x)
	case op == InRange:
		return b.simplifyInRange(x, args[1])
	case (op == Not || op == Neg || op == Bitcast) && x.Op == op:
		return x.Args[0]
	case x.Type == Bool:
		return b.simplifyBool(op, args)
	case x.Type.IsFloat():
		return b.simplifyFloat(op, args)
	case len(args) == 2:
		return b.simplifyInteger(op, x, args[1])
	}
	return nil
}

func (b *builder) simplifySelect(cond, x, y *Value) *Value {
	switch {
	case cond.is(1) || x == y:
		return x
	case cond.is(0):
		return y
	case cond.Op == Not:
		return b.choose(cond.Args[0], y, x)
	case x.Op == Select && x.Args[0] == cond:
		return b.choose(cond, x.Args[1], y)
	case y.Op == Select && y.Args[0] == cond:
		return b.choose(cond, x, y.Args[2])
	case x.Type == Bool && x.Op == Const:
		if x.is(1) {
			return b.op(Or, Bool, cond, y)
		}
		return b.and(b.not(cond), y)
	case x.Type == Bool && y.Op == Const:
		if y.is(1) {
			return b.op(Or, Bool, b.not(cond), x)
		}
		return b.and(cond, x)
	case x.Type == Bool && y == cond:
		return b.and(cond, x)
	case x.Type == Bool && x == cond:
		return b.op(Or, Bool, cond, y)
	}
	if narrow := b.narrowed(x, y); narrow != nil {
		return b.convert(Float64, b.choose(cond, narrow[0], narrow[1]))
	}
	return nil
}

func (b *builder) simplifyBool(op Op, args []*Value) *Value {
	if op == Not {
		return nil
	}
	x, y := args[0], args[1]
	if x.Op == Const {
		x, y = y, x
	}
	opposite := x.Op == Not && x.Args[0] == y || y.Op == Not && y.Args[0] == x
	switch {
	case op == Eq:
		return b.not(b.op(Xor, Bool, x, y))
	case op == And && (y.is(0) || opposite), op == Xor && x == y:
		return b.boolean(false)
	case op == Or && (y.is(1) || opposite):
		return b.boolean(true)
	case op == Xor && y.is(1):
		return b.not(x)
	case y.Op == Const || x == y:
		return x
	}
	return nil
}

func (b *builder) simplifyInteger(op Op, x, y *Value) *Value {
	t := x.Type
	switch {
	case x == y && (op == Sub || op == Xor):
		return b.constant(t, 0)
	case x == y && (op == And || op == Or):
		return x
	}
	switch op {
	case Add, Or, Xor, Sub:
		if y.is(0) {
			return x
		}
		if x.is(0) && op != Sub {
			return y
		}
	case Mul:
		if y.is(1) {
			return x
		}
		if x.is(1) {
			return y
		}
	case Eq, Le, Lt:
		if x == y {
			return b.boolean(op != Lt)
		}
		if op == Le && x.is(0) && (y.Op == Counter || !t.IsSigned()) {
			return b.boolean(true)
		}
		if op == Lt && y.is(0) && !t.IsSigned() {
			return b.boolean(false)
		}
	case Min:
		return b.choose(b.op(Lt, Bool, x, y), x, y)
	case Max:
		return b.choose(b.op(Lt, Bool, x, y), y, x)
	case Shl, Shr:
		width := uint64(8 * t.Size())
		switch {
		case y.is(0):
			return x
		case y.Op != Const || y.Bits < width:
			return nil
		case op == Shr && t.IsSigned():
			return b.op(Shr, t, x, b.constant(Uint32, width-1))
		}
		return b.constant(t, 0)
	case Div, Rem:
		return b.divide(op, x, y)
	}
	return nil
}

// divide makes an integer division harmless whatever the divisor. A Check has
// already stopped the lanes that really divide by zero.
func (b *builder) divide(op Op, x, y *Value) *Value {
	t := x.Type
	zero, one, minusOne := b.constant(t, 0), b.constant(t, 1), b.constant(t, math.MaxUint64)
	switch {
	case y.is(1) && op == Div:
		return x
	case op == Rem && (y.is(0) || y.is(1) || y == minusOne && t.IsSigned()):
		return zero
	case y.Op == Const && !t.IsSigned() && bits.OnesCount64(y.Bits) == 1:
		if op == Rem {
			return b.op(And, t, x, b.constant(t, y.Bits-1))
		}
		return b.op(Shr, t, x, b.constant(Uint32, uint64(bits.TrailingZeros64(y.Bits))))
	}
	y = b.choose(b.op(Eq, Bool, y, zero), one, y)
	if !t.IsSigned() || t.Size() < 8 {
		return b.raw(op, t, x, y)
	}
	// The machine's 64-bit division traps on the least integer over -1.
	negates := b.op(Eq, Bool, y, minusOne)
	result := b.raw(op, t, x, b.choose(negates, one, y))
	if op == Rem || negates.is(0) {
		return result
	}
	return b.choose(negates, b.op(Neg, t, x), result)
}

func (b *builder) simplifyInRange(i, n *Value) *Value {
	atMost := func(v *Value) bool { return v.Op == Const && n.Op == Const && v.Bits <= n.Bits }
	switch {
	case i.Op == Counter && (i.Args[0] == n || atMost(i.Args[0])),
		i.Op == And && atMost(i.Args[1]) && i.Args[1].Bits != n.Bits:
		return b.boolean(true)
	}
	return nil
}

// simplifyFloat works in float32 where the source goes through float64 only to
// call package math, and the result is the same.
func (b *builder) simplifyFloat(op Op, args []*Value) *Value {
	switch op {
	case Neg, Abs, Floor, Ceil, Trunc, RoundToEven, Min, Max, Copysign:
		if narrow := b.narrowed(args...); narrow != nil {
			return b.convert(Float64, b.op(op, Float32, narrow...))
		}
	case Eq, Lt, Le:
		if narrow := b.narrowed(args...); narrow != nil {
			return b.op(op, Bool, narrow...)
		}
	}
	return nil
}

// narrowed returns the float32 values that these float64 values equal, or nil.
// It leaves constants alone unless something else is narrowed with them.
func (b *builder) narrowed(values ...*Value) []*Value {
	narrow := make([]*Value, len(values))
	gain := false
	for i, v := range values {
		switch x := Float64.Float(v.Bits); {
		case v.Type != Float64:
			return nil
		case v.Op == Convert && v.Args[0].Type == Float32:
			narrow[i], gain = v.Args[0], true
		case v.Op == Const && float64(float32(x)) == x:
			narrow[i] = b.float(Float32, x)
		default:
			return nil
		}
	}
	if !gain {
		return nil
	}
	return narrow
}

func (b *builder) simplifyConvert(t Type, x *Value) *Value {
	from := x.Type
	switch {
	case from == t:
		return x
	case from == Float64 && x.Op == Convert && x.Args[0].Type == Float32:
		return b.convert(t, x.Args[0])
	case from == Float64 && t == Float32:
		// float64 has over twice float32's digits, so rounding one of these
		// twice is the same as rounding it once.
		if x.Op == Sqrt || Add <= x.Op && x.Op <= Div {
			if narrow := b.narrowed(x.Args...); narrow != nil {
				return b.op(x.Op, Float32, narrow...)
			}
		}
	case from.IsFloat() && t.Size() < 4:
		return b.convert(t, b.convert(Int32, x))
	case from.IsFloat() && (t == Uint64 || t == Uint):
		half := b.float(from, 1<<63)
		low := b.convert(Uint64, b.convert(Int64, x))
		high := b.convert(Uint64, b.convert(Int64, b.op(Sub, from, x, half)))
		high = b.op(Or, Uint64, high, b.constant(Uint64, 1<<63))
		return b.convert(t, b.choose(b.op(Lt, Bool, x, half), low, high))
	case (from == Uint64 || from == Uint) && t.IsFloat():
		// Halve what is too big for an int64; the lost bit still decides a tie.
		x = b.convert(Uint64, x)
		signed := b.convert(Int64, x)
		halved := b.op(Or, Uint64, b.op(Shr, Uint64, x, b.constant(Uint32, 1)), b.op(And, Uint64, x, b.constant(Uint64, 1)))
		half := b.convert(t, b.convert(Int64, halved))
		return b.choose(b.op(Lt, Bool, signed, b.constant(Int64, 0)), b.op(Add, t, half, half), b.convert(t, signed))
	case x.Op == Convert && widens(x.Args[0].Type, from):
		return b.convert(t, x.Args[0])
	}
	return nil
}

// widens reports whether the integer type to holds every value of from, on any machine.
func widens(from, to Type) bool {
	if !from.IsInteger() || !to.IsInteger() || from.Size() >= to.Size() {
		return false
	}
	if from == Uint32 && to == Int {
		return false
	}
	return to.IsSigned() || !from.IsSigned()
}
