package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// AVX2 is the target that takes eight rows at a time.
var AVX2 = &kernel.Target{
	Name: "AVX2", GOARCH: "amd64", Features: []string{"X86.HasAVX2"},
	Lanes:   avx2Lanes,
	MinRows: func(*ir.Kernel) int { return avx2Lanes },
	Completes: func(k *ir.Kernel) bool {
		_, overlaps := kernel.Overlap(k)
		return overlaps && !ir.Has[*ir.Check](k.Body)
	},
	Compile: func(f kernel.Function) string {
		c := newCompiler(f, traits{laneCount: avx2Lanes, registers: 16, rounding: "VROUND"})
		c.isa = avx2{c}
		return c.compile(f)
	},
}

const avx2Lanes = 8

type avx2 struct{ *compiler }

// avx2Order is the order of rows that AVX2's shuffles, confined to each half of a
// register, make of the two registers of a 64-bit value.
var avx2Order = [avx2Lanes]int{0, 1, 4, 5, 2, 3, 6, 7}

func (avx2) rowOf(lane int) int { return avx2Order[lane] }

func (c avx2) gather(v *ir.Value) emit.Lanes { return c.fetchEach(v) }

func (c avx2) eachGroup(k *ir.Kernel, group func()) {
	restore, overlaps := kernel.Overlap(k)
	var last []savedBlock
	if overlaps {
		c.AtStart(func() { last = c.saveLastGroup(restore) })
	}
	next := c.placeGroup()
	group()
	c.advance(k.Columns)
	c.Do("CMPQ", rowsLeft, operand.I32(avx2Lanes))
	if overlaps {
		c.Do("JGT", next)
		c.stepBack(k.Columns, last)
		c.Do("JMP", next)
	} else {
		c.Do("JGE", next)
	}
}

// A savedBlock is the n'th 32 bytes of a column's last group, as they were at the start.
type savedBlock struct {
	column *ir.Root
	n      int
	value  vreg
}

// saveLastGroup reads the last eight rows of plain columns.
func (c avx2) saveLastGroup(columns []*ir.Root) (saved []savedBlock) {
	for _, column := range columns {
		c.Do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
		last := c.row(column, -avx2Lanes, 0).Idx(cx, 1)
		for n := range int(column.Size / 4) {
			saved = append(saved, savedBlock{column, n, c.Load("VMOVUPS", last.Offset(32*n))})
		}
	}
	return saved
}

// stepBack follows a group that leaves at most eight rows. It exits if there are
// none, and otherwise takes the last eight in hand, as they were at the start.
// That costs less than a loop over the rest, whose end would be mispredicted.
func (c avx2) stepBack(columns []*ir.Root, saved []savedBlock) {
	c.Do("TESTQ", rowsLeft, rowsLeft)
	c.Do("JEQ", emit.Exit)
	c.Do("SUBQ", operand.I32(avx2Lanes), rowsLeft)
	for _, column := range columns {
		c.Do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
		c.Do("ADDQ", cx, c.pointers[column])
	}
	c.Scope(0, func() {
		for _, b := range saved {
			c.storeBlock(b.column, b.n, b.value)
		}
	})
	c.Do("MOVQ", operand.I32(avx2Lanes), rowsLeft)
}
