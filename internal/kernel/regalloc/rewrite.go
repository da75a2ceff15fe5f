package regalloc

import "slices"

// A rewriter replaces the Regs of a class by their registers and slots.
type rewriter struct {
	Class
	colours []int           // by Reg
	slots   map[int]Operand // by colour
	out     []*Inst
}

func (c Class) rewrite(chosen colouring) []*Inst {
	w := rewriter{Class: c, colours: chosen.colours, slots: map[int]Operand{}}
	for _, i := range chosen.insts {
		switch {
		case i.Opcode == Enter || i.Opcode == Leave:
			w.out = append(w.out, i)
		case i.Opcode == Copy && c.Has(i.def()):
			w.copy(w.colours[i.def()], w.colours[RegOf(i.Operands[0])])
		default:
			w.instruction(i)
		}
	}
	return w.out
}

// location returns the whole register or the slot of a colour.
func (w *rewriter) location(colour int) Operand {
	if colour < w.Registers {
		return w.Register(colour, Reg(0))
	}
	if w.slots[colour] == nil {
		w.slots[colour] = w.NewSlot()
	}
	return w.slots[colour]
}

func (w *rewriter) instruction(i *Inst) {
	done := &Inst{Opcode: i.Opcode, Operands: slices.Clone(i.Operands), Label: i.Label, List: i.List, Weight: i.Weight}
	if i.Defines && !w.Has(i.def()) { // that is for another class to do
		done.Defines, done.Merges = true, i.Merges
	}
	carrier := w.Registers
	var after []*Inst
	for n, op := range i.Operands {
		v := w.regOf(op)
		switch colour := w.colours[v]; {
		case v == 0:
		case colour < w.Registers:
			done.Operands[n] = w.Register(colour, op)
		case !i.writes(n) && n == w.MemorySource(i):
			done.Operands[n] = w.location(colour)
		default:
			if n < len(i.sources()) {
				w.out = append(w.out, w.Copy(w.Register(carrier, Reg(0)), w.location(colour)))
			} else if !i.List {
				carrier = w.Registers
			}
			if i.writes(n) {
				after = append(after, w.Copy(w.location(colour), w.Register(carrier, Reg(0))))
			}
			done.Operands[n] = w.Register(carrier, op)
			carrier++
		}
	}
	w.out = append(append(w.out, done), after...)
}

// copy copies between the locations of two colours.
func (w *rewriter) copy(dst, src int) {
	switch carrier := w.Register(w.Registers, Reg(0)); {
	case dst == src:
	case min(dst, src) >= w.Registers:
		w.out = append(w.out, w.Copy(carrier, w.location(src)), w.Copy(w.location(dst), carrier))
	default:
		w.out = append(w.out, w.Copy(w.location(dst), w.location(src)))
	}
}
