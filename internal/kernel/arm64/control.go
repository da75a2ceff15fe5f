package arm64

import (
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// loopRegisters is how many general registers are kept back for loops.
const loopRegisters = 6

// test sets R0 to 0 if no lane of mask is set, and otherwise to something else.
func (c *compiler) test(mask vreg) { c.Do("FMOVD", c.Bin("VADDP.S4", mask, mask), r0) }

func (c *compiler) jumpIfAny(want bool, mask vreg, to regalloc.Label) {
	c.test(mask)
	if want {
		c.Do("CBNZ", r0, to)
	} else {
		c.Do("CBZ", r0, to)
	}
}

func (c *compiler) loop(l *ir.Loop, state *emit.Loop) {
	free := c.free
	innermost := !ir.Has[*ir.Loop](l.Body)
	room := func() regalloc.Operand { return c.room(innermost || len(c.free) > loopRegisters) }
	state.Counter = room()
	count := room()
	for _, cur := range state.Cursors {
		cur.At = room()
		first := c.walk(c.through(c.pointers[cur.Root]), cur.Steps, nil)
		c.copy64(cur.At, c.exactly(first).base)
	}

	c.StartJoins(l.Joins)
	top, end := c.NewLabel("round"), c.NewLabel("after")
	c.Do("FMOVD", c.Value(l.Count)[0], r0)
	c.Do("CMP", immediate(0), r0)
	c.Do("BLE", end)
	c.Do("MOVD", r0, count)
	c.Do("MOVD", general("ZR"), state.Counter)
	c.Place(top)
	c.Round(l, func() vreg { return c.Load("VDUP.D2", c.inRegister(state.Counter, r0)) }, func() {
		if l.While != nil {
			c.test(c.Value(l.While)[0])
		}
		c.EndJoins(l.Joins) // moves leave R0 alone
		if l.While != nil {
			c.Do("CBZ", r0, end)
		}
		for _, cur := range state.Cursors {
			c.increase(cur.At, cur.Stride())
		}
		counter := c.increase(state.Counter, 1)
		c.Do("CMP", c.inRegister(count, r1), counter)
		c.Do("BLT", top)
	})
	c.Place(end)
	c.free = free
}
