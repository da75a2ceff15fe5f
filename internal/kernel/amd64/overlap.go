package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A savedBlock is the n'th 32 bytes of a column's last group, as they were at the start.
type savedBlock struct {
	column *ir.Root
	n      int
	value  vreg
}

// saveLastGroup reads the last eight rows of plain columns.
func (c *compiler) saveLastGroup(columns []*ir.Root) (saved []savedBlock) {
	c.scope(0, func() {
		for _, column := range columns {
			c.do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
			last := c.row(column, -laneCount, 0).Idx(cx, 1)
			for n := range int(column.Size / 4) {
				saved = append(saved, savedBlock{column, n, c.load("VMOVUPS", last.Offset(32*n))})
			}
		}
	})
	return saved
}

// stepBack follows a group that leaves at most eight rows. It exits if there are
// none, and otherwise takes the last eight in hand, as they were at the start.
// That costs less than a loop over the rest, whose end would be mispredicted.
func (c *compiler) stepBack(columns []*ir.Root, saved []savedBlock) {
	c.do("TESTQ", rowsLeft, rowsLeft)
	c.do("JEQ", c.exit)
	c.do("SUBQ", operand.I32(laneCount), rowsLeft)
	for _, column := range columns {
		c.do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
		c.do("ADDQ", cx, c.pointers[column])
	}
	c.scope(0, func() {
		for _, b := range saved {
			c.storeBlock(b.column, b.n, b.value)
		}
	})
	c.do("MOVQ", operand.I32(laneCount), rowsLeft)
}
