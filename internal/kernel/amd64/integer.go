package amd64

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// sized completes the name of an instruction on integers of type t.
func sized(stem string, t ir.Type) string {
	if emit.IsWide(t) {
		return stem + "Q"
	}
	return stem + "D"
}

// extend makes whole lanes of the low bits that an integer of type t has.
func (c *compiler) extend(t ir.Type, x vreg) vreg {
	width := 8 * t.Size()
	switch {
	case width >= 32:
		return x
	case t.IsSigned():
		return c.Op("VPSRAD", operand.U8(32-width), c.Op("VPSLLD", operand.U8(32-width), x))
	}
	return c.Bin("VANDPS", x, c.Constant(t, 1<<width-1))
}

// integerOp returns op of x, and of y if it takes two operands.
func (c *compiler) integerOp(op ir.Op, t ir.Type, x, y vreg) vreg {
	switch op {
	case ir.Add:
		return c.extend(t, c.Bin(sized("VPADD", t), x, y))
	case ir.Sub:
		return c.extend(t, c.Bin(sized("VPSUB", t), x, y))
	case ir.Neg:
		return c.extend(t, c.Bin(sized("VPSUB", t), c.Zero(), x))
	case ir.And:
		return c.and(x, y)
	case ir.Or:
		return c.Bin("VORPS", x, y)
	case ir.Xor:
		return c.Bin("VXORPS", x, y)
	case ir.Not:
		return c.extend(t, c.not(x))
	}
	panic("amd64: not an operation on integers")
}

// A product is a 64-bit value times a constant, on a machine that has no instruction for that.
type product struct {
	x      emit.Lanes
	factor uint64
}

func (c *compiler) multiplyLanes(t ir.Type, x, y emit.Lanes) emit.Lanes {
	result := emit.Each(x, y, func(x, y vreg) vreg { return c.extend(t, c.multiply(t, x, y)) })
	if _, constant := c.Splats[x[0]]; constant {
		x, y = y, x
	}
	if factor, constant := c.SplatOf(t, y[0]); constant && !c.wideIntegers && len(y) == 2 && y[0] == y[1] && factor > math.MaxUint32 && bits.OnesCount64(factor) > 1 {
		c.products[[2]vreg(result)] = product{x, factor}
	}
	return result
}

// topBits returns p shifted right by at least 32, as hashes and random numbers end. Most of
// the work is then on 32-bit words, which takes ten instructions in place of seventeen.
func (c avx2) topBits(p product, count uint64) emit.Lanes {
	lower, upper := c.Constant(ir.Uint32, p.factor&math.MaxUint32), c.Constant(ir.Uint32, p.factor>>32)
	cross := c.Bin("VPADDD", c.Bin("VPMULLD", c.halfOfPair(p.x, 0), upper), c.Bin("VPMULLD", c.halfOfPair(p.x, 1), lower))
	carry := c.halfOfPair(emit.Lanes{c.Bin("VPMULUDQ", p.x[0], lower), c.Bin("VPMULUDQ", p.x[1], lower)}, 1)
	return c.widen(c.Op("VPSRLD", operand.U8(min(count, 64)-32), c.Bin("VPADDD", cross, carry)), c.Zero())
}

func (c *compiler) multiply(t ir.Type, x, y vreg) vreg {
	if _, constant := c.Splats[x]; constant {
		x, y = y, x
	}
	factor, constant := c.SplatOf(t, y)
	switch {
	case constant && bits.OnesCount64(factor) == 1:
		return c.Op(sized("VPSLL", t), operand.U8(bits.TrailingZeros64(factor)), x)
	case !emit.IsWide(t) || c.wideIntegers:
		return c.Bin(sized("VPMULL", t), x, y)
	}
	const half = operand.U8(32)
	cross := c.Bin("VPMULUDQ", c.Op("VPSRLQ", half, x), y)
	if !constant || factor > math.MaxUint32 {
		cross = c.Bin("VPADDQ", cross, c.Bin("VPMULUDQ", x, c.Op("VPSRLQ", half, y)))
	}
	return c.Bin("VPADDQ", c.Bin("VPMULUDQ", x, y), c.Op("VPSLLQ", half, cross))
}

// An inequality says that a mask holds where one integer is below another, or at most that.
type inequality struct {
	t            ir.Type
	below, above emit.Lanes
}

// integerExtreme returns the choice between x and y if that is a min or a max that
// the machine has, and else nil.
func (c *compiler) integerExtreme(mask vreg, x, y emit.Lanes) emit.Lanes {
	o, ok := c.inequalities[mask]
	var stem string
	switch {
	case !ok || emit.IsWide(o.t) && !c.wideIntegers:
		return nil
	case slices.Equal(x, o.below) && slices.Equal(y, o.above):
		stem = "VPMIN"
	case slices.Equal(x, o.above) && slices.Equal(y, o.below):
		stem = "VPMAX"
	default:
		return nil
	}
	if o.t.IsSigned() {
		stem += "S"
	} else {
		stem += "U"
	}
	return emit.Each(x, y, func(x, y vreg) vreg { return c.Bin(sized(stem, o.t), x, y) })
}

