package amd64

import (
	"cmp"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo's own allocator gives up when registers run out, so this one colours the
// vregs, most used first. The first colours are registers and the rest are
// slots in the frame. Two registers are kept back to carry what is in slots.

var vectors = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

const (
	carriers  = 2
	registers = len(vectors) - carriers
	// The prices of being in a slot, for a use that reads it directly, a use
	// that needs a load, and a result, which then waits for a store.
	directCost, loadCost, storeCost = 0.3, 1.0, 3.0
)

// allocate writes the finished instructions to fn, and returns the size of its frame.
func (c *code) allocate(fn *ir.Function) int {
	insts, conflicts := analyze(slices.Concat(c.start, c.body, c.cold), len(c.defs))
	colours := colour(insts, conflicts, coalesce(insts, conflicts))
	w := writer{fn: fn, colours: colours}
	for range slices.Max(colours) + 1 - registers {
		w.slots = append(w.slots, c.local(32))
	}
	size := 0
	if c.locals > 0 {
		size = c.locals + 32
		w.add("LEAQ", operand.NewStackAddr(31), frame)
		w.add("ANDQ", operand.I32(-32), frame)
	}
	for _, i := range insts {
		w.write(i)
	}
	return size
}

// coalesce merges the two ends of each move that can share a register, and
// returns a function that gives the vreg that another has become.
func coalesce(insts []*inst, conflicts []vregSet) func(vreg) vreg {
	merged := map[vreg]vreg{}
	find := func(v vreg) vreg {
		for merged[v] != 0 {
			v = merged[v]
		}
		return v
	}
	moves := slices.DeleteFunc(slices.Clone(insts), func(i *inst) bool { return !i.isMove() })
	slices.SortStableFunc(moves, func(a, b *inst) int { return cmp.Compare(b.weight, a.weight) })
	for _, m := range moves {
		a, b := find(vregOf(m.operands[0])), find(m.def())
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

// colour returns each vreg's colour.
func colour(insts []*inst, conflicts []vregSet, find func(vreg) vreg) []int {
	cost := make([]float64, len(conflicts))
	var order []vreg
	seen := vregSet{}
	for _, i := range insts {
		if i.isMove() && find(vregOf(i.operands[0])) == find(i.def()) {
			continue
		}
		for n, op := range i.operands {
			v := find(vregOf(op))
			if v == 0 {
				continue
			}
			if !seen[v] {
				seen[v] = true
				order = append(order, v)
			}
			price := loadCost
			switch n {
			case i.memorySource():
				price = directCost
			case len(i.sources()):
				price = storeCost
			}
			cost[v] += float64(price * i.weight) // rounded, to be the same on any machine
		}
	}
	slices.SortStableFunc(order, func(a, b vreg) int { return cmp.Compare(cost[b], cost[a]) })

	chosen := map[vreg]int{}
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
		colours[v] = chosen[find(vreg(v))]
	}
	return colours
}

// A writer replaces vregs by their registers and slots.
type writer struct {
	fn      *ir.Function
	colours []int
	slots   []operand.Mem
}

func (w *writer) add(opcode string, operands ...operand.Op) {
	w.fn.AddInstruction(&ir.Instruction{Opcode: opcode, Operands: operands})
}

// home returns v's register, whole, or its slot.
func (w *writer) home(v vreg) operand.Op {
	if colour := w.colours[v]; colour >= registers {
		return w.slots[colour-registers]
	}
	return vectors[w.colours[v]]
}

// as returns as much of r as the operand like means.
func as(r reg.VecPhysical, like operand.Op) operand.Op {
	if _, ok := like.(low); ok {
		return r.AsX()
	}
	return r
}

func (w *writer) write(i *inst) {
	switch {
	case i.label != "":
		w.fn.AddLabel(ir.Label(i.label))
		return
	case i.isMove():
		w.move(w.home(i.def()), w.home(vregOf(i.operands[0])))
		return
	}
	operands := slices.Clone(i.operands)
	carrier := registers
	var result operand.Op
	for n, op := range operands {
		v := vregOf(op)
		if v == 0 {
			continue
		}
		home := w.home(v)
		r, inRegister := home.(reg.VecPhysical)
		switch {
		case inRegister:
			operands[n] = as(r, op)
		case n == len(i.sources()):
			operands[n], result = as(vectors[registers], op), home
		case n == i.memorySource():
			operands[n] = home
		default:
			w.move(vectors[carrier], home)
			operands[n] = as(vectors[carrier], op)
			carrier++
		}
	}
	w.add(i.opcode, operands...)
	if result != nil {
		w.move(result, vectors[registers])
	}
}

func (w *writer) move(dst, src operand.Op) {
	if dst.Asm() == src.Asm() {
		return
	}
	if operand.IsMem(dst) && operand.IsMem(src) {
		w.add("VMOVAPS", src, vectors[registers])
		src = vectors[registers]
	}
	w.add("VMOVAPS", src, dst)
}
