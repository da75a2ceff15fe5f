package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// convert relies on this: a 64-bit integer that meets a float is signed.
func (c avx2) convert(to, from ir.Type, x lanes, uniform bool) lanes {
	switch {
	case to.IsFloat() && from.IsFloat():
		if isWide(to) {
			return c.toWide("VCVTPS2PD", x[0])
		}
		return lanes{c.fromWide("VCVTPD2PSY", x)}
	case to.IsFloat():
		return c.toFloat(to, from, x, uniform)
	case from.IsFloat():
		return c.toInteger(to, from, x, uniform)
	case isWide(to) == isWide(from):
		return each(x, x, func(x, _ vreg) vreg { return c.extend(to, x) })
	case isWide(from):
		return lanes{c.extend(to, c.halfOfPair(x, 0))}
	case from.IsSigned():
		return c.widen(x[0], c.op("VPSRAD", operand.U8(31), x[0]))
	}
	return c.widen(x[0], c.zero())
}

// toWide applies an instruction that makes four 64-bit lanes of four 32-bit ones.
func (c avx2) toWide(opcode string, x vreg) lanes {
	h := c.halves(c.op("VPERMPD", operand.U8(swapMiddles), x))
	return lanes{c.op(opcode, h[0]), c.op(opcode, h[1])}
}

// fromWide applies an instruction that makes four 32-bit lanes of four 64-bit ones.
func (c avx2) fromWide(opcode string, x lanes) vreg {
	return c.op("VPERMPD", operand.U8(swapMiddles), c.join(c.opLow(opcode, x[0]), c.opLow(opcode, x[1])))
}

func (c avx2) toFloat(to, from ir.Type, x lanes, uniform bool) lanes {
	switch {
	case isWide(from):
		opcode, move := "VCVTSI2SSQ", "VMOVSS"
		if isWide(to) {
			opcode, move = "VCVTSI2SDQ", "VMOVSD"
		}
		integers := c.spill(1, x)
		return c.eachLane(to, uniform, func(lane int, result operand.Mem) {
			c.do(move, c.loadLow(opcode, integers.lane(lane), low(c.zero())), result)
		})
	case from == ir.Uint32 && isWide(to):
		lowered := c.toWide("VCVTDQ2PD", c.bin("VXORPS", x[0], c.signBit(from)))
		return each(lowered, lowered, func(x, _ vreg) vreg { return c.bin("VADDPD", x, c.float(to, 1<<31)) })
	case from == ir.Uint32:
		// Each half converts exactly, so only the sum is rounded.
		upper := c.op("VCVTDQ2PS", c.op("VPSRLD", operand.U8(16), x[0]))
		lower := c.op("VCVTDQ2PS", c.extend(ir.Uint16, x[0]))
		return lanes{c.bin("VADDPS", c.bin("VMULPS", upper, c.float(to, 1<<16)), lower)}
	case isWide(to):
		return c.toWide("VCVTDQ2PD", x[0])
	}
	return lanes{c.op("VCVTDQ2PS", x[0])}
}

func (c avx2) toInteger(to, from ir.Type, x lanes, uniform bool) lanes {
	switch {
	case isWide(to):
		opcode := "VCVTTSS2SIQ"
		if isWide(from) {
			opcode = "VCVTTSD2SIQ"
		}
		floats := c.spill(1, x)
		return c.eachLane(to, uniform, func(lane int, result operand.Mem) {
			c.do(opcode, floats.lane(lane), ax)
			c.do("MOVQ", ax, result)
		})
	case to == ir.Uint32:
		return c.toInteger(ir.Int32, from, each(x, x, func(x, _ vreg) vreg { return c.lowWord(from, x) }), uniform)
	case isWide(from):
		return lanes{c.fromWide("VCVTTPD2DQY", x)}
	}
	return lanes{c.op("VCVTTPS2DQ", x[0])}
}

// lowWord returns a float that, as an int32, has the low 32 bits of x as an
// int64. Every step is exact, and 2³¹ overflows to the right bits.
func (c avx2) lowWord(t ir.Type, x vreg) vreg {
	x = c.round(towardZero, t, x)
	turns := c.round(toEven, t, c.floatOp(ir.Mul, t, x, c.float(t, 1.0/(1<<32))))
	rest := c.floatOp(ir.Sub, t, x, c.floatOp(ir.Mul, t, turns, c.float(t, 1<<32)))
	fits := c.binImm(packed("VCMP", t), less, c.floatOp(ir.Abs, t, x, x), c.float(t, 1<<63))
	return c.bin("VANDPS", rest, fits)
}

// widen returns the 64-bit value with these lower and upper words.
func (c avx2) widen(lower, upper vreg) lanes {
	return lanes{c.bin("VUNPCKLPS", lower, upper), c.bin("VUNPCKHPS", lower, upper)}
}
