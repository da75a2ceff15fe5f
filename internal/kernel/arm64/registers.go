package arm64

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A vreg is a vector register before allocation, and a vector is one after it.
type (
	vreg   = regalloc.Reg
	vector int
)

// Asm names v for an instruction that is not told how it is divided.
func (v vector) Asm() string { return fmt.Sprint("F", int(v)) }

// An element is one number of a vreg, which is divided into numbers of this size.
type element struct {
	vreg
	size  int64
	index int
}

func (e element) Asm() string { return e.in(e.vreg.Asm()) }

func (e element) in(register string) string {
	return fmt.Sprintf("%s.%s[%d]", register, [...]string{1: "B", 2: "H", 4: "S", 8: "D"}[e.size], e.index)
}

// laneOf returns the first size bytes of one of x's lanes.
func laneOf(x emit.Lanes, lane int, size int64) element {
	if len(x) == 2 {
		return element{x[lane/2], size, lane % 2 * 8 / int(size)}
	}
	return element{x[0], size, lane * 4 / int(size)}
}

// wholeLane returns all of one of x's lanes.
func wholeLane(x emit.Lanes, lane int) element { return laneOf(x, lane, 4*int64(len(x))) }

// A general is a general register.
type general string

func (r general) Asm() string { return string(r) }

// Registers with a fixed use. The first three are free between operations.
const (
	r0, r1, r2 general = "R0", "R1", "R2"
	rowsAfter  general = "R3" // how many rows follow those in hand
	stack      general = "RSP"
)

// allocatable leaves out R18, which darwin and windows reserve, the assembler's R27,
// the goroutine in R28, the frame pointer in R29 and the return address in R30.
var allocatable = []general{
	"R4", "R5", "R6", "R7", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", "R16", "R17",
	"R19", "R20", "R21", "R22", "R23", "R24", "R25", "R26",
}

type memory struct {
	base   general
	offset int64
}

func (m memory) Asm() string {
	if m.offset == 0 {
		return fmt.Sprintf("(%s)", m.base)
	}
	return fmt.Sprintf("%d(%s)", m.offset, m.base)
}

func (m memory) plus(bytes int64) memory { return memory{m.base, m.offset + bytes} }

type argument kernel.Argument

func (a argument) Asm() string { return fmt.Sprintf("%s+%d(FP)", a.Name, a.Offset) }

type immediate int64

func (i immediate) Asm() string { return fmt.Sprint("$", int64(i)) }

// twice is the 128-bit constant that has these bits in each half.
type twice uint64

func (t twice) Asm() string { return fmt.Sprintf("$0x%016x, $0x%016[1]x", uint64(t)) }

// verbatim is an operand as the assembler spells it.
type verbatim string

func (v verbatim) Asm() string { return string(v) }

// scalarMoves load and store the first so many bytes of a vector.
var scalarMoves = [...]string{4: "FMOVS", 8: "FMOVD", vectorSize: "FMOVQ"}

// shaped completes the name of an instruction on whole vectors of t.
func shaped(stem string, t ir.Type) string {
	if emit.IsWide(t) {
		return stem + ".D2"
	}
	return stem + ".S4"
}

// localsStart is the first offset from the stack pointer that is aligned for a
// vector and beyond the return address, which the frame's size does not count.
const localsStart, returnAddressSize = 16, 8

// local reserves memory in the frame, aligned to its size.
func (c *compiler) local(size int64) memory {
	at := (c.locals + size - 1) / size * size
	c.locals = at + size
	return memory{stack, localsStart + at}
}

// room returns a place for 64 bits: a register if one is wanted and free.
func (c *compiler) room(wanted bool) regalloc.Operand {
	if !wanted || len(c.free) == 0 {
		return c.local(8)
	}
	r := c.free[0]
	c.free = c.free[1:]
	return r
}

// inRegister returns x if that is a register, and otherwise loads it into spare.
func (c *compiler) inRegister(x regalloc.Operand, spare general) general {
	if r, ok := x.(general); ok {
		return r
	}
	c.Do("MOVD", x, spare)
	return spare
}

// copy64 copies between general registers or memory. It may overwrite R0.
func (c *compiler) copy64(dst, src regalloc.Operand) {
	if _, ok := dst.(general); !ok {
		src = c.inRegister(src, r0)
	}
	if dst != src {
		c.Do("MOVD", src, dst)
	}
}

// increase adds to what is in a room, and returns a register that holds the sum. That may be R0.
func (c *compiler) increase(room regalloc.Operand, by int64) general {
	r := c.inRegister(room, r0)
	c.Do("ADD", immediate(by), r)
	c.copy64(room, r)
	return r
}

// through returns the memory that pointer points to. It may use R0 for that.
func (c *compiler) through(pointer regalloc.Operand) memory {
	return memory{base: c.inRegister(pointer, r0)}
}

// exactly returns m for an instruction that takes no offset. It may use R0 for that.
func (c *compiler) exactly(m memory) memory {
	if m.offset == 0 {
		return m
	}
	c.Do("ADD", immediate(m.offset), m.base, r0)
	return memory{base: r0}
}

// Of the vector registers, enough for the longest list carry what is in slots.
const vectorRegisters, longestList = 32, 4

// allocate returns the finished instructions, and the size of their frame.
func (c *compiler) allocate() (insts []*regalloc.Inst, frameSize int) {
	insts = regalloc.Allocate(c.Insts(), regalloc.Class{
		Has:       func(vreg) bool { return true },
		Registers: vectorRegisters - longestList,
		Register: func(n int, like regalloc.Operand) regalloc.Operand {
			if e, ok := like.(element); ok {
				return verbatim(e.in(fmt.Sprint("V", n)))
			}
			return vector(n)
		},
		NewSlot:      func() regalloc.Operand { return c.local(vectorSize) },
		MemorySource: func(*regalloc.Inst) int { return -1 },
		Copy: func(dst, src regalloc.Operand) *regalloc.Inst {
			_, loads := src.(memory)
			_, stores := dst.(memory)
			if loads || stores {
				return &regalloc.Inst{Opcode: "FMOVQ", Operands: []regalloc.Operand{src, dst}}
			}
			return &regalloc.Inst{Opcode: "VMOV.B16", Operands: []regalloc.Operand{src, dst}}
		},
	})
	for n, i := range insts {
		insts[n] = spell(i)
	}
	if c.locals == 0 {
		return insts, 0
	}
	return insts, int(localsStart + c.locals - returnAddressSize)
}
