package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// sized completes the name of an instruction on integers of type t.
func sized(stem string, t ir.Type) string {
	if isWide(t) {
		return stem + "Q"
	}
	return stem + "D"
}

// extend makes whole lanes of the low bits that an integer of type t has.
func (c *compiler) extend(t ir.Type, x vreg) vreg {
	bits := 8 * t.Size()
	switch {
	case bits >= 32 || t == ir.Bool:
		return x
	case t.IsSigned():
		return c.op("VPSRAD", operand.U8(32-bits), c.op("VPSLLD", operand.U8(32-bits), x))
	}
	return c.bin("VANDPS", x, c.constant(t, 1<<bits-1))
}

// integerOp returns op of x, and of y if it takes two operands. t may be Bool.
func (c *compiler) integerOp(op ir.Op, t ir.Type, x, y vreg) vreg {
	switch op {
	case ir.Add:
		return c.extend(t, c.bin(sized("VPADD", t), x, y))
	case ir.Sub:
		return c.extend(t, c.bin(sized("VPSUB", t), x, y))
	case ir.Neg:
		return c.extend(t, c.bin(sized("VPSUB", t), c.zero(), x))
	case ir.Mul:
		if !isWide(t) {
			return c.extend(t, c.bin("VPMULLD", x, y))
		}
		const half = operand.U8(32)
		cross := c.bin("VPADDQ", c.bin("VPMULUDQ", c.op("VPSRLQ", half, x), y), c.bin("VPMULUDQ", x, c.op("VPSRLQ", half, y)))
		return c.bin("VPADDQ", c.bin("VPMULUDQ", x, y), c.op("VPSLLQ", half, cross))
	case ir.And:
		return c.and(x, y)
	case ir.Or:
		return c.bin("VORPS", x, y)
	case ir.Xor:
		return c.bin("VXORPS", x, y)
	case ir.Not:
		return c.extend(t, c.not(x))
	}
	panic("amd64: not an operation on integers")
}

// shift relies on the machine's shifts treating a large count as Go's do.
func (c *compiler) shift(o operation, x lanes, count vreg) lanes {
	t := o.Type
	counts := lanes{count}
	if isWide(t) {
		counts = c.widen(count, c.zero())
	}
	by := func(stem string, x, counts vreg) vreg {
		if n, ok := c.splatOf(ir.Uint32, count); ok {
			return c.op(sized(stem, t), operand.U8(min(n, 64)), x)
		}
		return c.bin(sized(stem+"V", t), x, counts)
	}
	return each(x, counts, func(x, counts vreg) vreg {
		switch {
		case o.Op == ir.Shl:
			return c.extend(t, by("VPSLL", x, counts))
		case !t.IsSigned():
			return by("VPSRL", x, counts)
		case !isWide(t):
			return by("VPSRA", x, counts)
		}
		// There is no 64-bit arithmetic shift: shift the complement of what is negative.
		sign := c.bin("VPCMPGTQ", c.zero(), x)
		return c.bin("VXORPS", by("VPSRL", c.bin("VXORPS", x, sign), counts), sign)
	})
}

// divide does Div and Rem. Up to 32 bits, the quotient of two float64s is close
// enough to truncate to the right one.
func (c *compiler) divide(o operation, x, y lanes) lanes {
	t := o.Type
	if isWide(t) {
		return c.divideWide(o, x, y)
	}
	q := each(c.convert(ir.Float64, t, x, false), c.convert(ir.Float64, t, y, false), func(x, y vreg) vreg {
		return c.bin("VDIVPD", x, y)
	})
	whole := ir.Int32
	if t == ir.Uint32 {
		whole = t
	}
	quotient := c.convert(whole, ir.Float64, q, false)[0]
	if o.Op == ir.Div {
		return lanes{c.extend(t, quotient)}
	}
	return lanes{c.bin("VPSUBD", x[0], c.bin("VPMULLD", quotient, y[0]))}
}

func (c *compiler) divideWide(o operation, x, y lanes) lanes {
	dividends, divisors := c.spill(1, x), c.spill(2, y)
	return c.eachLane(o.Type, o.uniform, func(lane int, result operand.Mem) {
		c.do("MOVQ", dividends.lane(lane), ax)
		if o.Type.IsSigned() {
			c.do("CQO")
			c.do("IDIVQ", divisors.lane(lane))
		} else {
			c.do("XORL", reg.EDX, reg.EDX)
			c.do("DIVQ", divisors.lane(lane))
		}
		if o.Op == ir.Div {
			c.do("MOVQ", ax, result)
		} else {
			c.do("MOVQ", dx, result)
		}
	})
}
