package amd64

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// flat compiles a flat kernel. A group's rows of n fields are n runs of
// numbers, and the lanes take each run as it lies in memory.
func (c *compiler) flat(body []ir.Stmt) {
	var stores []*ir.Store
	longest := 0
	for _, s := range body {
		if s, ok := s.(*ir.Store); ok {
			stores = append(stores, s)
			longest = max(longest, len(s.Values))
		}
	}
	for index := range longest {
		r := run{compiler: c, index: index, done: map[string]lanes{}}
		results := make([]lanes, len(stores))
		for i, s := range stores {
			if index < len(s.Values) {
				results[i] = r.value(s.Values, s.Fields[0].Type)
			}
		}
		for i, s := range stores {
			for part, x := range results[i] {
				c.isa.storeBlock(s.Column, index*len(results[i])+part, x)
			}
		}
	}
}

// A run is consecutive numbers of each column, one to a lane.
type run struct {
	*compiler
	index int
	done  map[string]lanes
}

// value computes like values, one for each field of a column of elem, all at once.
func (r run) value(fields []*ir.Value, elem ir.Type) lanes {
	key := fmt.Sprint(ir.Key(fields), isWide(elem))
	if x := r.done[key]; x != nil {
		return x
	}
	var x lanes
	switch v := fields[0]; {
	case v.Invariant:
		x = r.pattern(fields, elem)
	case v.Op == ir.Load && isWide(elem):
		x = lanes{r.isa.block(v.Place.Root, 2*r.index), r.isa.block(v.Place.Root, 2*r.index+1)}
	case v.Op == ir.Load:
		x = lanes{r.isa.block(v.Place.Root, r.index)}
	default:
		args := make([]lanes, len(v.Args))
		for i := range args {
			args[i] = r.value(ir.NthArgs(fields, i), elem)
		}
		x = r.apply(operation{Value: v}, args)
	}
	r.done[key] = x
	return x
}

// pattern returns, in each lane, the invariant of the field that falls there.
func (r run) pattern(fields []*ir.Value, elem ir.Type) lanes {
	t, rowOf := fields[0].Type, r.isa.rowOf
	inLane := func(lane int) vreg {
		if isWide(elem) {
			lane = rowOf(lane)
		}
		return r.compiler.value(fields[(r.index*r.laneCount+lane)%len(fields)])[0]
	}
	switch {
	case t == ir.Bool:
		return lanes{r.isa.toMask(r.mix(func(lane int) vreg { return r.isa.fromMask(inLane(lane)) }))}
	case !isWide(t):
		return lanes{r.mix(inLane)}
	}
	return lanes{
		r.mix(func(word int) vreg { return inLane(rowOf(word / 2)) }),
		r.mix(func(word int) vreg { return inLane(rowOf((r.laneCount + word) / 2)) }),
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
