package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// With AVX-512 a mask is a bit for each lane, in a mask register.

// mask notes that v is one.
func (c *avx512) mask(v vreg) vreg {
	c.Masks[v] = true
	return v
}

func (c *avx512) toMask(x vreg) vreg      { return c.mask(c.Op("VPMOVD2M", x)) }
func (c *avx512) fromMask(mask vreg) vreg { return c.Op("VPMOVM2D", mask) }

func (c *avx512) test(mask vreg) { c.Do("KTESTW", mask, c.live()) }

func (c *avx512) laneBits(mask vreg, r reg.GPPhysical) {
	c.Do("KMOVW", c.logic(ir.And, mask, c.live()), r.As32())
}

// split returns the masks for the two registers of a 64-bit value.
func (c *avx512) split(mask vreg) emit.Lanes {
	return emit.Lanes{mask, c.mask(c.Op("KSHIFTRW", operand.U8(avx512Lanes/2), mask))}
}

func (c *avx512) compare(op ir.Op, t ir.Type, x, y emit.Lanes) vreg {
	opcode := sized("VPCMPU", t)
	if t.IsFloat() {
		opcode = packed("VCMP", t)
	} else if t.IsSigned() {
		opcode = sized("VPCMP", t)
	}
	m := emit.Each(x, y, func(x, y vreg) vreg { return c.mask(c.binImm(opcode, predicates[op], x, y)) })
	if emit.IsWide(t) {
		return c.mask(c.Bin("KUNPCKBW", m[1], m[0]))
	}
	return m[0]
}

// inverseOf returns y if the mask x was made by flipping y, and else 0.
func (c *avx512) inverseOf(x vreg) vreg {
	if d := c.Defs[x]; d != nil && d.Opcode == "KNOTW" {
		return regalloc.RegOf(d.Operands[0])
	}
	return 0
}

func (c *avx512) logic(op ir.Op, x, y vreg) vreg {
	if op == ir.And && c.inverseOf(y) != 0 {
		x, y = y, x
	}
	switch inverse := c.inverseOf(x); {
	case op == ir.Not && inverse != 0:
		return inverse
	case op == ir.Not:
		return c.mask(c.Op("KNOTW", x))
	case op == ir.And && inverse != 0:
		return c.mask(c.Bin("KANDNW", inverse, y))
	}
	return c.mask(c.Bin(map[ir.Op]string{ir.And: "KANDW", ir.Or: "KORW", ir.Xor: "KXORW"}[op], x, y))
}

func (c *avx512) choose(mask vreg, t ir.Type, x, y emit.Lanes) emit.Lanes {
	if inverse := c.inverseOf(mask); inverse != 0 {
		mask, x, y = inverse, y, x
	}
	switch {
	case t == ir.Bool:
		return emit.Lanes{c.logic(ir.Or, c.logic(ir.And, mask, x[0]), c.mask(c.Bin("KANDNW", mask, y[0])))}
	case emit.IsWide(t):
		m := c.split(mask)
		return emit.Lanes{c.blend(t, m[0], x[0], y[0]), c.blend(t, m[1], x[1], y[1])}
	}
	return emit.Lanes{c.blend(t, mask, x[0], y[0])}
}

// blend is choose for one register, and a mask with a bit for each t in it.
func (c *avx512) blend(t ir.Type, mask, x, y vreg) vreg {
	return c.Op(packed("VBLENDM", t), x, y, mask)
}

func (c *avx512) blendWords(which uint16, x, y vreg) vreg {
	return c.blend(ir.Uint32, c.mask(c.Expand("KMOVW", c.data.number(2, uint64(which)))), y, x)
}

// extreme uses the instruction that orders zeros as Go does, but passes over NaN.
func (c *avx512) extreme(op ir.Op, t ir.Type, x, y vreg) vreg {
	const least, greatest = 4, 5 // with their own signs
	which := map[ir.Op]uint8{ir.Min: least, ir.Max: greatest}[op]
	eitherNaN := c.mask(c.binImm(packed("VCMP", t), unordered, x, y))
	return c.blend(t, eitherNaN, c.ones(), c.binImm(packed("VRANGE", t), which, x, y))
}
