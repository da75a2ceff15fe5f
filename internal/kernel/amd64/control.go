package amd64

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// loopRegisters is how many general registers are kept back for innermost loops.
const loopRegisters = 3

// jumpIfAny jumps if whether mask has a lane set equals want.
func (c *compiler) jumpIfAny(want bool, mask vreg, to regalloc.Label) {
	c.isa.test(mask)
	if want {
		c.Do("JNE", to)
	} else {
		c.Do("JEQ", to)
	}
}

func (c *compiler) loop(l *ir.Loop, state *emit.Loop) {
	free := c.free
	innermost := !ir.Has[*ir.Loop](l.Body)
	state.Counter = c.general(innermost)
	for _, cur := range state.Cursors {
		cur.At = c.general(innermost)
		first := c.walk(c.through(c.pointers[cur.Root]), cur.Steps, func(int) regalloc.Operand { return nil })
		c.Do("LEAQ", first, ax)
		c.Do("MOVQ", ax, cur.At)
	}
	count := c.general(innermost)

	c.StartJoins(l.Joins)
	top, end := c.NewLabel("round"), c.NewLabel("after")
	c.Do("VMOVQ", low(c.Value(l.Count)[0]), ax)
	c.Do("TESTQ", ax, ax)
	c.Do("JLE", end)
	c.Do("MOVQ", ax, count)
	c.Do("MOVQ", operand.I32(0), state.Counter)
	if innermost {
		c.Do("PCALIGN", operand.U8(cacheLine))
	}
	c.Place(top)
	c.Round(l, func() vreg { return c.Load("VPBROADCASTQ", c.loadLow("VMOVQ", state.Counter)) }, func() {
		if l.While != nil {
			c.isa.test(c.Value(l.While)[0])
		}
		c.EndJoins(l.Joins) // moves leave the flags alone
		if l.While != nil {
			c.Do("JEQ", end)
		}
		for _, cur := range state.Cursors {
			c.Do("ADDQ", operand.I32(cur.Stride()), cur.At)
		}
		c.Do("INCQ", state.Counter)
		counter := state.Counter
		if operand.IsMem(counter) {
			c.Do("MOVQ", counter, ax)
			counter = ax
		}
		c.Do("CMPQ", counter, count)
		c.Do("JLT", top)
	})
	c.Place(end)
	c.free = free
}
