package amd64

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// AVX512 is the target that takes sixteen rows at a time, in order. Its last group may have fewer.
var AVX512 = &kernel.Target{
	Name: "AVX512", GOARCH: "amd64", Features: []string{"AVX512"},
	Lanes:     avx512Lanes,
	MinRows:   avx512MinRows,
	Suits:     avx512Suits,
	Completes: func(k *ir.Kernel) bool { return !ir.Has[*ir.Check](k.Body) },
	Compile: func(f kernel.Function) string {
		c := newCompiler(f, traits{laneCount: avx512Lanes, registers: 32, rounding: "VRNDSCALE", wideIntegers: true, partialGroups: true})
		c.isa = &avx512{compiler: c, loaded: loadedFields(f.Kernel), rowMasks: map[string]vreg{}}
		return c.compile(f)
	},
}

const avx512Lanes = 16

// avx512 reaches columns only through masks that depend on how many rows are in hand.
// So one copy of the code serves whole groups and the last, and lanes that have no
// row hold zeros, which no test and no gather heeds.
type avx512 struct {
	*compiler
	loaded map[*ir.Root][]*ir.Place

	// sizing runs before the first group and before a last one that is short.
	sizing   []*regalloc.Inst
	rows     vreg // how many are in hand, in each byte
	rowMasks map[string]vreg
}

func (*avx512) rowOf(lane int) int { return lane }

func (c *avx512) eachGroup(k *ir.Kernel, group func()) {
	const sizing = regalloc.Label("masks")
	c.Within(&c.sizing, func() {
		c.Place(sizing)
		c.Do("MOVL", operand.I32(avx512Lanes), reg.EAX)
		c.Do("CMPQ", rowsLeft, ax)
		c.Do("CMOVLLT", reg.ESI, reg.EAX)
		c.rows = c.Load("VPBROADCASTB", reg.EAX)
	})
	next := c.placeGroup()
	group()
	c.advance(k.Columns)
	c.Do("CMPQ", rowsLeft, operand.I32(avx512Lanes))
	c.Do("JGE", next)
	c.Do("TESTQ", rowsLeft, rowsLeft)
	c.Do("JGT", sizing)
	c.Do("XORL", reg.ESI, reg.ESI)
	c.Prepend(c.sizing)
}

// noRow is the row of an element that is never in hand.
const noRow = 127

// inHand returns the mask of those of n elements whose row is in hand.
func (c *avx512) inHand(n int, rowOf func(element int) int) vreg {
	rows := make([]byte, n)
	for i := range rows {
		rows[i] = byte(rowOf(i))
	}
	if c.rowMasks[string(rows)] == 0 {
		c.Within(&c.sizing, func() {
			c.rowMasks[string(rows)] = c.mask(c.Load("VPCMPGTB", c.data.bytes(rows), part{c.rows, n}))
		})
	}
	return c.rowMasks[string(rows)]
}

// live returns the mask of the lanes that have a row.
func (c *avx512) live() vreg { return c.inHand(avx512Lanes, c.rowOf) }

// gather leaves to scalar code the steps before the first index that differs between lanes.
func (c *avx512) gather(v *ir.Value) emit.Lanes {
	if v.Type.Size() < 4 {
		return c.fetchEach(v)
	}
	first := slices.IndexFunc(v.Args, func(i *ir.Value) bool { return i.Varying })
	var stepOf []int // by index
	for n, s := range v.Place.Steps {
		if emit.IsIndex(s) {
			stepOf = append(stepOf, n)
		}
	}
	offsetsOf := func(n int) emit.Lanes {
		i, size := c.convert(ir.Int64, v.Args[n].Type, c.Value(v.Args[n]), false), v.Place.Steps[stepOf[n]].Size
		return emit.Each(i, i, func(i, _ vreg) vreg { return c.multiply(ir.Int64, i, c.Constant(ir.Int64, uint64(size))) })
	}
	mask := c.live()
	if v.Guard != nil {
		mask = c.logic(ir.And, mask, c.Value(v.Guard)[0])
	}
	read := func() emit.Lanes {
		offsets := offsetsOf(first)
		at := c.address(v, v.Place.Steps[:stepOf[first]+1], c.spillIndices(v.Args[:first]), 0)
		for n := stepOf[first] + 1; n < len(v.Place.Steps); n++ {
			s := v.Place.Steps[n]
			if !emit.IsIndex(s) {
				at = offset(at, s.Offset)
				continue
			}
			if s.Kind == ir.SliceIndex {
				offsets, at = c.gatherAt(ir.Uint64, at, offsets, mask), operand.Mem{Base: ax}
				c.Do("XORL", reg.EAX, reg.EAX)
			}
			offsets = emit.Each(offsets, offsetsOf(slices.Index(stepOf, n)), func(x, y vreg) vreg { return c.Bin("VPADDQ", x, y) })
		}
		return c.gatherAt(v.Type, at, offsets, mask)
	}
	if first == 0 {
		return read()
	}
	return c.Guarded(v, int(v.Type.Size()/4), read)
}

// gatherAt returns the t at each 64-bit offset from an address, in the lanes of mask.
func (c *avx512) gatherAt(t ir.Type, from operand.Mem, offsets emit.Lanes, mask vreg) emit.Lanes {
	var x [2]part
	for i, mask := range c.split(mask) {
		x[i] = part{c.NewReg(), int(8 * t.Size())}
		c.Move(x[i].vreg, c.Zero())
		copied := c.Do("KMOVW", mask, spareMask) // which the gather clears
		copied.Serves = c.Set(sized("VPGATHERQ", t), scattered{offsets[i], from}, spareMask, x[i])
		copied.Serves.Merges = true
	}
	if emit.IsWide(t) {
		return emit.Lanes{x[0].vreg, x[1].vreg}
	}
	return emit.Lanes{c.join(x[0], x[1])}
}
