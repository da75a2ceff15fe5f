package arm64

import (
	"math"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

func (c *compiler) convert(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes {
	switch {
	case to == from:
		return x
	case to.IsFloat() && from.IsFloat():
		if emit.IsWide(to) {
			return c.widen("VFCVTL", x[0])
		}
		return c.narrow("VFCVTN", x)
	case to.IsFloat():
		return c.toFloat(to, from, x, uniform)
	case from.IsFloat():
		return c.toInteger(to, from, x)
	case emit.IsWide(to) == emit.IsWide(from):
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.extend(to, x) })
	case emit.IsWide(from):
		return emit.Lanes{c.extend(to, c.lowWords(x))}
	case from.IsSigned():
		return c.widen("VSXTL", x[0])
	}
	return c.widen("VUXTL", x[0])
}

// widen applies a pair of instructions that make 64-bit lanes of 32-bit ones.
func (c *compiler) widen(stem string, x vreg) emit.Lanes {
	return emit.Lanes{c.Op(stem+".S2.D2", x), c.Op(stem+"2.S4.D2", x)}
}

// narrow applies a pair of instructions that make 32-bit lanes of 64-bit ones.
func (c *compiler) narrow(stem string, x emit.Lanes) emit.Lanes {
	return emit.Lanes{c.OpInto(c.Op(stem+".D2.S2", x[0]), stem+"2.D2.S4", x[1])}
}

// toFloat relies on this: a 64-bit integer that meets a float is signed.
func (c *compiler) toFloat(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes {
	switch {
	case emit.IsWide(to):
		x = c.convert(ir.Int64, from, x, uniform)
		return emit.Each(x, x, func(x, _ vreg) vreg { return c.Op("VSCVTF.D2", x) })
	case emit.IsWide(from): // by way of float64 it would be rounded twice
		return c.eachLane(to, uniform, func(lane int) regalloc.Operand {
			c.Do("VMOV", wholeLane(x, lane), r0)
			return element{c.Load("SCVTFS", r0), 4, 0}
		})
	case from.IsSigned():
		return emit.Lanes{c.Op("VSCVTF.S4", x[0])}
	}
	return emit.Lanes{c.Op("VUCVTF.S4", x[0])}
}

// toInteger gives the least integer for whatever does not fit, as [ir.Convert] says. The
// machine does so only for negative numbers: it gives 0 for NaN, and else the greatest.
func (c *compiler) toInteger(to, from ir.Type, x emit.Lanes) emit.Lanes {
	if to == ir.Uint32 {
		return emit.Lanes{c.lowWords(c.toInteger(ir.Int64, from, x))}
	}
	if emit.IsWide(to) {
		from, x = ir.Float64, c.convert(ir.Float64, from, x, false)
	}
	whole := emit.Each(x, x, func(x, _ vreg) vreg { return c.Op(shaped("VFCVTZS", from), x) })
	if emit.IsWide(from) && !emit.IsWide(to) {
		whole = c.narrow("VSQXTN", whole)
	}
	limit := c.Float(from, math.Ldexp(1, int(8*to.Size()-1)))
	fits := c.compare(ir.Lt, from, x, c.Repeated(from, limit))
	return c.choose(fits, whole, c.Repeated(to, c.SignBit(to)))
}
