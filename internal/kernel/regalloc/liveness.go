package regalloc

import (
	"cmp"
	"maps"
	"slices"
)

type regSet = map[Reg]bool

// A basicBlock is a stretch of instructions that is entered only at its start
// and left only at its end.
type basicBlock struct {
	insts []*Inst
	next  []*basicBlock
	in    regSet // live at the start
}

func splitBlocks(insts []*Inst) []*basicBlock {
	blocks := []*basicBlock{{}}
	byLabel := map[Label]*basicBlock{}
	for _, i := range insts {
		if i.Label != "" {
			blocks = append(blocks, &basicBlock{})
			byLabel[i.Label] = blocks[len(blocks)-1]
		}
		b := blocks[len(blocks)-1]
		b.insts = append(b.insts, i)
		if _, jumps := i.last().(Label); jumps || i.Opcode == "RET" {
			blocks = append(blocks, &basicBlock{})
		}
	}
	for n, b := range blocks {
		last := &Inst{}
		if len(b.insts) > 0 {
			last = b.insts[len(b.insts)-1]
		}
		if to, jumps := last.last().(Label); jumps {
			b.next = append(b.next, byLabel[to])
		}
		if last.Opcode != "JMP" && last.Opcode != "RET" && n+1 < len(blocks) {
			b.next = append(b.next, blocks[n+1])
		}
	}
	return blocks
}

// backward calls visit for each instruction of b that has an effect, last
// first, with what is live after it. It returns what is live before them all.
func (b *basicBlock) backward(visit func(i *Inst, live regSet)) regSet {
	live := regSet{}
	for _, next := range b.next {
		maps.Copy(live, next.in)
	}
	for _, i := range slices.Backward(b.insts) {
		if i.Defines && !live[i.def()] {
			continue
		}
		visit(i, live)
		delete(live, i.def())
		for _, s := range i.sources() {
			if v := RegOf(s); v != 0 {
				live[v] = true
			}
		}
	}
	return live
}

// analyze returns the instructions that have an effect, and for each of the n
// Regs, those that cannot share a register with it.
func analyze(insts []*Inst, n int) ([]*Inst, []regSet) {
	blocks := splitBlocks(insts)
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(blocks) {
			in := b.backward(func(*Inst, regSet) {})
			changed = changed || len(in) != len(b.in)
			b.in = in
		}
	}
	conflicts := make([]regSet, n)
	for v := range conflicts {
		conflicts[v] = regSet{}
	}
	needed := map[*Inst]bool{}
	for _, b := range blocks {
		b.backward(func(i *Inst, live regSet) {
			needed[i] = true
			d := i.def()
			if d == 0 {
				return
			}
			for v := range live {
				if v != d && (i.Opcode != Copy || v != RegOf(i.Operands[0])) {
					conflicts[d][v], conflicts[v][d] = true, true
				}
			}
		})
	}
	return slices.DeleteFunc(insts, func(i *Inst) bool { return !needed[cmp.Or(i.Serves, i)] }), conflicts
}
