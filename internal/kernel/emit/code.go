package emit

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// Guesses at how often code runs, for choosing what stays in registers.
const (
	LoopWeight   = 16
	branchWeight = 0.5
	coldWeight   = 0.1
	rareWeight   = 0.002 // so low that a loop inside is still cold
)

// Code is a function being written. It shares equal computations, and moves
// those that are the same for all rows to the start.
type Code struct {
	// Defs has the instruction that makes each Reg, or nil for one that is assigned more than once.
	Defs []*regalloc.Inst
	// Masks holds the Regs for mask registers, on a machine that has such.
	Masks map[regalloc.Reg]bool

	start []*regalloc.Inst // runs once
	body  []*regalloc.Inst
	cold  []*regalloc.Inst // rarely taken branches, kept out of their loops

	weight float64
	known  []map[string]regalloc.Reg // by depth of scope; the first is for start
	fixed  map[regalloc.Reg]bool     // defined in start
	labels int
}

func newCode() Code {
	return Code{
		Defs: []*regalloc.Inst{nil}, Masks: map[regalloc.Reg]bool{},
		weight: 1, known: []map[string]regalloc.Reg{{}, {}}, fixed: map[regalloc.Reg]bool{},
	}
}

// Insts returns all that has been written.
func (c *Code) Insts() []*regalloc.Inst { return slices.Concat(c.start, c.body, c.cold) }

// NewReg returns a register that nothing has written.
func (c *Code) NewReg() regalloc.Reg {
	c.Defs = append(c.Defs, nil)
	return regalloc.Reg(len(c.Defs) - 1)
}

// NewLabel returns a label that is unlike any other.
func (c *Code) NewLabel(what string) regalloc.Label {
	c.labels++
	return regalloc.Label(fmt.Sprint(what, c.labels))
}

// Place puts l before the next instruction.
func (c *Code) Place(l regalloc.Label) { c.body = append(c.body, &regalloc.Inst{Label: l}) }

// Do appends an instruction that writes no Reg.
func (c *Code) Do(opcode string, operands ...regalloc.Operand) *regalloc.Inst {
	i := &regalloc.Inst{Opcode: opcode, Operands: operands, Weight: c.weight}
	c.body = append(c.body, i)
	return i
}

// Set appends an instruction whose last operand is the Reg that it writes.
func (c *Code) Set(opcode string, operands ...regalloc.Operand) *regalloc.Inst {
	i := c.Do(opcode, operands...)
	i.Defines = true
	return i
}

// Move copies src to dst.
func (c *Code) Move(dst, src regalloc.Reg) { c.Set(regalloc.Copy, src, dst) }

// Load returns the result of an instruction that reads memory or a general register.
func (c *Code) Load(opcode string, sources ...regalloc.Operand) regalloc.Reg {
	v := c.NewReg()
	c.Defs[v] = c.Set(opcode, append(slices.Clip(sources), v)...)
	return v
}

// Within runs f with its instructions going to the end of a section that runs once or twice.
func (c *Code) Within(section *[]*regalloc.Inst, f func()) {
	body, weight := c.body, c.weight
	c.body, c.weight = *section, 0
	f()
	*section, c.body, c.weight = c.body, body, weight
}

// Prepend puts such a section after the start, and before all else.
func (c *Code) Prepend(section []*regalloc.Inst) { c.body = slices.Concat(section, c.body) }

// AtStart runs f with its instructions going to the start of the function.
func (c *Code) AtStart(f func()) { c.Within(&c.start, f) }

// once is AtStart for a register that keeps its value.
func (c *Code) once(f func() regalloc.Reg) (v regalloc.Reg) {
	c.AtStart(func() { v = f() })
	c.fixed[v] = true
	return v
}

// IsFixed reports whether v is set at the start, and is needed until the last group.
func (c *Code) IsFixed(v regalloc.Reg) bool { return c.fixed[v] }

// Shared returns what f returned for this key, in this scope or an outer one.
// With fixed set, f runs at the start.
func (c *Code) Shared(key string, fixed bool, f func() regalloc.Reg) regalloc.Reg {
	for _, known := range c.known {
		if v := known[key]; v != 0 {
			return v
		}
	}
	if fixed {
		c.known[0][key] = c.once(f)
		return c.known[0][key]
	}
	v := f()
	c.known[len(c.known)-1][key] = v
	return v
}

// Pure is Shared for a result that depends only on the sources.
func (c *Code) Pure(opcode string, sources []regalloc.Operand, f func() regalloc.Reg) regalloc.Reg {
	key, fixed := opcode, true
	for _, s := range sources {
		key += " " + s.Asm()
		if v := regalloc.RegOf(s); v != 0 && !c.fixed[v] {
			fixed = false
		}
	}
	return c.Shared(key, fixed, f)
}

// Op returns the result of an instruction on Regs and immediates.
func (c *Code) Op(opcode string, sources ...regalloc.Operand) regalloc.Reg {
	return c.Pure(opcode, sources, func() regalloc.Reg { return c.Load(opcode, sources...) })
}

// OpInto is Op for an instruction that overwrites one more source, into, with its result.
func (c *Code) OpInto(into regalloc.Reg, opcode string, sources ...regalloc.Operand) regalloc.Reg {
	return c.Pure(opcode, append(slices.Clip(sources), into), func() regalloc.Reg {
		v := c.NewReg()
		c.Move(v, into)
		c.Set(opcode, append(slices.Clip(sources), v)...).Merges = true
		return v
	})
}

// Bin returns x op y, which the assembler writes backwards.
func (c *Code) Bin(opcode string, x, y regalloc.Reg) regalloc.Reg { return c.Op(opcode, y, x) }

// Expand returns what an instruction makes of a constant. Code that seldom
// runs makes its own, so that a call need not start by loading them.
func (c *Code) Expand(opcode string, constant regalloc.Operand) regalloc.Reg {
	return c.Shared(opcode+" "+constant.Asm(), c.weight > coldWeight, func() regalloc.Reg { return c.Load(opcode, constant) })
}

// Scope runs f for code that runs weight times as often as its surroundings,
// and perhaps not at all.
func (c *Code) Scope(weight float64, f func()) {
	outer := c.weight
	c.weight *= weight
	c.known = append(c.known, map[string]regalloc.Reg{})
	f()
	c.known = c.known[:len(c.known)-1]
	c.weight = outer
}

// region runs f for code that has one way in and one way on, around which the
// allocator may set values aside.
func (c *Code) region(f func()) {
	enter := c.Do(regalloc.Enter)
	f()
	c.body = append(c.body, &regalloc.Inst{Opcode: regalloc.Leave, Serves: enter, Weight: enter.Weight})
}
