package amd64

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

type vregSet = map[vreg]bool

// A basicBlock is a stretch of instructions that is entered only at its start
// and left only at its end.
type basicBlock struct {
	insts []*inst
	next  []*basicBlock
	in    vregSet // live at the start
}

func splitBlocks(insts []*inst) []*basicBlock {
	blocks := []*basicBlock{{}}
	byLabel := map[operand.LabelRef]*basicBlock{}
	for _, i := range insts {
		if i.label != "" {
			blocks = append(blocks, &basicBlock{})
			byLabel[operand.LabelRef(i.label)] = blocks[len(blocks)-1]
		}
		b := blocks[len(blocks)-1]
		b.insts = append(b.insts, i)
		if i.target() != "" || i.opcode == "RET" {
			blocks = append(blocks, &basicBlock{})
		}
	}
	for n, b := range blocks {
		last := &inst{}
		if len(b.insts) > 0 {
			last = b.insts[len(b.insts)-1]
		}
		if to := last.target(); to != "" {
			b.next = append(b.next, byLabel[to])
		}
		if last.opcode != "JMP" && last.opcode != "RET" && n+1 < len(blocks) {
			b.next = append(b.next, blocks[n+1])
		}
	}
	return blocks
}

// target returns where i jumps to, if it does.
func (i *inst) target() operand.LabelRef {
	if len(i.operands) == 0 {
		return ""
	}
	to, _ := i.operands[0].(operand.LabelRef)
	return to
}

// backward calls visit for each instruction of b that has an effect, last
// first, with what is live after it. It returns what is live before them all.
func (b *basicBlock) backward(visit func(i *inst, live vregSet)) vregSet {
	live := vregSet{}
	for _, next := range b.next {
		maps.Copy(live, next.in)
	}
	for _, i := range slices.Backward(b.insts) {
		if i.defines && !live[i.def()] {
			continue
		}
		visit(i, live)
		delete(live, i.def())
		for _, s := range i.sources() {
			if v := vregOf(s); v != 0 {
				live[v] = true
			}
		}
	}
	return live
}

// analyze returns the instructions that have an effect, and for each of the n
// vregs, those that cannot share a register with it.
func analyze(insts []*inst, n int) ([]*inst, []vregSet) {
	blocks := splitBlocks(insts)
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(blocks) {
			in := b.backward(func(*inst, vregSet) {})
			changed = changed || len(in) != len(b.in)
			b.in = in
		}
	}
	conflicts := make([]vregSet, n)
	for v := range conflicts {
		conflicts[v] = vregSet{}
	}
	needed := map[*inst]bool{}
	for _, b := range blocks {
		b.backward(func(i *inst, live vregSet) {
			needed[i] = true
			d := i.def()
			if d == 0 {
				return
			}
			for v := range live {
				if v != d && !(i.isMove() && v == vregOf(i.operands[0])) {
					conflicts[d][v], conflicts[v][d] = true, true
				}
			}
		})
	}
	return slices.DeleteFunc(insts, func(i *inst) bool { return !needed[cmp.Or(i.serves, i)] }), conflicts
}
