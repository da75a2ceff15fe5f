package amd64

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A vreg is a vector or mask register before allocation. As an operand it means all of it.
type vreg = regalloc.Reg

// A scattered operand is memory at a vector of offsets from one address.
type scattered struct {
	vreg
	from operand.Mem
}

// Registers with a fixed use. The general ones are free between operations.
var (
	ax, cx, dx = reg.RAX, reg.RCX, reg.RDX
	frame      = reg.RBX // the locals, aligned for vectors
	rowsLeft   = reg.RSI
	spareMask  = reg.K7 // the first that carries slots, so also free between instructions
)

// masks ends with those that carry slots. K0 cannot select lanes, but only
// the operations on two masks need a second.
var masks = [...]reg.OpmaskPhysical{reg.K1, reg.K2, reg.K3, reg.K4, reg.K5, reg.K6, spareMask, reg.K0}

// carriers is how many registers of each class are not handed out.
const carriers = 2

func vector(n, size int) reg.Physical {
	return reg.Vector.Lookup(reg.Index(n), map[int]reg.Spec{16: reg.S128, 32: reg.S256, 64: reg.S512}[size])
}

func copier(opcode string) func(dst, src regalloc.Operand) *regalloc.Inst {
	return func(dst, src regalloc.Operand) *regalloc.Inst {
		return &regalloc.Inst{Opcode: opcode, Operands: []regalloc.Operand{src, dst}}
	}
}

// local reserves memory in the frame, aligned to its size up to that of a vector.
func (c *compiler) local(size int) operand.Mem {
	align := min(size, c.vectorSize())
	at := (c.locals + align - 1) / align * align
	c.locals = at + size
	return operand.Mem{Base: frame, Disp: at}
}

func offset(m operand.Mem, by int64) operand.Mem { return m.Offset(int(by)) }

// allocate returns the finished instructions, and the size of their frame.
func (c *compiler) allocate() (insts []*regalloc.Inst, frameSize int) {
	size := c.vectorSize()
	insts = regalloc.Allocate(c.Insts(), regalloc.Class{
		Has:       func(v vreg) bool { return !c.Masks[v] },
		Registers: c.registers - carriers,
		Register: func(n int, like regalloc.Operand) regalloc.Operand {
			switch like := like.(type) {
			case part:
				return vector(n, like.size)
			case scattered:
				return like.from.Idx(vector(n, size), 1)
			}
			return vector(n, size)
		},
		NewSlot:      func() regalloc.Operand { return c.local(size) },
		MemorySource: memorySource,
		Copy:         copier("VMOVAPS"),
	}, regalloc.Class{
		Has:          func(v vreg) bool { return c.Masks[v] },
		Registers:    len(masks) - carriers,
		Register:     func(n int, _ regalloc.Operand) regalloc.Operand { return masks[n] },
		NewSlot:      func() regalloc.Operand { return c.local(8) },
		MemorySource: func(*regalloc.Inst) int { return -1 },
		Copy:         copier("KMOVQ"),
	})
	if c.locals == 0 {
		return insts, 0
	}
	var align []*regalloc.Inst
	c.Within(&align, func() {
		c.Do("LEAQ", operand.NewStackAddr(size-1), frame)
		c.Do("ANDQ", operand.I32(-size), frame)
	})
	return append(align, insts...), (c.locals+7)&^7 + size
}

func memorySource(i *regalloc.Inst) int {
	if !i.Defines || strings.Contains(i.Opcode, "GATHER") || strings.HasPrefix(i.Opcode, "VEXTRACT") {
		return -1
	}
	switch i.Opcode {
	case "VPSLLD", "VPSRLD", "VPSRAD", "VPSLLQ", "VPSRLQ", "VPSRAQ", "VCVTPD2PSY", "VCVTTPD2DQY", "VPMOVD2M", "VPMOVDW":
		return -1
	case "VBLENDVPS", "VBLENDVPD":
		return 1
	}
	if _, immediate := i.Operands[0].(operand.U8); immediate {
		return 1
	}
	return 0
}
