package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// convert relies on this: a 64-bit integer that meets a float is signed.
func (c avx2) convert(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes {
	switch {
	case to.IsFloat() && from.IsFloat():
		if emit.IsWide(to) {
			return c.toWide("VCVTPS2PD", x[0])
		}
		return emit.Lanes{c.fromWide("VCVTPD2PSY", x)}
	case to.IsFloat():
		return c.toFloat(to, from, x, uniform)
	case from.IsFloat():
		return c.toInteger(to, from, x, uniform)
	case emit.IsWide(to) == emit.IsWide(from):
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.extend(to, x) })
	case emit.IsWide(from):
		return emit.Lanes{c.extend(to, c.halfOfPair(x, 0))}
	case from.IsSigned():
		return c.widen(x[0], c.Op("VPSRAD", operand.U8(31), x[0]))
	}
	return c.widen(x[0], c.Zero())
}

// toWide applies an instruction that makes four 64-bit lanes of four 32-bit ones.
func (c avx2) toWide(opcode string, x vreg) emit.Lanes {
	h := c.halves(c.Op("VPERMPD", operand.U8(swapMiddles), x))
	return emit.Lanes{c.Op(opcode, h[0]), c.Op(opcode, h[1])}
}

// fromWide applies an instruction that makes four 32-bit lanes of four 64-bit ones.
func (c avx2) fromWide(opcode string, x emit.Lanes) vreg {
	return c.Op("VPERMPD", operand.U8(swapMiddles), c.join(c.opLow(opcode, x[0]), c.opLow(opcode, x[1])))
}

func (c avx2) toFloat(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes {
	switch {
	case emit.IsWide(from):
		opcode, move := "VCVTSI2SSQ", "VMOVSS"
		if emit.IsWide(to) {
			opcode, move = "VCVTSI2SDQ", "VMOVSD"
		}
		integers := c.spill(1, x)
		return c.eachLane(to, uniform, func(lane int, result operand.Mem) {
			c.Do(move, c.loadLow(opcode, integers.lane(lane), low(c.Zero())), result)
		})
	case from == ir.Uint32 && emit.IsWide(to):
		lowered := c.toWide("VCVTDQ2PD", c.Bin("VXORPS", x[0], c.SignBit(from)))
		return emit.Each(lowered, lowered, func(x, _ vreg) vreg { return c.Bin("VADDPD", x, c.Float(to, 1<<31)) })
	case from == ir.Uint32:
		// Each half converts exactly, so only the sum is rounded.
		upper := c.Op("VCVTDQ2PS", c.Op("VPSRLD", operand.U8(16), x[0]))
		lower := c.Op("VCVTDQ2PS", c.extend(ir.Uint16, x[0]))
		return emit.Lanes{c.Bin("VADDPS", c.Bin("VMULPS", upper, c.Float(to, 1<<16)), lower)}
	case emit.IsWide(to):
		return c.toWide("VCVTDQ2PD", x[0])
	}
	return emit.Lanes{c.Op("VCVTDQ2PS", x[0])}
}

func (c avx2) toInteger(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes {
	switch {
	case emit.IsWide(to):
		opcode := "VCVTTSS2SIQ"
		if emit.IsWide(from) {
			opcode = "VCVTTSD2SIQ"
		}
		floats := c.spill(1, x)
		return c.eachLane(to, uniform, func(lane int, result operand.Mem) {
			c.Do(opcode, floats.lane(lane), ax)
			c.Do("MOVQ", ax, result)
		})
	case to == ir.Uint32:
		return c.toInteger(ir.Int32, from, emit.Each(x, x, func(x, _ vreg) vreg { return c.lowWord(from, x) }), uniform)
	case emit.IsWide(from):
		return emit.Lanes{c.fromWide("VCVTTPD2DQY", x)}
	}
	return emit.Lanes{c.Op("VCVTTPS2DQ", x[0])}
}

// lowWord returns a float that, as an int32, has the low 32 bits of x as an
// int64. Every step is exact, and 2³¹ overflows to the right bits.
func (c avx2) lowWord(t ir.Type, x vreg) vreg {
	x = c.round(towardZero, t, x)
	turns := c.round(toEven, t, c.floatOp(ir.Mul, t, x, c.Float(t, 1.0/(1<<32))))
	rest := c.floatOp(ir.Sub, t, x, c.floatOp(ir.Mul, t, turns, c.Float(t, 1<<32)))
	fits := c.binImm(packed("VCMP", t), less, c.floatOp(ir.Abs, t, x, x), c.Float(t, 1<<63))
	return c.Bin("VANDPS", rest, fits)
}

// widen returns the 64-bit value with these lower and upper words.
func (c avx2) widen(lower, upper vreg) emit.Lanes {
	return emit.Lanes{c.Bin("VUNPCKLPS", lower, upper), c.Bin("VUNPCKHPS", lower, upper)}
}
