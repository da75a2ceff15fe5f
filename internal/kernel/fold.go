package kernel

// fold computes an operation on integer or bool constants, which is what
// resolves the indices of an unrolled loop. It declines where the result would
// depend on the size of int.
func fold(op Op, t Type, args []*Value) (bits uint64, ok bool) {
	for _, a := range args {
		if a.Op != Const || a.Type.IsFloat() || !a.Type.Portable(a.Bits) {
			return 0, false
		}
	}
	if t.IsFloat() {
		return 0, false
	}
	x, y := args[0].Bits, args[len(args)-1].Bits
	signed := args[0].Type.IsSigned()
	switch op {
	case Add:
		bits = x + y
	case Sub:
		bits = x - y
	case Mul:
		bits = x * y
	case Div, Rem:
		if y == 0 {
			return 0, true // never used: a Check comes first
		}
		bits = divide(op, signed, x, y)
	case And:
		bits = x & y
	case Or:
		bits = x | y
	case Xor:
		bits = x ^ y
	case Shl:
		bits = x << y
	case Shr:
		if bits = x >> y; signed {
			bits = uint64(int64(x) >> y)
		}
	case Neg:
		bits = -x
	case Not:
		bits = ^x
	case Convert:
		bits = x
	case Eq:
		bits = bit(x == y)
	case Lt:
		bits = bit(less(signed, x, y))
	case Le:
		bits = bit(!less(signed, y, x))
	case InRange:
		bits = bit(x < y)
	default:
		return 0, false
	}
	bits = t.wrap(bits)
	return bits, t.Portable(bits)
}

func divide(op Op, signed bool, x, y uint64) uint64 {
	switch {
	case op == Div && signed:
		return uint64(int64(x) / int64(y))
	case op == Div:
		return x / y
	case signed:
		return uint64(int64(x) % int64(y))
	}
	return x % y
}

func less(signed bool, x, y uint64) bool {
	if signed {
		return int64(x) < int64(y)
	}
	return x < y
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
