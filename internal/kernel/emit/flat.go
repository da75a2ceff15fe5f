package emit

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// flat compiles a flat kernel. A group's rows of n fields are n runs of
// numbers, and the lanes take each run as it lies in memory.
func (c *Compiler) flat(body []ir.Stmt) {
	var stores []*ir.Store
	longest := 0
	for _, s := range body {
		if s, ok := s.(*ir.Store); ok {
			stores = append(stores, s)
			longest = max(longest, len(s.Values))
		}
	}
	for index := range longest {
		r := run{Compiler: c, index: index, done: map[string]Lanes{}}
		results := make([]Lanes, len(stores))
		for i, s := range stores {
			if index < len(s.Values) {
				results[i] = r.value(s.Values, s.Fields[0].Type)
			}
		}
		for i, s := range stores {
			for part, x := range results[i] {
				c.machine.StoreBlock(s.Column, index*len(results[i])+part, x)
			}
		}
	}
}

// A run is consecutive numbers of each column, one to a lane.
type run struct {
	*Compiler
	index int
	done  map[string]Lanes
}

// value computes like values, one for each field of a column of elem, all at once.
func (r run) value(fields []*ir.Value, elem ir.Type) Lanes {
	key := fmt.Sprint(ir.Key(fields), IsWide(elem))
	if x := r.done[key]; x != nil {
		return x
	}
	var x Lanes
	switch v := fields[0]; {
	case v.Invariant:
		x = r.machine.Pattern(fields, elem, r.index)
	case v.Op == ir.Load && IsWide(elem):
		x = Lanes{r.machine.Block(v.Place.Root, 2*r.index), r.machine.Block(v.Place.Root, 2*r.index+1)}
	case v.Op == ir.Load:
		x = Lanes{r.machine.Block(v.Place.Root, r.index)}
	default:
		args := make([]Lanes, len(v.Args))
		for i := range args {
			args[i] = r.value(ir.NthArgs(fields, i), elem)
		}
		x = r.machine.Apply(Operation{Value: v}, args)
	}
	r.done[key] = x
	return x
}
