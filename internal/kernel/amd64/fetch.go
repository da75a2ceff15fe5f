package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// walk follows steps from at, using AX and CX. index gives the n'th index as a
// 64-bit operand, or nil for 0.
func (c *compiler) walk(at operand.Mem, steps []ir.Step, index func(n int) regalloc.Operand) operand.Mem {
	n := 0
	for _, s := range steps {
		if !emit.IsIndex(s) {
			at = offset(at, s.Offset)
			continue
		}
		if s.Kind == ir.SliceIndex {
			c.Do("MOVQ", at, ax)
			at = operand.Mem{Base: ax}
		}
		if i := index(n); i != nil {
			c.Do("IMUL3Q", operand.I32(s.Size), i, cx)
			c.Do("LEAQ", at.Idx(cx, 1), ax)
			at = operand.Mem{Base: ax}
		}
		n++
	}
	return at
}

// address returns where the first steps of a Fetch lead in one lane, given its first
// indices in memory. Any further index is taken as 0.
func (c *compiler) address(v *ir.Value, steps []ir.Step, indices []spread, lane int) operand.Mem {
	pointer, skipped := c.pointers[v.Place.Root], 0
	if l := c.Loops[v.Args[0]]; l != nil {
		cur := l.CursorFor(v.Place)
		pointer, steps, skipped = cur.At, steps[len(cur.Steps):], 1
	}
	return c.walk(c.through(pointer), steps, func(n int) regalloc.Operand {
		n += skipped
		if n >= len(indices) {
			return nil
		}
		if l := c.Loops[v.Args[n]]; l != nil {
			return l.Counter
		}
		if indices[n].wide {
			return indices[n].lane(lane)
		}
		c.Do("MOVL", indices[n].lane(lane), reg.ECX) // in range, so not negative
		return cx
	})
}

// spillIndices puts indices where address can reach them.
func (c *compiler) spillIndices(values []*ir.Value) []spread {
	indices := make([]spread, len(values))
	for n, i := range values {
		if c.Loops[i] == nil {
			indices[n] = c.spill(n+1, c.Value(i))
		}
	}
	return indices
}

// fetch reads a place whose indices are not known before the kernel runs.
func (c *compiler) fetch(v *ir.Value) emit.Lanes {
	if v.Varying {
		return c.isa.gather(v)
	}
	indices := c.spillIndices(v.Args)
	return c.Repeated(v.Type, c.Guarded(v, 1, func() emit.Lanes {
		return emit.Lanes{c.broadcast(v.Type, c.address(v, v.Place.Steps, indices, 0))}
	})[0])
}

// fetchEach fetches for each guarded lane in turn. AVX2's own gather is no faster
// on most machines, and no gather takes less than 32 bits.
func (c *compiler) fetchEach(v *ir.Value) emit.Lanes {
	indices := c.spillIndices(v.Args)
	if v.Guard != nil {
		c.isa.laneBits(c.Value(v.Guard)[0], dx)
	}
	return c.eachLane(v.Type, false, func(lane int, result operand.Mem) {
		var skip regalloc.Label
		if v.Guard != nil {
			skip = c.NewLabel("unread")
			c.Do("TESTL", operand.I32(1<<lane), reg.EDX)
			c.Do("JEQ", skip)
		}
		c.readScalar(v.Type, c.address(v, v.Place.Steps, indices, lane))
		if emit.IsWide(v.Type) {
			c.Do("MOVQ", cx, result)
		} else {
			c.Do("MOVL", reg.ECX, result)
		}
		if v.Guard != nil {
			c.Place(skip)
		}
	})
}

// A spread is a value in the frame, where scalar instructions can reach its lanes.
type spread struct {
	at   operand.Mem
	wide bool
	isa  isa
}

func (s spread) lane(lane int) operand.Mem {
	if s.wide {
		return s.at.Offset(8 * s.isa.rowOf(lane))
	}
	return s.at.Offset(4 * lane)
}

// area returns the n'th scratch area. Results go to the first.
func (c *compiler) area(n int) operand.Mem {
	for len(c.scratch) <= n {
		c.scratch = append(c.scratch, c.local(2*c.vectorSize()))
	}
	return c.scratch[n]
}

// spill writes x to the n'th scratch area.
func (c *compiler) spill(n int, x emit.Lanes) spread {
	for i, r := range x {
		c.Do("VMOVUPS", r, c.area(n).Offset(i*c.vectorSize()))
	}
	return spread{c.area(n), len(x) == 2, c.isa}
}

// eachLane returns the value of type t that f writes one lane at a time. A
// uniform value needs only one.
func (c *compiler) eachLane(t ir.Type, uniform bool, f func(lane int, result operand.Mem)) emit.Lanes {
	result := spread{c.area(0), emit.IsWide(t), c.isa}
	if uniform {
		f(0, result.at)
		return c.Repeated(t, c.broadcast(t, result.at))
	}
	for lane := range c.laneCount {
		f(lane, result.lane(lane))
	}
	x := c.Load("VMOVUPS", result.at)
	if result.wide {
		return emit.Lanes{x, c.Load("VMOVUPS", result.at.Offset(c.vectorSize()))}
	}
	return c.Repeated(t, x)
}
