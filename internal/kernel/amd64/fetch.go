package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

func isIndex(s ir.Step) bool { return s.Kind == ir.ArrayIndex || s.Kind == ir.SliceIndex }

// walk follows steps from at, using AX and CX. index gives the n'th index as a
// 64-bit operand, or nil for 0.
func (c *compiler) walk(at operand.Mem, steps []ir.Step, index func(n int) regalloc.Operand) operand.Mem {
	n := 0
	for _, s := range steps {
		if !isIndex(s) {
			at = offset(at, s.Offset)
			continue
		}
		if s.Kind == ir.SliceIndex {
			c.do("MOVQ", at, ax)
			at = operand.Mem{Base: ax}
		}
		if i := index(n); i != nil {
			c.do("IMUL3Q", operand.I32(s.Size), i, cx)
			c.do("LEAQ", at.Idx(cx, 1), ax)
			at = operand.Mem{Base: ax}
		}
		n++
	}
	return at
}

// address returns where a Fetch reads in one lane, given its indices in memory.
func (c *compiler) address(v *ir.Value, indices []spread, lane int) operand.Mem {
	pointer, steps, skipped := c.pointers[v.Place.Root], v.Place.Steps, 0
	if l := c.loops[v.Args[0]]; l != nil {
		cur := l.cursorFor(v.Place)
		pointer, steps, skipped = cur.at, steps[len(cur.steps):], 1
	}
	return c.walk(c.through(pointer), steps, func(n int) regalloc.Operand {
		n += skipped
		if l := c.loops[v.Args[n]]; l != nil {
			return l.counter
		}
		if indices[n].wide {
			return indices[n].lane(lane)
		}
		c.do("MOVL", indices[n].lane(lane), reg.ECX) // in range, so not negative
		return cx
	})
}

// fetch reads a place whose indices are not known before the kernel runs.
func (c *compiler) fetch(v *ir.Value) lanes {
	indices := make([]spread, len(v.Args))
	for n, i := range v.Args {
		if c.loops[i] == nil {
			indices[n] = c.spill(n+1, c.value(i))
		}
	}
	if v.Varying {
		return c.gather(v, indices)
	}
	if v.Guard == nil || v.Guard == c.running || v.Guard.Is(1) {
		return repeated(v.Type, c.broadcast(v.Type, c.address(v, indices, 0)))
	}
	result, skip := c.newVreg(), c.newLabel("unread")
	c.move(result, c.zero())
	c.jumpIfAny(false, c.value(v.Guard)[0], skip)
	c.move(result, c.broadcast(v.Type, c.address(v, indices, 0)))
	c.place(skip)
	return repeated(v.Type, result)
}

// gather fetches for each guarded lane in turn. AVX2's own gather is no faster
// on most machines, and follows neither slices nor large offsets.
func (c *compiler) gather(v *ir.Value, indices []spread) lanes {
	if v.Guard != nil {
		c.do("VMOVMSKPS", c.value(v.Guard)[0], reg.EDX)
	}
	return c.eachLane(v.Type, false, func(lane int, result operand.Mem) {
		var skip regalloc.Label
		if v.Guard != nil {
			skip = c.newLabel("unread")
			c.do("TESTL", operand.I32(1<<lane), reg.EDX)
			c.do("JEQ", skip)
		}
		c.readScalar(v.Type, c.address(v, indices, lane))
		if isWide(v.Type) {
			c.do("MOVQ", cx, result)
		} else {
			c.do("MOVL", reg.ECX, result)
		}
		if v.Guard != nil {
			c.place(skip)
		}
	})
}

// A spread is a value in the frame, where scalar instructions can reach its lanes.
type spread struct {
	at   operand.Mem
	wide bool
}

func (s spread) lane(lane int) operand.Mem {
	if s.wide {
		return s.at.Offset(8 * rowOf[lane])
	}
	return s.at.Offset(4 * lane)
}

// area returns the n'th scratch area. Results go to the first.
func (c *compiler) area(n int) operand.Mem {
	for len(c.scratch) <= n {
		c.scratch = append(c.scratch, c.local(64))
	}
	return c.scratch[n]
}

// spill writes x to the n'th scratch area.
func (c *compiler) spill(n int, x lanes) spread {
	for part, r := range x {
		c.do("VMOVUPS", r, c.area(n).Offset(32*part))
	}
	return spread{c.area(n), len(x) == 2}
}

// eachLane returns the value of type t that f writes one lane at a time. A
// uniform value needs only one.
func (c *compiler) eachLane(t ir.Type, uniform bool, f func(lane int, result operand.Mem)) lanes {
	result := spread{c.area(0), isWide(t)}
	if uniform {
		f(0, result.at)
		return repeated(t, c.broadcast(t, result.at))
	}
	for lane := range laneCount {
		f(lane, result.lane(lane))
	}
	x := lanes{c.load("VMOVUPS", result.at)}
	if result.wide {
		x = append(x, c.load("VMOVUPS", result.at.Offset(32)))
	}
	return x
}
