package amd64

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A vreg is a vector register before allocation. As an operand it means all 256 bits.
type vreg = regalloc.Reg

// A low is the low 128 bits of a vreg.
type low vreg

func (v low) Asm() string   { return "low " + vreg(v).Asm() }
func (v low) Virtual() vreg { return vreg(v) }

// Registers with a fixed use. The general ones are free between operations.
var (
	ax, cx, dx = reg.RAX, reg.RCX, reg.RDX
	frame      = reg.RBX // the locals, aligned to 32 bytes
	rowsLeft   = reg.RSI
)

var vectors = [...]reg.VecPhysical{
	reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
	reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
}

// allocate returns the finished instructions, and the size of their frame.
func (c *code) allocate() (insts []*regalloc.Inst, frameSize int) {
	insts = regalloc.Machine{
		Registers: len(vectors) - 2,
		Register: func(n int, like regalloc.Operand) regalloc.Operand {
			if _, ok := like.(low); ok {
				return vectors[n].AsX()
			}
			return vectors[n]
		},
		NewSlot:      func() regalloc.Operand { return c.local(32) },
		MemorySource: memorySource,
		Copy: func(dst, src regalloc.Operand) *regalloc.Inst {
			return &regalloc.Inst{Opcode: "VMOVAPS", Operands: []regalloc.Operand{src, dst}}
		},
	}.Allocate(slices.Concat(c.start, c.body, c.cold), len(c.defs))
	if c.locals == 0 {
		return insts, 0
	}
	c.body = nil
	c.do("LEAQ", operand.NewStackAddr(31), frame)
	c.do("ANDQ", operand.I32(-32), frame)
	return append(c.body, insts...), c.locals + 32
}

func memorySource(i *regalloc.Inst) int {
	if !i.Defines {
		return -1
	}
	_, immediate := i.Operands[0].(operand.U8)
	switch i.Opcode {
	case "VPSLLD", "VPSRLD", "VPSRAD", "VPSLLQ", "VPSRLQ", "VEXTRACTF128", "VCVTPD2PSY", "VCVTTPD2DQY":
		return -1
	case "VBLENDVPS", "VBLENDVPD":
		return 1
	}
	if immediate {
		return 1
	}
	return 0
}
