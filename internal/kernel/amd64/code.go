package amd64

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// code is a function being written. It shares equal computations, and moves
// those that are the same for all rows to the start.
type code struct {
	traits
	data  table
	start []*regalloc.Inst // runs once
	body  []*regalloc.Inst
	cold  []*regalloc.Inst // rarely taken branches, kept out of their loops

	weight float64
	known  []map[string]vreg // by depth of scope; the first is for start
	defs   []*regalloc.Inst  // by vreg; nil for one that is assigned more than once
	fixed  map[vreg]bool     // defined in start
	masks  map[vreg]bool     // for mask registers, and not vector ones
	labels int
	locals int // bytes
}

func newCode(name string, t traits) code {
	return code{
		traits: t, data: table{name: name, at: map[datum]int{}}, weight: 1,
		known: []map[string]vreg{{}, {}}, defs: []*regalloc.Inst{nil}, fixed: map[vreg]bool{}, masks: map[vreg]bool{},
	}
}

func (c *code) newVreg() vreg {
	c.defs = append(c.defs, nil)
	return vreg(len(c.defs) - 1)
}

func (c *code) newLabel(what string) regalloc.Label {
	c.labels++
	return regalloc.Label(fmt.Sprint(what, c.labels))
}

func (c *code) place(l regalloc.Label) { c.body = append(c.body, &regalloc.Inst{Label: l}) }

// local reserves memory in the frame, aligned to its size up to that of a vector.
func (c *code) local(size int) operand.Mem {
	align := min(size, c.vectorSize())
	at := (c.locals + align - 1) / align * align
	c.locals = at + size
	return operand.Mem{Base: frame, Disp: at}
}

// do appends an instruction that writes no vreg.
func (c *code) do(opcode string, operands ...regalloc.Operand) {
	c.body = append(c.body, &regalloc.Inst{Opcode: opcode, Operands: operands, Weight: c.weight})
}

// set appends an instruction whose last operand is the vreg that it writes.
func (c *code) set(opcode string, operands ...regalloc.Operand) *regalloc.Inst {
	c.do(opcode, operands...)
	i := c.body[len(c.body)-1]
	i.Defines = true
	return i
}

func (c *code) move(dst, src vreg) { c.set(regalloc.Copy, src, dst) }

// load returns the result of an instruction that reads memory or a general register.
func (c *code) load(opcode string, sources ...regalloc.Operand) vreg {
	v := c.newVreg()
	c.defs[v] = c.set(opcode, append(slices.Clip(sources), v)...)
	return v
}

// loadPart is load for an instruction that writes the first size bytes.
func (c *code) loadPart(size int, opcode string, sources ...regalloc.Operand) part {
	p := part{c.newVreg(), size}
	c.defs[p.vreg] = c.set(opcode, append(slices.Clip(sources), p)...)
	return p
}

func (c *code) loadLow(opcode string, sources ...regalloc.Operand) part {
	return c.loadPart(lowSize, opcode, sources...)
}

// within runs f with its instructions going to the end of a section that runs once or twice.
func (c *code) within(section *[]*regalloc.Inst, f func()) {
	body, weight := c.body, c.weight
	c.body, c.weight = *section, 0
	f()
	*section, c.body, c.weight = c.body, body, weight
}

// once runs f with its instructions going to the start of the function.
func (c *code) once(f func() vreg) (v vreg) {
	c.within(&c.start, func() { v = f() })
	c.fixed[v] = true
	return v
}

// shared returns what f returned for this key, in this scope or an outer one.
// With fixed set, f runs at the start.
func (c *code) shared(key string, fixed bool, f func() vreg) vreg {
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

func (c *code) pure(opcode string, sources []regalloc.Operand, f func() vreg) vreg {
	key, fixed := opcode, true
	for _, s := range sources {
		key += " " + s.Asm()
		if v := regalloc.RegOf(s); v != 0 && !c.fixed[v] {
			fixed = false
		}
	}
	return c.shared(key, fixed, f)
}

// op returns the result of an instruction on vregs and immediates.
func (c *code) op(opcode string, sources ...regalloc.Operand) vreg {
	return c.pure(opcode, sources, func() vreg { return c.load(opcode, sources...) })
}

// opPart is op for an instruction that writes the first size bytes.
func (c *code) opPart(size int, opcode string, sources ...regalloc.Operand) part {
	return part{c.pure(opcode, sources, func() vreg { return c.loadPart(size, opcode, sources...).vreg }), size}
}

func (c *code) opLow(opcode string, sources ...regalloc.Operand) part {
	return c.opPart(lowSize, opcode, sources...)
}

// opInto is op for an instruction that overwrites one more source, into, with its result.
func (c *code) opInto(into vreg, opcode string, sources ...regalloc.Operand) vreg {
	return c.pure(opcode, append(slices.Clip(sources), into), func() vreg {
		v := c.newVreg()
		c.move(v, into)
		c.set(opcode, append(slices.Clip(sources), v)...).Merges = true
		return v
	})
}

// bin returns x op y, which the assembler writes backwards.
func (c *code) bin(opcode string, x, y vreg) vreg { return c.op(opcode, y, x) }

// binImm is bin for an instruction that also takes an immediate.
func (c *code) binImm(opcode string, imm uint8, x, y vreg) vreg {
	return c.op(opcode, operand.U8(imm), y, x)
}

// scope runs f for code that runs weight times as often as its surroundings,
// and perhaps not at all.
func (c *code) scope(weight float64, f func()) {
	outer := c.weight
	c.weight *= weight
	c.known = append(c.known, map[string]vreg{})
	f()
	c.known = c.known[:len(c.known)-1]
	c.weight = outer
}

// region runs f for code that has one way in and one way on, around which the
// allocator may set values aside.
func (c *code) region(f func()) {
	c.do(regalloc.Enter)
	enter := c.body[len(c.body)-1]
	f()
	c.body = append(c.body, &regalloc.Inst{Opcode: regalloc.Leave, Serves: enter, Weight: enter.Weight})
}

// expand returns what an instruction makes of a constant in memory. Code that
// seldom runs reads its own, so that a call need not start by loading them.
func (c *code) expand(opcode string, constant operand.Mem) vreg {
	return c.shared(opcode+" "+constant.Asm(), c.weight > coldWeight, func() vreg { return c.load(opcode, constant) })
}

func offset(m operand.Mem, by int64) operand.Mem { return m.Offset(int(by)) }
