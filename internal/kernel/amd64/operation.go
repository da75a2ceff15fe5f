package amd64

import (
	"math"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Predicates of VCMPPS, and modes of VROUNDPS.
const (
	equal       = 0
	less        = 1
	lessOrEqual = 2
	unordered   = 3
	negated     = 4 // flips a predicate

	toEven     = 8
	down       = 9
	up         = 10
	towardZero = 11
)

var (
	predicates = map[ir.Op]uint8{ir.Eq: equal, ir.Lt: less, ir.Le: lessOrEqual}
	extremes   = map[ir.Op]string{ir.Min: "VMIN", ir.Max: "VMAX"}
)

func (c *compiler) apply(o emit.Operation, args []emit.Lanes) emit.Lanes {
	from := o.Args[0].Type
	switch {
	case o.Op == ir.Select:
		if x := c.integerExtreme(args[0][0], args[1], args[2]); x != nil {
			return x
		}
		return c.isa.choose(args[0][0], o.Type, args[1], args[2])
	case from == ir.Bool:
		return emit.Lanes{c.isa.logic(o.Op, args[0][0], args[len(args)-1][0])}
	case o.Op == ir.Convert:
		return c.isa.convert(o.Type, from, args[0], o.Uniform)
	case o.Op == ir.Bitcast:
		return args[0]
	case o.Op == ir.InRange:
		i := c.isa.convert(ir.Uint64, from, args[0], o.Uniform)
		return emit.Lanes{c.isa.compare(ir.Lt, ir.Uint64, i, args[1])}
	case o.Op == ir.Eq || o.Op == ir.Lt || o.Op == ir.Le:
		mask := c.isa.compare(o.Op, from, args[0], args[1])
		if o.Op != ir.Eq && from.IsInteger() {
			c.inequalities[mask] = inequality{from, args[0], args[1]}
		}
		return emit.Lanes{mask}
	case !from.IsFloat() && (o.Op == ir.Div || o.Op == ir.Rem):
		return c.divide(o, args[0], args[1])
	case o.Op == ir.Shl || o.Op == ir.Shr:
		return c.shift(o, args[0], args[1][0])
	case o.Op == ir.Mul && !from.IsFloat():
		return c.multiplyLanes(from, args[0], args[1])
	}
	return emit.Each(args[0], args[len(args)-1], func(x, y vreg) vreg {
		if from.IsFloat() {
			return c.floatOp(o.Op, from, x, y)
		}
		return c.integerOp(o.Op, from, x, y)
	})
}

// packed completes the name of an instruction on floats of type t.
func packed(stem string, t ir.Type) string {
	if emit.IsWide(t) {
		return stem + "PD"
	}
	return stem + "PS"
}

// floatOp returns op of x, and of y if it takes two operands.
func (c *compiler) floatOp(op ir.Op, t ir.Type, x, y vreg) vreg {
	switch op {
	case ir.Add:
		return c.Bin(packed("VADD", t), x, y)
	case ir.Sub:
		return c.Bin(packed("VSUB", t), x, y)
	case ir.Mul:
		return c.Bin(packed("VMUL", t), x, y)
	case ir.Div:
		return c.Bin(packed("VDIV", t), x, y)
	case ir.Min, ir.Max:
		return c.extreme(op, t, x, y)
	case ir.Copysign:
		return c.Bin("VORPS", c.floatOp(ir.Abs, t, x, x), c.Bin("VANDPS", y, c.SignBit(t)))
	case ir.Neg:
		return c.Bin("VXORPS", x, c.SignBit(t))
	case ir.Abs:
		return c.Bin("VANDNPS", c.SignBit(t), x)
	case ir.Sqrt:
		return c.Op(packed("VSQRT", t), x)
	case ir.Floor:
		return c.round(down, t, x)
	case ir.Ceil:
		return c.round(up, t, x)
	case ir.Trunc:
		return c.round(towardZero, t, x)
	case ir.RoundToEven:
		return c.round(toEven, t, x)
	}
	panic("amd64: not an operation on floats")
}

func (c *compiler) round(mode uint8, t ir.Type, x vreg) vreg {
	return c.Op(packed(c.rounding, t), operand.U8(mode), x)
}

// extreme returns Go's min or max. The machine's gives its second operand when
// either is NaN or both are zeros, where Go's gives NaN and orders the zeros.
func (c *compiler) extreme(op ir.Op, t ir.Type, x, y vreg) vreg {
	if c.isOrdinary(t, y) {
		x, y = y, x
	}
	if c.isOrdinary(t, x) {
		return c.Bin(packed(extremes[op], t), x, y)
	}
	return c.isa.extreme(op, t, x, y)
}

// isOrdinary reports whether each lane of x is a constant that is neither zero nor NaN.
func (c *compiler) isOrdinary(t ir.Type, x vreg) bool {
	if of, ok := c.mixes[x]; ok { // a flat kernel's pattern
		return c.isOrdinary(t, of[0]) && c.isOrdinary(t, of[1])
	}
	bits, ok := c.SplatOf(t, x)
	return ok && t.Float(bits) != 0 && !math.IsNaN(t.Float(bits))
}
