package arm64

import (
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// floatOps round each result by itself. FMIN and FMAX treat NaN and the zeros as Go's min and max do.
var floatOps = map[ir.Op]string{
	ir.Add: "VFADD", ir.Sub: "VFSUB", ir.Mul: "VFMUL", ir.Div: "VFDIV", ir.Min: "VFMIN", ir.Max: "VFMAX",
	ir.Neg: "VFNEG", ir.Abs: "VFABS", ir.Sqrt: "VFSQRT",
	ir.Floor: "VFRINTM", ir.Ceil: "VFRINTP", ir.Trunc: "VFRINTZ", ir.RoundToEven: "VFRINTN",
}

// The comparisons of each kind of number, which take their operands the other way round.
var (
	floatComparisons    = map[ir.Op]string{ir.Eq: "VFCMEQ", ir.Lt: "VFCMGT", ir.Le: "VFCMGE"}
	signedComparisons   = map[ir.Op]string{ir.Eq: "VCMEQ", ir.Lt: "VCMGT", ir.Le: "VCMGE"}
	unsignedComparisons = map[ir.Op]string{ir.Eq: "VCMEQ", ir.Lt: "VCMHI", ir.Le: "VCMHS"}
)

func (c *compiler) apply(o emit.Operation, args []emit.Lanes) emit.Lanes {
	from, x, y := o.Args[0].Type, args[0], args[len(args)-1]
	switch {
	case o.Op == ir.Select:
		return c.choose(x[0], args[1], args[2])
	case o.Op == ir.Convert:
		return c.convert(o.Type, from, x, o.Uniform)
	case o.Op == ir.Bitcast:
		return x
	case o.Op == ir.InRange:
		return emit.Lanes{c.compare(ir.Lt, ir.Uint64, c.convert(ir.Uint64, from, x, o.Uniform), y)}
	case o.Op == ir.Eq || o.Op == ir.Lt || o.Op == ir.Le:
		return emit.Lanes{c.compare(o.Op, from, x, y)}
	case from.IsFloat():
		return emit.Each(x, y, func(x, y vreg) vreg { return c.floatOp(o.Op, from, x, y) })
	case from == ir.Bool:
		return c.integerOp(o, ir.Uint32, x, y)
	}
	return emit.Each(c.integerOp(o, from, x, y), x, func(z, _ vreg) vreg {
		if staysInRange[o.Op] {
			return z
		}
		return c.extend(from, z)
	})
}

// floatOp returns op of x, and of y if it takes two operands.
func (c *compiler) floatOp(op ir.Op, t ir.Type, x, y vreg) vreg {
	if op == ir.Copysign {
		return c.blend(c.SignBit(t), y, x)
	}
	opcode := shaped(floatOps[op], t)
	switch encodings[opcode].operands {
	case 2:
		return c.Op(opcode, x)
	case 3:
		return c.Bin(opcode, x, y)
	}
	panic("arm64: not an operation on floats")
}

// compare returns the mask of the lanes where x op y.
func (c *compiler) compare(op ir.Op, t ir.Type, x, y emit.Lanes) vreg {
	comparisons := unsignedComparisons
	if t.IsFloat() {
		comparisons = floatComparisons
	} else if t.IsSigned() {
		comparisons = signedComparisons
	}
	m := emit.Each(x, y, func(x, y vreg) vreg { return c.Bin(shaped(comparisons[op], t), y, x) })
	if !emit.IsWide(t) {
		return m[0]
	}
	mask := c.lowWords(m)
	c.wideMasks[mask] = m
	return mask
}

// choose returns x in the lanes of mask, and y in the others.
func (c *compiler) choose(mask vreg, x, y emit.Lanes) emit.Lanes {
	if n := c.negationOf(mask); n != 0 {
		mask, x, y = n, y, x
	}
	if len(x) == 1 {
		if z := c.integerExtreme(mask, x[0], y[0]); z != 0 {
			return emit.Lanes{z}
		}
		return emit.Lanes{c.blend(mask, x[0], y[0])}
	}
	masks := c.wideMasks[mask]
	if masks == nil {
		masks = c.joinWords(mask, mask)
	}
	return emit.Lanes{c.blend(masks[0], x[0], y[0]), c.blend(masks[1], x[1], y[1])}
}

// blend returns the bits of x where mask has them set, and those of y elsewhere. Each of
// three instructions overwrites another operand, which is best one that is not needed again.
func (c *compiler) blend(mask, x, y vreg) vreg {
	isZero := func(r vreg) bool {
		bits, ok := c.Splats[r]
		return ok && bits == 0
	}
	switch {
	case isZero(y):
		return c.Bin("VAND.B16", x, mask)
	case isZero(x):
		return c.Bin("VBIC.B16", y, mask)
	case !c.IsFixed(y):
		return c.OpInto(y, "VBIT.B16", mask, x)
	case !c.IsFixed(x):
		return c.OpInto(x, "VBIF.B16", mask, y)
	}
	return c.OpInto(mask, "VBSL.B16", y, x)
}

// extremes gives the min and the max that go with each inequality of 32-bit integers.
var extremes = map[string][2]string{
	"VCMGT.S4": {"VSMIN.S4", "VSMAX.S4"}, "VCMGE.S4": {"VSMIN.S4", "VSMAX.S4"},
	"VCMHI.S4": {"VUMIN.S4", "VUMAX.S4"}, "VCMHS.S4": {"VUMIN.S4", "VUMAX.S4"},
}

// integerExtreme returns the choice between x and y if that is a min or a max, and else 0.
func (c *compiler) integerExtreme(mask, x, y vreg) vreg {
	d := c.Defs[mask]
	if d == nil || extremes[d.Opcode][0] == "" {
		return 0
	}
	switch [2]regalloc.Operand(d.Operands) { // the lesser, then the greater
	case [2]regalloc.Operand{x, y}:
		return c.Bin(extremes[d.Opcode][0], x, y)
	case [2]regalloc.Operand{y, x}:
		return c.Bin(extremes[d.Opcode][1], x, y)
	}
	return 0
}

// lowWords and highWords return one half of each lane of a 64-bit value.
func (c *compiler) lowWords(x emit.Lanes) vreg  { return c.Bin("VUZP1.S4", x[0], x[1]) }
func (c *compiler) highWords(x emit.Lanes) vreg { return c.Bin("VUZP2.S4", x[0], x[1]) }

// joinWords returns the 64-bit value with these halves.
func (c *compiler) joinWords(low, high vreg) emit.Lanes {
	return emit.Lanes{c.Bin("VZIP1.S4", low, high), c.Bin("VZIP2.S4", low, high)}
}

// eachLane returns the value of type t whose lanes f gives, in a general register or
// an element. A uniform value needs only one.
func (c *compiler) eachLane(t ir.Type, uniform bool, f func(lane int) regalloc.Operand) emit.Lanes {
	if uniform {
		return c.Repeated(t, c.Load(shaped("VDUP", t), f(0)))
	}
	result := c.CopyOf(c.Repeated(t, c.Zero()))
	for lane := range laneCount {
		c.Set("VMOV", f(lane), wholeLane(result, lane)).Merges = true
	}
	return result
}
