package regalloc

import (
	"cmp"
	"maps"
	"slices"
)

// A region is the code between an Enter and its Leave.
type region struct {
	enter, leave *Inst
	insts        []*Inst
	passing      regSet // what is live across it, and not named in it
}

// regions returns those of f, the least often entered first, and how many Regs
// of c are live after each instruction.
func (c Class) regions(f flow) (regions []*region, pressure map[*Inst]int) {
	byEnter := map[*Inst]*region{}
	pressure = map[*Inst]int{}
	f.each(func(i *Inst, live regSet) {
		for v := range live {
			if c.Has(v) {
				pressure[i]++
			}
		}
		if i.Opcode == Leave {
			byEnter[i.Serves] = &region{enter: i.Serves, leave: i, passing: maps.Clone(live)}
		}
	})
	for _, b := range f.blocks {
		for n, i := range b.insts {
			if r := byEnter[i]; r != nil {
				r.follow(b, n+1, map[*basicBlock]bool{})
				maps.DeleteFunc(r.passing, func(v Reg, _ bool) bool { return !c.Has(v) })
				regions = append(regions, r)
			}
		}
	}
	slices.SortStableFunc(regions, func(a, b *region) int { return cmp.Compare(a.enter.Weight, b.enter.Weight) })
	return regions, pressure
}

// follow adds what can be reached from the n'th instruction of b. A region's code need not lie together.
func (r *region) follow(b *basicBlock, n int, seen map[*basicBlock]bool) {
	for _, i := range b.insts[n:] {
		if i == r.leave {
			return
		}
		r.insts = append(r.insts, i)
		for _, op := range i.Operands {
			delete(r.passing, RegOf(op))
		}
	}
	for _, next := range b.next {
		if !seen[next] {
			seen[next] = true
			r.follow(next, 0, seen)
		}
	}
}

// slack is how many registers greedy colouring is taken to waste.
const slack = 1

// setAside returns the instructions of f, with some values stored and loaded again around
// regions that are short of registers, and the price of that. A value then costs something
// only when such a region runs, and not at each of its own uses.
func (c Class) setAside(f flow) (insts []*Inst, total float64) {
	_, inSlot := c.slotCosts(f.insts, func(v Reg) Reg { return v })
	defs := map[Reg][]*Inst{}
	for _, i := range f.insts {
		for _, r := range i.results() {
			defs[RegOf(r)] = append(defs[RegOf(r)], i)
		}
	}
	slots := map[Reg]Operand{}
	after := map[*Inst][]*Inst{}
	stored := map[Reg]*Inst{}    // after which each was last
	absent := map[*Inst]regSet{} // at each Enter, what an outer region has dealt with
	regions, pressure := c.regions(f)
	for _, r := range regions {
		// A value that never changes may be cheaper to store where it is made.
		storeAt := func(v Reg) *Inst {
			if len(defs[v]) == 1 && defs[v][0].Weight < r.enter.Weight {
				return defs[v][0]
			}
			return r.enter
		}
		price := func(v Reg) float64 { return float64(loadCost * (storeAt(v).Weight + r.enter.Weight)) }
		maps.DeleteFunc(r.passing, func(v Reg, _ bool) bool { return absent[r.enter][v] })
		chosen := slices.SortedFunc(maps.Keys(r.passing), func(a, b Reg) int {
			return cmp.Or(cmp.Compare(min(price(a), inSlot[a]), min(price(b), inSlot[b])), cmp.Compare(a, b))
		})
		excess := 0
		for _, i := range r.insts {
			excess = max(excess, pressure[i]+slack-c.Registers)
		}
		chosen = chosen[:min(excess, len(chosen))]
		for _, i := range r.insts {
			pressure[i] -= len(chosen)
			if i.Opcode == Enter {
				absent[i] = with(absent[i], chosen)
			}
		}
		for _, v := range chosen {
			if inSlot[v] <= price(v) { // colouring will give it a slot for good
				continue
			}
			if slots[v] == nil {
				slots[v] = c.NewSlot()
			}
			if at := storeAt(v); stored[v] != at {
				stored[v], after[at] = at, append(after[at], c.Copy(slots[v], v))
			}
			load := c.Copy(v, slots[v])
			load.Defines = true
			after[r.leave] = append(after[r.leave], load)
			total += price(v)
		}
	}
	for _, i := range f.insts {
		for _, added := range after[i] {
			added.Weight = i.Weight
		}
		insts = append(append(insts, i), after[i]...)
	}
	return insts, total
}

func with(set regSet, more []Reg) regSet {
	if set == nil {
		set = regSet{}
	}
	for _, v := range more {
		set[v] = true
	}
	return set
}
