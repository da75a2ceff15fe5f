package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// row returns the memory at bytes into one of the rows in hand.
func (c *compiler) row(column *ir.Root, row int, bytes int64) operand.Mem {
	return offset(c.through(c.pointers[column]), int64(row)*column.Size+bytes)
}

const (
	cacheLine    = 64
	prefetchRows = 160 // how far ahead
)

// prefetch asks for later rows where the processor's own guess falls short: in a
// column of wide rows, and in one that only a rare branch of a loop touches.
// Memory is idle during such a loop, and each miss would stall it.
func (c *compiler) prefetch(k *ir.Kernel) {
	loops := ir.Has[*ir.Loop](k.Body)
	for _, column := range k.Columns {
		wanted := column.Size > 16
		if k.Sunk(column) {
			wanted = loops
		}
		if !wanted || column.Size > cacheLine { // most of a wider row may be of no use
			continue
		}
		ahead := c.row(column, prefetchRows, 0)
		for at := int64(0); at < int64(c.laneCount)*column.Size; at += cacheLine {
			c.Do("PREFETCHT0", offset(ahead, at))
		}
	}
}

// advance moves on from a group to the next.
func (c *compiler) advance(columns []*ir.Root) {
	for _, column := range columns {
		c.Do("ADDQ", operand.I32(int64(c.laneCount)*column.Size), c.pointers[column])
	}
	c.Do("SUBQ", operand.I32(c.laneCount), rowsLeft)
}