// not returns x with every bit flipped.
func (c *compiler) not(x vreg) vreg {
	if y := c.negationOf(x); y != 0 {
		return y
	}
	if d := c.Defs[x]; d != nil && d.Opcode == "VCMPPS" {
		return c.Op(d.Opcode, d.Operands[0].(operand.U8)^negated, d.Operands[1], d.Operands[2])
	}
	return c.Bin("VXORPS", x, c.ones())
}

// negationOf returns y if x was made by flipping every bit of y, and else 0.
func (c *compiler) negationOf(x vreg) vreg {
	if d := c.Defs[x]; d != nil && d.Opcode == "VXORPS" && c.Splats[regalloc.RegOf(d.Operands[0])] == math.MaxUint64 {
		return regalloc.RegOf(d.Operands[1])
	}
	return 0
}

func (c *compiler) and(x, y vreg) vreg {
	if c.negationOf(y) != 0 {
		x, y = y, x
	}
	if n := c.negationOf(x); n != 0 {
		return c.Bin("VANDNPS", n, y)
	}
	return c.Bin("VANDPS", x, y)
}

// shift relies on the machine's shifts treating a large count as Go's do.
func (c *compiler) shift(o emit.Operation, x emit.Lanes, count vreg) emit.Lanes {
	t := o.Type
	if n, _ := c.SplatOf(ir.Uint32, count); n >= 32 && o.Op == ir.Shr && !t.IsSigned() && len(x) == 2 {
		if p, ok := c.products[[2]vreg(x)]; ok {
			return avx2{c}.topBits(p, n)
		}
	}
	counts := emit.Lanes{count}
	if emit.IsWide(t) {
		counts = c.isa.convert(ir.Uint64, ir.Uint32, counts, false)
	}
	by := func(stem string, x, counts vreg) vreg {
		if n, ok := c.SplatOf(ir.Uint32, count); ok {
			return c.Op(sized(stem, t), operand.U8(min(n, 64)), x)
		}
		return c.Bin(sized(stem+"V", t), x, counts)
	}
	return emit.Each(x, counts, func(x, counts vreg) vreg {
		switch {
		case o.Op == ir.Shl:
			return c.extend(t, by("VPSLL", x, counts))
		case !t.IsSigned():
			return by("VPSRL", x, counts)
		case !emit.IsWide(t) || c.wideIntegers:
			return by("VPSRA", x, counts)
		}
		// Shift the complement of what is negative.
		sign := c.Bin("VPCMPGTQ", c.Zero(), x)
		return c.Bin("VXORPS", by("VPSRL", c.Bin("VXORPS", x, sign), counts), sign)
	})
}

// divide does Div and Rem. Up to 32 bits, the quotient of two float64s is close
// enough to truncate to the right one.
func (c *compiler) divide(o emit.Operation, x, y emit.Lanes) emit.Lanes {
	t := o.Type
	if emit.IsWide(t) {
		return c.divideWide(o, x, y)
	}
	q := emit.Each(c.isa.convert(ir.Float64, t, x, false), c.isa.convert(ir.Float64, t, y, false), func(x, y vreg) vreg {
		return c.Bin("VDIVPD", x, y)
	})
	whole := ir.Int32
	if t == ir.Uint32 {
		whole = t
	}
	quotient := c.isa.convert(whole, ir.Float64, q, false)[0]
	if o.Op == ir.Div {
		return emit.Lanes{c.extend(t, quotient)}
	}
	return emit.Lanes{c.Bin("VPSUBD", x[0], c.Bin("VPMULLD", quotient, y[0]))}
}

func (c *compiler) divideWide(o emit.Operation, x, y emit.Lanes) emit.Lanes {
	dividends, divisors := c.spill(1, x), c.spill(2, y)
	return c.eachLane(o.Type, o.Uniform, func(lane int, result operand.Mem) {
		c.Do("MOVQ", dividends.lane(lane), ax)
		if o.Type.IsSigned() {
			c.Do("CQO")
			c.Do("IDIVQ", divisors.lane(lane))
		} else {
			c.Do("XORL", reg.EDX, reg.EDX)
			c.Do("DIVQ", divisors.lane(lane))
		}
		if o.Op == ir.Div {
			c.Do("MOVQ", ax, result)
		} else {
			c.Do("MOVQ", dx, result)
		}
	})
}
