package arm64

import (
	"fmt"
	"math/bits"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// walk follows steps from at, using R0 to R2. Each index is a room or an element,
// and any further one is taken as 0.
func (c *compiler) walk(at memory, steps []ir.Step, indices []regalloc.Operand) memory {
	for _, s := range steps {
		if !emit.IsIndex(s) {
			at = at.plus(s.Offset)
			continue
		}
		if s.Kind == ir.SliceIndex {
			at = c.through(at)
		}
		if len(indices) > 0 {
			at, indices = c.indexed(at, indices[0], s.Size), indices[1:]
		}
	}
	return at
}

// indexed returns the element of this size that is index from at.
func (c *compiler) indexed(at memory, index regalloc.Operand, size int64) memory {
	i := r1
	if _, inVector := index.(element); inVector {
		c.Do("VMOV", index, i) // in range, so not negative
	} else {
		i = c.inRegister(index, i)
	}
	if bits.OnesCount64(uint64(size)) == 1 {
		c.Do("ADD", verbatim(fmt.Sprint(i, "<<", bits.TrailingZeros64(uint64(size)))), at.base, r0)
	} else {
		c.Do("MOVD", immediate(size), r2)
		c.Do("MADD", r2, at.base, i, r0)
	}
	return memory{r0, at.offset}
}

// addresses returns a function that finds where a Fetch leads in one lane.
func (c *compiler) addresses(v *ir.Value) func(lane int) memory {
	pointer, steps, args := c.pointers[v.Place.Root], v.Place.Steps, v.Args
	if l := c.Loops[args[0]]; l != nil {
		cur := l.CursorFor(v.Place)
		pointer, steps, args = cur.At, steps[len(cur.Steps):], args[1:]
	}
	values := make([]emit.Lanes, len(args)) // now, as a lane's code may be skipped
	for n, a := range args {
		values[n] = c.Value(a)
	}
	return func(lane int) memory {
		indices := make([]regalloc.Operand, len(args))
		for n, a := range args {
			if l := c.Loops[a]; l != nil {
				indices[n] = l.Counter
			} else {
				indices[n] = wholeLane(values[n], lane)
			}
		}
		return c.walk(c.through(pointer), steps, indices)
	}
}

// fetch reads a place whose indices are not known before the kernel runs.
func (c *compiler) fetch(v *ir.Value) emit.Lanes {
	address := c.addresses(v)
	if !v.Varying {
		return c.Repeated(v.Type, c.Guarded(v, 1, func() emit.Lanes { return emit.Lanes{c.broadcast(v.Type, address(0))} })[0])
	}
	var guard emit.Lanes
	if v.Guard != nil {
		guard = c.Value(v.Guard)
	}
	return c.gather(v.Type, guard, address)
}

// gather loads one lane at a time. If guard is not nil, it skips those that are not set there.
func (c *compiler) gather(t ir.Type, guard emit.Lanes, address func(lane int) memory) emit.Lanes {
	x := c.CopyOf(c.Repeated(t, c.Zero()))
	for lane := range laneCount {
		var skip regalloc.Label
		if guard != nil {
			skip = c.NewLabel("unread")
			c.Do("VMOV", wholeLane(guard, lane), r0)
			c.Do("CBZ", r0, skip)
		}
		c.Set("VLD1", c.exactly(address(lane)), laneOf(x, lane, t.Size())).Merges = true
		if guard != nil {
			c.Place(skip)
		}
	}
	if t == ir.Bool || t.IsSigned() {
		x[0] = c.extend(t, x[0])
	}
	return x
}

// broadcast returns a register with the t at m in each lane.
func (c *compiler) broadcast(t ir.Type, m memory) vreg {
	if t.Size() < 4 {
		return c.broadcastSmall(t, m)
	}
	return c.loadList(shaped("VLD1R", t), m, 1)[0]
}

// smallLoads extend a number of under 32 bits.
var smallLoads = map[ir.Type]string{ir.Bool: "MOVBU", ir.Int8: "MOVB", ir.Uint8: "MOVBU", ir.Int16: "MOVH", ir.Uint16: "MOVHU"}

func (c *compiler) broadcastSmall(t ir.Type, m regalloc.Operand) vreg {
	c.Do(smallLoads[t], m, r0)
	if t == ir.Bool {
		c.Do("NEG", r0, r0)
	}
	return c.Load("VDUP.S4", r0)
}
