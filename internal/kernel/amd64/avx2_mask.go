package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// With AVX2 a mask is a vector, whose lanes are all ones or all zeros.

func (c avx2) toMask(x vreg) vreg      { return x }
func (c avx2) fromMask(mask vreg) vreg { return mask }

func (c avx2) logic(op ir.Op, x, y vreg) vreg { return c.integerOp(op, ir.Uint32, x, y) }

func (c avx2) laneBits(mask vreg, r reg.GPPhysical) { c.Do("VMOVMSKPS", mask, r.As32()) }

func (c avx2) test(mask vreg) {
	if negated := c.negationOf(mask); negated != 0 {
		c.Do("VMOVMSKPS", negated, reg.EAX)
		c.Do("CMPL", reg.EAX, operand.I32(1<<avx2Lanes-1))
		return
	}
	c.Do("VMOVMSKPS", mask, reg.EAX)
	c.Do("TESTL", reg.EAX, reg.EAX)
}

func (c avx2) compare(op ir.Op, t ir.Type, x, y emit.Lanes) vreg {
	m := emit.Each(x, y, func(x, y vreg) vreg {
		if t.IsFloat() {
			return c.binImm(packed("VCMP", t), predicates[op], x, y)
		}
		if op == ir.Eq {
			return c.Bin(sized("VPCMPEQ", t), x, y)
		}
		if !t.IsSigned() && t.Size() >= 4 {
			x, y = c.Bin("VXORPS", x, c.SignBit(t)), c.Bin("VXORPS", y, c.SignBit(t))
		}
		if op == ir.Lt {
			x, y = y, x
		}
		return c.Bin(sized("VPCMPGT", t), x, y)
	})
	if emit.IsWide(t) {
		m = emit.Lanes{c.halfOfPair(m, 0)}
	}
	if op == ir.Le && !t.IsFloat() {
		return c.not(m[0])
	}
	return m[0]
}

func (c avx2) choose(mask vreg, _ ir.Type, x, y emit.Lanes) emit.Lanes {
	if n := c.negationOf(mask); n != 0 {
		mask, x, y = n, y, x
	}
	masks := emit.Lanes{mask}
	if len(x) == 2 {
		masks = c.widen(mask, mask)
	}
	z := make(emit.Lanes, len(x))
	for i, m := range masks {
		z[i] = c.blend(m, x[i], y[i])
	}
	return z
}

// blend is choose for one register. A blend is slow on Intel's machines, so
// the common cases that need none get none.
func (c avx2) blend(mask, x, y vreg) vreg {
	isZero := func(r vreg) bool {
		bits, ok := c.Splats[r]
		return ok && bits == 0
	}
	switch d := c.Defs[x]; {
	case isZero(y):
		return c.Bin("VANDPS", mask, x)
	case isZero(x):
		return c.Bin("VANDNPS", mask, y)
	case d != nil && d.Opcode == "VXORPS" && regalloc.RegOf(d.Operands[1]) == y:
		return c.Bin("VXORPS", y, c.Bin("VANDPS", mask, regalloc.RegOf(d.Operands[0])))
	}
	return c.Op("VBLENDVPS", mask, x, y)
}

func (c avx2) blendWords(which uint16, x, y vreg) vreg {
	return c.binImm("VBLENDPS", uint8(which), x, y)
}

// extreme undoes the machine's choice of its second operand when either is NaN or both are zeros.
func (c avx2) extreme(op ir.Op, t ir.Type, x, y vreg) vreg {
	opcode := packed(extremes[op], t)
	a, b := c.Bin(opcode, x, y), c.Bin(opcode, y, x)
	if op == ir.Min {
		return c.Bin("VORPS", a, b)
	}
	return c.Bin("VORPS", c.Bin("VANDPS", a, b), c.binImm(packed("VCMP", t), unordered, x, y))
}
