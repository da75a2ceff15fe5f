package amd64

import (
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// pattern is [emit.Machine.Pattern].
func (c *compiler) pattern(fields []*ir.Value, elem ir.Type, index int) emit.Lanes {
	t, rowOf := fields[0].Type, c.isa.rowOf
	inLane := func(lane int) vreg {
		if emit.IsWide(elem) {
			lane = rowOf(lane)
		}
		return c.Value(fields[(index*c.laneCount+lane)%len(fields)])[0]
	}
	switch {
	case t == ir.Bool:
		return emit.Lanes{c.isa.toMask(c.mix(func(lane int) vreg { return c.isa.fromMask(inLane(lane)) }))}
	case !emit.IsWide(t):
		return emit.Lanes{c.mix(inLane)}
	}
	return emit.Lanes{
		c.mix(func(word int) vreg { return inLane(rowOf(word / 2)) }),
		c.mix(func(word int) vreg { return inLane(rowOf((c.laneCount + word) / 2)) }),
	}
}

// mix returns the register that takes each 32-bit word from the same word of source(word).
func (c *compiler) mix(source func(word int) vreg) vreg {
	x := source(0)
	taken := map[vreg]bool{x: true}
	for word := range c.laneCount {
		y := source(word)
		if taken[y] {
			continue
		}
		taken[y] = true
		var which uint16
		for w := range c.laneCount {
			if source(w) == y {
				which |= 1 << w
			}
		}
		mixed := c.isa.blendWords(which, x, y)
		c.mixes[mixed], x = [2]vreg{x, y}, mixed
	}
	return x
}
