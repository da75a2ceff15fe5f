// Package regalloc gives a back end's virtual vector registers real ones, or slots
// in the frame when those run out, and drops the instructions that have no effect.
//
// It finds what is live by iterating backwards over basic blocks, merges the ends
// of copies, and colours the rest greedily, most used first. The first colours
// are registers and the others slots. General registers are the back end's own affair.
package regalloc

import (
	"cmp"
	"slices"
)

// A Machine is what the allocator needs to know of an instruction set.
type Machine struct {
	// Registers is how many may be handed out. Those above are kept back to carry
	// what is in slots, and there must be one for each source that an instruction
	// cannot read from memory.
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

// The prices of being in a slot, for a use that reads it directly, a use
// that needs a load, and a result, which then waits for a store.
const directCost, loadCost, storeCost = 0.3, 1.0, 3.0

// Allocate returns the instructions, whose Regs are below regs, with none left in them.
func (m Machine) Allocate(insts []*Inst, regs int) []*Inst {
	insts, conflicts := analyze(insts, regs)
	w := rewriter{Machine: m, colours: m.colour(insts, conflicts, coalesce(insts, conflicts))}
	for colour := range slices.Max(w.colours) + 1 {
		if colour < m.Registers {
			w.locations = append(w.locations, m.Register(colour, Reg(0)))
		} else {
			w.locations = append(w.locations, m.NewSlot())
		}
	}
	for _, i := range insts {
		w.rewrite(i)
	}
	return w.out
}

// coalesce merges the two ends of each move that can share a register, and
// returns a function that gives the Reg that another has become.
func coalesce(insts []*Inst, conflicts []regSet) func(Reg) Reg {
	merged := map[Reg]Reg{}
	find := func(v Reg) Reg {
		for merged[v] != 0 {
			v = merged[v]
		}
		return v
	}
	moves := slices.DeleteFunc(slices.Clone(insts), func(i *Inst) bool { return i.Opcode != Copy })
	slices.SortStableFunc(moves, func(a, b *Inst) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, m := range moves {
		a, b := find(RegOf(m.Operands[0])), find(m.def())
		if a == b || conflicts[a][b] {
			continue
		}
		merged[b] = a
		for v := range conflicts[b] {
			delete(conflicts[v], b)
			conflicts[v][a], conflicts[a][v] = true, true
		}
	}
	return find
}

// colour returns each Reg's colour.
func (m Machine) colour(insts []*Inst, conflicts []regSet, find func(Reg) Reg) []int {
	cost := make([]float64, len(conflicts))
	var order []Reg
	seen := regSet{}
	for _, i := range insts {
		if i.Opcode == Copy && find(RegOf(i.Operands[0])) == find(i.def()) {
			continue
		}
		for n, op := range i.Operands {
			v := find(RegOf(op))
			if v == 0 {
				continue
			}
			if !seen[v] {
				seen[v] = true
				order = append(order, v)
			}
			price := loadCost
			switch n {
			case m.MemorySource(i):
				price = directCost
			case len(i.sources()):
				price = storeCost
			}
			cost[v] += float64(price * i.Weight) // rounded, to be the same on any machine
		}
	}
	slices.SortStableFunc(order, func(a, b Reg) int { return cmp.Compare(cost[b], cost[a]) })

	chosen := map[Reg]int{}
	for _, v := range order {
		taken := map[int]bool{}
		for other := range conflicts[v] {
			if colour, ok := chosen[other]; ok {
				taken[colour] = true
			}
		}
		colour := 0
		for taken[colour] {
			colour++
		}
		chosen[v] = colour
	}
	colours := make([]int, len(conflicts))
	for v := range colours {
		colours[v] = chosen[find(Reg(v))]
	}
	return colours
}

// A rewriter replaces Regs by their registers and slots.
type rewriter struct {
	Machine
	colours   []int     // by Reg
	locations []Operand // by colour
	out       []*Inst
}

func (w *rewriter) rewrite(i *Inst) {
	if i.Opcode == Copy {
		w.copy(w.colours[i.def()], w.colours[RegOf(i.Operands[0])])
		return
	}
	operands := slices.Clone(i.Operands)
	carrier := w.Registers
	var after []*Inst
	for n, op := range operands {
		switch colour := w.colours[RegOf(op)]; {
		case RegOf(op) == 0:
		case colour < w.Registers:
			operands[n] = w.Register(colour, op)
		case n == len(i.sources()):
			operands[n] = w.Register(w.Registers, op)
			after = append(after, w.Copy(w.locations[colour], w.Register(w.Registers, Reg(0))))
		case n == w.MemorySource(i):
			operands[n] = w.locations[colour]
		default:
			w.out = append(w.out, w.Copy(w.Register(carrier, Reg(0)), w.locations[colour]))
			operands[n] = w.Register(carrier, op)
			carrier++
		}
	}
	w.out = append(append(w.out, &Inst{Opcode: i.Opcode, Operands: operands, Label: i.Label}), after...)
}

// copy copies between the locations of two colours.
func (w *rewriter) copy(dst, src int) {
	switch carrier := w.Register(w.Registers, Reg(0)); {
	case dst == src:
	case min(dst, src) >= w.Registers:
		w.out = append(w.out, w.Copy(carrier, w.locations[src]), w.Copy(w.locations[dst], carrier))
	default:
		w.out = append(w.out, w.Copy(w.locations[dst], w.locations[src]))
	}
}
