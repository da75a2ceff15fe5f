// Package regalloc gives a back end's virtual registers real ones, or slots in the
// frame when those run out, and drops the instructions that have no effect.
//
// It finds what is live by iterating backwards over basic blocks, merges the ends
// of copies, and colours the rest greedily: lists first, and then the most used. The first
// colours are registers and the others slots. If that takes slots, it tries again with values set
// aside around the regions that do not use them, and keeps the cheaper result.
// General registers are the back end's own affair.
package regalloc

import (
	"cmp"
	"slices"
)

// A Class is what the allocator needs to know of one kind of register.
type Class struct {
	// Has reports whether a Reg is of this class.
	Has func(Reg) bool
	// Registers is how many may be handed out. Those above are kept back to carry
	// what is in slots, and there must be one for each source that an instruction
	// cannot read from memory, and for each Reg of a list.
	Registers int
	// Register returns as much of the n'th register as the operand like means.
	Register func(n int, like Operand) Operand
	// NewSlot reserves room for a register in the frame.
	NewSlot func() Operand
	// MemorySource returns the index of the source that could be in memory instead
	// of a register, or -1.
	MemorySource func(*Inst) int
	// Copy returns the instruction that copies to or from a whole register.
	Copy func(dst, src Operand) *Inst
}

// regOf is RegOf for the Regs of c.
func (c Class) regOf(op Operand) Reg {
	if v := RegOf(op); v != 0 && c.Has(v) {
		return v
	}
	return 0
}

// Allocate returns the instructions with no Reg left in them. Each must be of one of the classes.
func Allocate(insts []*Inst, classes ...Class) []*Inst {
	for _, c := range classes {
		f := analyze(insts)
		best := c.colour(f)
		if best.cost > 0 {
			if split, cost := c.setAside(f); cost > 0 {
				if other := c.colour(analyze(split)); other.cost+cost < best.cost {
					best = other
				}
			}
		}
		insts = c.rewrite(best)
	}
	return slices.DeleteFunc(insts, func(i *Inst) bool { return i.Opcode == Enter || i.Opcode == Leave })
}

// coalesce merges the two ends of each move that can share a register, and
// returns a function that gives the Reg that another has become. Those of lists stay themselves.
func coalesce(insts []*Inst, conflicts, lists [][]Reg) func(Reg) Reg {
	listed := with(nil, slices.Concat(lists...))
	merged := make([]Reg, len(conflicts))
	find := func(v Reg) Reg {
		for merged[v] != 0 {
			v = merged[v]
		}
		return v
	}
	moves := slices.DeleteFunc(slices.Clone(insts), func(i *Inst) bool { return i.Opcode != Copy || conflicts[i.def()] == nil })
	slices.SortStableFunc(moves, func(a, b *Inst) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, m := range moves {
		a, b := find(RegOf(m.Operands[0])), find(m.def())
		if listed[b] || !listed[a] && len(conflicts[a]) < len(conflicts[b]) {
			a, b = b, a
		}
		if a != b && !listed[b] && !slices.ContainsFunc(conflicts[b], func(v Reg) bool { return find(v) == a }) {
			merged[b], conflicts[a] = a, append(conflicts[a], conflicts[b]...)
		}
	}
	return find
}

// The prices of being in a slot, for a use that reads it directly, a use
// that needs a load, and a result, which then waits for a store.
const directCost, loadCost, storeCost = 0.3, 1.0, 3.0

// slotCosts returns the Regs that find gives, by first use, and the price of keeping each in a slot.
func (c Class) slotCosts(insts []*Inst, find func(Reg) Reg) (regs []Reg, cost map[Reg]float64) {
	cost = map[Reg]float64{}
	for _, i := range insts {
		if i.Opcode == Copy && find(RegOf(i.Operands[0])) == find(i.def()) {
			continue
		}
		for n, op := range i.Operands {
			v := find(c.regOf(op))
			if v == 0 {
				continue
			}
			if _, seen := cost[v]; !seen {
				regs = append(regs, v)
			}
			price := loadCost
			switch {
			case i.writes(n):
				price = storeCost
			case n == c.MemorySource(i):
				price = directCost
			}
			cost[v] += float64(price * i.Weight) // rounded, to be the same on any machine
		}
	}
	return regs, cost
}

// A colouring gives each Reg of a class in some instructions a register or a slot.
type colouring struct {
	insts   []*Inst
	colours []int   // by Reg
	cost    float64 // of its slots
}

// lists returns the Regs of c in each instruction that is a List.
func (c Class) lists(insts []*Inst) (lists [][]Reg) {
	for _, i := range insts {
		var list []Reg
		for _, op := range i.Operands {
			if v := c.regOf(op); v != 0 && i.List {
				list = append(list, v)
			}
		}
		if list != nil {
			lists = append(lists, list)
		}
	}
	return lists
}

func (c Class) colour(f flow) colouring {
	conflicts := f.conflicts(c)
	lists := c.lists(f.insts)
	find := coalesce(f.insts, conflicts, lists)
	order, cost := c.slotCosts(f.insts, find)
	slices.SortStableFunc(order, func(a, b Reg) int { return cmp.Compare(cost[b], cost[a]) })

	result := colouring{insts: f.insts, colours: make([]int, len(conflicts))}
	coloured := make([]bool, len(conflicts))
	barred := make([]Reg, len(conflicts)+c.Registers) // by colour, the last Reg that could not have it
	give := func(list ...Reg) {
		for n, v := range list {
			for _, other := range conflicts[v] {
				if other = find(other); coloured[other] && result.colours[other] >= n {
					barred[result.colours[other]-n] = list[0]
				}
			}
		}
		// A list is all in registers or all in slots, whose carriers are consecutive too.
		first := 0
		for barred[first] == list[0] || first < c.Registers && first+len(list) > c.Registers {
			first++
		}
		for n, v := range list {
			result.colours[v], coloured[v] = first+n, true
			if first >= c.Registers {
				result.cost += cost[v]
			}
		}
	}
	for _, list := range lists {
		give(list...)
	}
	for _, v := range order {
		if !coloured[v] {
			give(v)
		}
	}
	for v := range conflicts {
		result.colours[v] = result.colours[find(Reg(v))]
	}
	return result
}
