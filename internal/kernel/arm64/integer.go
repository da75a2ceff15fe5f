package arm64

import (
	"math/bits"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// staysInRange holds the operations whose result is extended if their operands are.
var staysInRange = map[ir.Op]bool{ir.And: true, ir.Or: true, ir.Xor: true, ir.Shr: true, ir.Rem: true}

// extend makes whole lanes of the low bits that an integer of type t has.
func (c *compiler) extend(t ir.Type, x vreg) vreg {
	if t.Size() >= 4 {
		return x
	}
	return c.extract(t, x, 0)
}

// extract returns the bool or small integer that starts at this byte of each lane.
func (c *compiler) extract(t ir.Type, x vreg, at int64) vreg {
	width := 8 * t.Size()
	spare := 32 - width
	switch {
	case t == ir.Bool:
		return c.Bin("VCMTST.S4", x, c.Constant(ir.Uint32, 0xff<<(8*at)))
	case t.IsSigned():
		return c.shiftBy("VSSHR.S4", c.shiftBy("VSHL.S4", x, spare-8*at), spare)
	case 8*at == spare:
		return c.shiftBy("VUSHR.S4", x, spare)
	}
	return c.Bin("VAND.B16", c.shiftBy("VUSHR.S4", x, 8*at), c.Constant(t, 1<<width-1))
}

// shiftBy shifts by a count that is less than a lane's width.
func (c *compiler) shiftBy(opcode string, x vreg, count int64) vreg {
	if count == 0 {
		return x
	}
	return c.Op(opcode, immediate(count), x)
}

// integerOp returns the operation on x, and on y if it takes two operands. It does not extend the result.
func (c *compiler) integerOp(o emit.Operation, t ir.Type, x, y emit.Lanes) emit.Lanes {
	switch o.Op {
	case ir.Mul:
		return c.multiply(t, x, y)
	case ir.Div, ir.Rem:
		return c.divide(o, x, y)
	case ir.Shl, ir.Shr:
		return c.shift(o.Op, t, x, y[0])
	}
	return emit.Each(x, y, func(x, y vreg) vreg {
		switch o.Op {
		case ir.Add:
			return c.Bin(shaped("VADD", t), x, y)
		case ir.Sub:
			return c.Bin(shaped("VSUB", t), x, y)
		case ir.Neg:
			return c.Op(shaped("VNEG", t), x)
		case ir.And:
			return c.and(x, y)
		case ir.Or:
			return c.Bin("VORR.B16", x, y)
		case ir.Xor:
			return c.Bin("VEOR.B16", x, y)
		case ir.Not:
			return c.Op("VMVN.B16", x)
		}
		panic("arm64: not an operation on integers")
	})
}

// negationOf returns y if x was made by flipping every bit of y, and else 0.
func (c *compiler) negationOf(x vreg) vreg {
	if d := c.Defs[x]; d != nil && d.Opcode == "VMVN.B16" {
		return regalloc.RegOf(d.Operands[0])
	}
	return 0
}

func (c *compiler) and(x, y vreg) vreg {
	if c.negationOf(x) != 0 {
		x, y = y, x
	}
	if n := c.negationOf(y); n != 0 {
		return c.Bin("VBIC.B16", x, n)
	}
	return c.Bin("VAND.B16", x, y)
}

// splatOf is SplatOf for all the registers of a value, which may differ in a flat kernel.
func (c *compiler) splatOf(t ir.Type, x emit.Lanes) (uint64, bool) {
	bits, ok := c.SplatOf(t, x[0])
	return bits, ok && x[0] == x[len(x)-1]
}

// multiply makes a 64-bit product, which NEON lacks, of three 32-bit ones.
func (c *compiler) multiply(t ir.Type, x, y emit.Lanes) emit.Lanes {
	if _, constant := c.splatOf(t, x); constant {
		x, y = y, x
	}
	factor, constant := c.splatOf(t, y)
	var low, high vreg // of y
	switch {
	case constant && bits.OnesCount64(factor) == 1:
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.shiftBy(shaped("VSHL", t), x, int64(bits.TrailingZeros64(factor))) })
	case !emit.IsWide(t):
		return emit.Lanes{c.Bin("VMUL.S4", x[0], y[0])}
	case constant:
		low, high = c.Constant(ir.Uint32, factor), c.Constant(ir.Uint32, factor>>32)
	default:
		low, high = c.lowWords(y), c.highWords(y)
	}
	cross := c.Bin("VMUL.S4", c.highWords(x), low)
	if !constant || factor>>32 != 0 {
		cross = c.OpInto(cross, "VMLA.S4", high, c.lowWords(x))
	}
	z := c.joinWords(c.Zero(), cross)
	return emit.Lanes{c.OpInto(z[0], "VUMLAL.S2.D2", low, c.lowWords(x)), c.OpInto(z[1], "VUMLAL2.S4.D2", low, c.lowWords(x))}
}

// shift limits the count, as the machine reads only its lowest byte, and takes that as
// signed: it shifts right by a negative one. Beyond a lane's width it then does as Go does.
func (c *compiler) shift(op ir.Op, t ir.Type, x emit.Lanes, count vreg) emit.Lanes {
	byConstant, byLane := "VSHL", "VUSHL"
	if op == ir.Shr && t.IsSigned() {
		byConstant, byLane = "VSSHR", "VSSHL"
	} else if op == ir.Shr {
		byConstant = "VUSHR"
	}
	if n, ok := c.SplatOf(ir.Uint32, count); ok && n < uint64(32*len(x)) {
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.shiftBy(shaped(byConstant, t), x, int64(n)) })
	}
	count = c.Bin("VUMIN.S4", count, c.Constant(ir.Uint32, 64))
	if op == ir.Shr {
		count = c.Op("VNEG.S4", count)
	}
	counts := emit.Lanes{count}
	if emit.IsWide(t) {
		counts = c.joinWords(count, count)
	}
	return emit.Each(x, counts, func(x, count vreg) vreg { return c.Bin(shaped(byLane, t), x, count) })
}

// divide does Div and Rem. Up to 32 bits, the quotient of two float64s is close
// enough to truncate to the right one.
func (c *compiler) divide(o emit.Operation, x, y emit.Lanes) emit.Lanes {
	t := o.Type
	if emit.IsWide(t) {
		opcode := map[ir.Op]string{ir.Div: "DIV", ir.Rem: "REM"}[o.Op]
		if !t.IsSigned() {
			opcode = "U" + opcode
		} else if o.Op == ir.Div {
			opcode = "SDIV"
		}
		return c.eachLane(t, o.Uniform, func(lane int) regalloc.Operand {
			c.Do("VMOV", wholeLane(x, lane), r0)
			c.Do("VMOV", wholeLane(y, lane), r1)
			c.Do(opcode, r1, r0, r2)
			return r2
		})
	}
	quotient := c.lowWords(emit.Each(c.toFloat(ir.Float64, t, x, false), c.toFloat(ir.Float64, t, y, false), func(x, y vreg) vreg {
		return c.Op("VFCVTZS.D2", c.Bin("VFDIV.D2", x, y))
	}))
	if o.Op == ir.Div {
		return emit.Lanes{quotient}
	}
	return emit.Lanes{c.OpInto(x[0], "VMLS.S4", y[0], quotient)}
}
