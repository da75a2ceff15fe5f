package amd64

import (
	"math"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// An operation is a value to compute. Only its Op and its and its arguments'
// types count: in a flat kernel it stands for several values.
type operation struct {
	*ir.Value
	uniform bool // all lanes are known to be equal
}

// Predicates of VCMPPS, and modes of VROUNDPS.
const (
	equal       = 0
	less        = 1
	lessOrEqual = 2
	unordered   = 3
	negated     = 4 // flips a predicate

	toEven     = 8
	down       = 9
	up         = 10
	towardZero = 11
)

func (c *compiler) apply(o operation, args []lanes) lanes {
	from := o.Args[0].Type
	switch {
	case o.Op == ir.Select:
		return c.choose(args[0][0], args[1], args[2])
	case o.Op == ir.Convert:
		return c.convert(o.Type, from, args[0], o.uniform)
	case o.Op == ir.Bitcast:
		return args[0]
	case o.Op == ir.InRange:
		i := c.convert(ir.Uint64, from, args[0], o.uniform)
		return c.compare(ir.Lt, ir.Uint64, i, args[1])
	case o.Op == ir.Eq || o.Op == ir.Lt || o.Op == ir.Le:
		return c.compare(o.Op, from, args[0], args[1])
	case !from.IsFloat() && (o.Op == ir.Div || o.Op == ir.Rem):
		return c.divide(o, args[0], args[1])
	case o.Op == ir.Shl || o.Op == ir.Shr:
		return c.shift(o, args[0], args[1][0])
	}
	return each(args[0], args[len(args)-1], func(x, y vreg) vreg {
		if from.IsFloat() {
			return c.floatOp(o.Op, from, x, y)
		}
		return c.integerOp(o.Op, from, x, y)
	})
}

// each applies f to the registers of two values of one size.
func each(x, y lanes, f func(x, y vreg) vreg) lanes {
	z := make(lanes, len(x))
	for i := range x {
		z[i] = f(x[i], y[i])
	}
	return z
}

// packed completes the name of an instruction on floats of type t.
func packed(stem string, t ir.Type) string {
	if isWide(t) {
		return stem + "PD"
	}
	return stem + "PS"
}

// floatOp returns op of x, and of y if it takes two operands.
func (c *compiler) floatOp(op ir.Op, t ir.Type, x, y vreg) vreg {
	switch op {
	case ir.Add:
		return c.bin(packed("VADD", t), x, y)
	case ir.Sub:
		return c.bin(packed("VSUB", t), x, y)
	case ir.Mul:
		return c.bin(packed("VMUL", t), x, y)
	case ir.Div:
		return c.bin(packed("VDIV", t), x, y)
	case ir.Min, ir.Max:
		return c.extreme(op, t, x, y)
	case ir.Copysign:
		return c.bin("VORPS", c.floatOp(ir.Abs, t, x, x), c.bin("VANDPS", y, c.signBit(t)))
	case ir.Neg:
		return c.bin("VXORPS", x, c.signBit(t))
	case ir.Abs:
		return c.bin("VANDNPS", c.signBit(t), x)
	case ir.Sqrt:
		return c.op(packed("VSQRT", t), x)
	case ir.Floor:
		return c.round(down, t, x)
	case ir.Ceil:
		return c.round(up, t, x)
	case ir.Trunc:
		return c.round(towardZero, t, x)
	case ir.RoundToEven:
		return c.round(toEven, t, x)
	}
	panic("amd64: not an operation on floats")
}

func (c *compiler) round(mode uint8, t ir.Type, x vreg) vreg {
	return c.op(packed("VROUND", t), operand.U8(mode), x)
}

// extreme returns Go's min or max. The machine's gives its second operand when
// either is NaN or both are zeros, where Go's gives NaN and orders the zeros.
func (c *compiler) extreme(op ir.Op, t ir.Type, x, y vreg) vreg {
	opcode := packed("VMIN", t)
	if op == ir.Max {
		opcode = packed("VMAX", t)
	}
	if c.isOrdinary(t, y) {
		x, y = y, x
	}
	if c.isOrdinary(t, x) {
		return c.bin(opcode, x, y)
	}
	a, b := c.bin(opcode, x, y), c.bin(opcode, y, x)
	if op == ir.Min {
		return c.bin("VORPS", a, b)
	}
	return c.bin("VORPS", c.bin("VANDPS", a, b), c.binImm(packed("VCMP", t), unordered, x, y))
}

// isOrdinary reports whether each lane of x is a constant that is neither zero nor NaN.
func (c *compiler) isOrdinary(t ir.Type, x vreg) bool {
	if d := c.defs[x]; d != nil && d.Opcode == "VBLENDPS" { // a flat kernel's pattern
		return c.isOrdinary(t, regalloc.RegOf(d.Operands[1])) && c.isOrdinary(t, regalloc.RegOf(d.Operands[2]))
	}
	bits, ok := c.splatOf(t, x)
	return ok && t.Float(bits) != 0 && !math.IsNaN(t.Float(bits))
}

// splatOf returns the bits of x if it is one constant of type t in every lane.
func (c *compiler) splatOf(t ir.Type, x vreg) (uint64, bool) {
	bits, ok := c.splats[x]
	if !isWide(t) {
		return bits >> 32, ok
	}
	return bits, ok
}

func (c *compiler) compare(op ir.Op, t ir.Type, x, y lanes) lanes {
	size := "D"
	if isWide(t) {
		size = "Q"
	}
	m := each(x, y, func(x, y vreg) vreg {
		if t.IsFloat() {
			predicate := map[ir.Op]uint8{ir.Eq: equal, ir.Lt: less, ir.Le: lessOrEqual}[op]
			return c.binImm(packed("VCMP", t), predicate, x, y)
		}
		if op == ir.Eq {
			return c.bin("VPCMPEQ"+size, x, y)
		}
		if !t.IsSigned() && t.Size() >= 4 {
			x, y = c.bin("VXORPS", x, c.signBit(t)), c.bin("VXORPS", y, c.signBit(t))
		}
		if op == ir.Lt {
			x, y = y, x
		}
		return c.bin("VPCMPGT"+size, x, y)
	})
	if isWide(t) {
		m = lanes{c.halfOfPair(m, 0)}
	}
	if op == ir.Le && !t.IsFloat() {
		m[0] = c.not(m[0])
	}
	return m
}

// not returns x with every bit flipped.
func (c *compiler) not(x vreg) vreg {
	if y := c.negationOf(x); y != 0 {
		return y
	}
	if d := c.defs[x]; d != nil && d.Opcode == "VCMPPS" {
		return c.op(d.Opcode, d.Operands[0].(operand.U8)^negated, d.Operands[1], d.Operands[2])
	}
	return c.bin("VXORPS", x, c.ones())
}

// negationOf returns y if x was made by flipping every bit of y, and else 0.
func (c *compiler) negationOf(x vreg) vreg {
	if d := c.defs[x]; d != nil && d.Opcode == "VXORPS" && c.splats[regalloc.RegOf(d.Operands[0])] == math.MaxUint64 {
		return regalloc.RegOf(d.Operands[1])
	}
	return 0
}

func (c *compiler) and(x, y vreg) vreg {
	if c.negationOf(y) != 0 {
		x, y = y, x
	}
	if n := c.negationOf(x); n != 0 {
		return c.bin("VANDNPS", n, y)
	}
	return c.bin("VANDPS", x, y)
}

// choose returns x in the lanes of mask, and y in the others.
func (c *compiler) choose(mask vreg, x, y lanes) lanes {
	if n := c.negationOf(mask); n != 0 {
		mask, x, y = n, y, x
	}
	masks := lanes{mask}
	if len(x) == 2 {
		masks = c.widen(mask, mask)
	}
	z := make(lanes, len(x))
	for i, m := range masks {
		z[i] = c.blend(m, x[i], y[i])
	}
	return z
}

// blend is choose for one register. A blend is slow on Intel's machines, so
// the common cases that need none get none.
func (c *compiler) blend(mask, x, y vreg) vreg {
	isZero := func(r vreg) bool {
		bits, ok := c.splats[r]
		return ok && bits == 0
	}
	switch d := c.defs[x]; {
	case isZero(y):
		return c.bin("VANDPS", mask, x)
	case isZero(x):
		return c.bin("VANDNPS", mask, y)
	case d != nil && d.Opcode == "VXORPS" && regalloc.RegOf(d.Operands[1]) == y:
		return c.bin("VXORPS", y, c.bin("VANDPS", mask, regalloc.RegOf(d.Operands[0])))
	}
	return c.op("VBLENDVPS", mask, x, y)
}

// widen returns the 64-bit value with these lower and upper words.
func (c *compiler) widen(lower, upper vreg) lanes {
	return lanes{c.bin("VUNPCKLPS", lower, upper), c.bin("VUNPCKHPS", lower, upper)}
}
