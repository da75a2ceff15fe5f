package regalloc

import (
	"fmt"
	"slices"
	"strings"
)

// An Operand is anything that the assembler can spell.
type Operand = interface{ Asm() string }

// A Reg is a virtual register, which may end up in memory. The first is 1.
// As an operand it means the whole register. A back end's own operand for a part
// of one has the same Virtual method.
type Reg int

// Asm spells r, though not for the assembler.
func (r Reg) Asm() string { return fmt.Sprint("r", int(r)) }

// Virtual returns r.
func (r Reg) Virtual() Reg { return r }

// RegOf returns the virtual register that op is or is a part of, or else 0.
func RegOf(op Operand) Reg {
	if op, ok := op.(interface{ Virtual() Reg }); ok {
		return op.Virtual()
	}
	return 0
}

// A Label is a place to jump to. It is the last operand of a jump.
type Label string

// Asm returns the label's name.
func (l Label) Asm() string { return string(l) }

// Opcodes that the allocator knows, and that it leaves none of.
const (
	// Copy copies one whole Reg to another of its class.
	Copy = "COPY"
	// Enter and Leave mark the only way into a region, such as a loop or a branch, and the only
	// way on from it. Both have the weight of the Enter, which the Leave Serves.
	Enter = "ENTER"
	Leave = "LEAVE"
)

// An Inst is an instruction, with its operands in the Go assembler's order, or a label.
type Inst struct {
	Opcode   string
	Operands []Operand
	Label    Label
	// Defines is set when the last operand is a Reg that is written, and that
	// is the only effect. All other Regs are read, and with Merges that one too.
	Defines, Merges bool
	// List is set when the Regs need consecutive registers. Each is in no other
	// list, and with Defines all are written.
	List   bool
	Serves *Inst   // if set, the only reason for this one
	Weight float64 // how often it runs, roughly
}

// String returns i as it is written in a file.
func (i *Inst) String() string {
	if i.Label != "" {
		return fmt.Sprintf("\n%s:", i.Label)
	}
	var operands []string
	for _, op := range i.Operands {
		operands = append(operands, op.Asm())
	}
	return strings.TrimRight(fmt.Sprintf("\t%-12s %s", i.Opcode, strings.Join(operands, ", ")), " ")
}

func (i *Inst) last() Operand {
	if len(i.Operands) == 0 {
		return nil
	}
	return i.Operands[len(i.Operands)-1]
}

func (i *Inst) def() Reg {
	if !i.Defines {
		return 0
	}
	return RegOf(i.last())
}

// results returns the operands that i defines, which are its last.
func (i *Inst) results() []Operand {
	switch {
	case !i.Defines:
		return nil
	case i.List:
		return i.Operands[slices.IndexFunc(i.Operands, func(op Operand) bool { return RegOf(op) != 0 }):]
	}
	return i.Operands[len(i.Operands)-1:]
}

// writes reports whether the n'th operand is one that i defines.
func (i *Inst) writes(n int) bool { return n >= len(i.Operands)-len(i.results()) }

func (i *Inst) sources() []Operand {
	if i.Merges {
		return i.Operands
	}
	return i.Operands[:len(i.Operands)-len(i.results())]
}
