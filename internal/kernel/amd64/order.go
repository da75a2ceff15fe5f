package amd64

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// An order says which row each lane holds.
//
// In three blocks of three-word rows, a field is at each position in just one. So blends
// alone bring it into a register, in an order of its own. Values that meet only other
// such fields can stay in that order, and the fields that have it need no permute.
type order int

// usual is the order of the isa. The others are 1 + the word whose order they are.
const usual order = 0

// hasThrees reports whether a column's rows are three numbers of 32 bits.
func hasThrees(column *ir.Root) bool { return column.Plain && column.Size == 12 }

// laneOf returns the lane that holds a row.
func (c *compiler) laneOf(o order, row int) int {
	if o == usual {
		return c.isa.rowOf(row)
	}
	return (3*row + int(o-1)) % c.laneCount
}

// rowIn returns the row that a lane holds.
func (c *compiler) rowIn(o order, lane int) int {
	row := 0
	for c.laneOf(o, row) != lane {
		row++
	}
	return row
}

// chooseOrders returns the order of each value.
func (t traits) chooseOrders(k *ir.Kernel) map[*ir.Value]order {
	// Values that meet are in one set, which a leader stands for.
	joined := map[*ir.Value]*ir.Value{}
	leader := func(v *ir.Value) *ir.Value {
		for joined[v] != nil {
			if above := joined[joined[v]]; above != nil {
				joined[v] = above
			}
			v = joined[v]
		}
		return v
	}
	values := ir.All[*ir.Value](k.Body)
	for _, v := range values {
		for _, a := range ir.Operands(v) {
			if a.Varying && leader(a) != leader(v) {
				joined[leader(a)] = leader(v)
			}
		}
	}

	votes := map[*ir.Value][]order{} // by leader; one for usual is a veto
	vote := func(v *ir.Value, o order) { votes[leader(v)] = append(votes[leader(v)], o) }
	orderOf := func(p *ir.Place) order {
		if !hasThrees(p.Root) {
			return usual
		}
		return order(1 + p.Offset()/4)
	}
	for _, s := range ir.All[ir.Stmt](k.Body) {
		switch s := s.(type) {
		case *ir.Value:
			if emit.IsWide(s.Type) || s.Op == ir.Fetch {
				vote(s, usual)
			} else if s.Op == ir.Load {
				vote(s, orderOf(s.Place))
			}
		case *ir.Store:
			for i, p := range s.Fields {
				vote(s.Values[i], orderOf(p))
			}
		default:
			for _, mask := range ir.Operands(s) {
				if t.partialGroups { // a test then looks at certain lanes
					vote(mask, usual)
				}
			}
		}
	}
	orders := map[*ir.Value]order{}
	for v, all := range votes {
		if v.Varying && !slices.Contains(all, usual) {
			orders[v] = all[0]
		}
	}
	for _, v := range values {
		orders[v] = orders[leader(v)]
	}
	return orders
}
