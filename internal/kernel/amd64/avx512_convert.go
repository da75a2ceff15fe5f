package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

const halfSize = 32

// convert relies on this: a 64-bit integer that meets a float is signed.
func (c *avx512) convert(to, from ir.Type, x emit.Lanes, _ bool) emit.Lanes {
	switch {
	case to == ir.Uint32 && from.IsFloat():
		return c.convert(to, ir.Int64, c.convert(ir.Int64, from, x, false), false)
	case to.IsFloat():
		return c.resize("VCVT"+elementName(from)+"2"+elementName(to), to, x)
	case from.IsFloat():
		return c.resize("VCVTT"+elementName(from)+"2"+elementName(to), to, x)
	case emit.IsWide(to) == emit.IsWide(from):
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.extend(to, x) })
	case emit.IsWide(from):
		return emit.Lanes{c.extend(to, c.collect(func(lane int) word { return wordOf(x, lane, 0) }))}
	case from.IsSigned():
		return c.resize("VPMOVSXDQ", to, x)
	}
	return c.resize("VPMOVZXDQ", to, x)
}

// elementName returns what the names of conversions call the lanes that hold a t.
func elementName(t ir.Type) string {
	switch {
	case t.IsFloat():
		return packed("", t)
	case emit.IsWide(t):
		return "QQ"
	case t == ir.Uint32:
		return "UDQ"
	}
	return "DQ"
}

// resize applies a conversion whose results may be twice or half the size of its sources.
func (c *avx512) resize(opcode string, to ir.Type, x emit.Lanes) emit.Lanes {
	switch {
	case emit.IsWide(to) && len(x) == 1:
		upper := c.opPart(halfSize, "VEXTRACTF64X4", operand.U8(1), x[0])
		return emit.Lanes{c.Op(opcode, part{x[0], halfSize}), c.Op(opcode, upper)}
	case !emit.IsWide(to) && len(x) == 2:
		return emit.Lanes{c.join(c.opPart(halfSize, opcode, x[0]), c.opPart(halfSize, opcode, x[1]))}
	}
	return emit.Each(x, x, func(x, _ vreg) vreg { return c.Op(opcode, x) })
}

// join returns the vector that has these halves.
func (c *avx512) join(lower, upper part) vreg {
	return c.Op("VINSERTF64X4", operand.U8(1), upper, lower.vreg)
}
