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
	isLive := func(op Operand) bool { return live[RegOf(op)] }
	for _, i := range slices.Backward(b.insts) {
		if i.Defines && !slices.ContainsFunc(i.results(), isLive) {
			continue
		}
		visit(i, live)
		for _, r := range i.results() {
			delete(live, RegOf(r))
		}
		for _, s := range i.sources() {
			if v := RegOf(s); v != 0 {
				live[v] = true
			}
		}
	}
	return live
}

// A flow is the instructions that have an effect, in blocks that know what is live.
type flow struct {
	insts  []*Inst
	blocks []*basicBlock
}

func analyze(insts []*Inst) flow {
	f := flow{blocks: splitBlocks(insts)}
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.blocks) {
			in := b.backward(func(*Inst, regSet) {})
			changed = changed || len(in) != len(b.in)
			b.in = in
		}
	}
	needed := map[*Inst]bool{}
	f.each(func(i *Inst, _ regSet) { needed[i] = true })
	f.insts = slices.DeleteFunc(slices.Clone(insts), func(i *Inst) bool { return !needed[cmp.Or(i.Serves, i)] })
	return f
}

// each calls visit for each instruction, with what is live after it.
func (f flow) each(visit func(i *Inst, live regSet)) {
	for _, b := range f.blocks {
		b.backward(visit)
	}
}

// conflicts returns, for each Reg of a class, those that cannot share a register with it,
// some more than once. For any other Reg it has nil.
func (f flow) conflicts(c Class) [][]Reg {
	conflicts := make([][]Reg, 1)
	for _, b := range f.blocks {
		for _, i := range b.insts {
			for _, op := range i.Operands {
				v := RegOf(op)
				for int(v) >= len(conflicts) {
					conflicts = append(conflicts, nil)
				}
				if v != 0 && conflicts[v] == nil && c.Has(v) {
					conflicts[v] = []Reg{}
				}
			}
		}
	}
	f.each(func(i *Inst, live regSet) {
		if conflicts[i.def()] == nil {
			return
		}
		copied := Reg(0)
		if i.Opcode == Copy {
			copied = RegOf(i.Operands[0])
		}
		for _, r := range i.results() {
			d := RegOf(r)
			for v := range live {
				if v != d && v != copied && conflicts[v] != nil {
					conflicts[d], conflicts[v] = append(conflicts[d], v), append(conflicts[v], d)
				}
			}
		}
	})
	return conflicts
}
