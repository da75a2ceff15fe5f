package amd64

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A part is the first bytes of a vector.
type part struct {
	vreg
	size int
}

func (p part) Asm() string { return fmt.Sprint(p.vreg.Asm(), "/", p.size) }

const lowSize = 16

func low(v vreg) part { return part{v, lowSize} }

// loadPart is Load for an instruction that writes the first size bytes.
func (c *compiler) loadPart(size int, opcode string, sources ...regalloc.Operand) part {
	p := part{c.NewReg(), size}
	c.Defs[p.vreg] = c.Set(opcode, append(slices.Clip(sources), p)...)
	return p
}

func (c *compiler) loadLow(opcode string, sources ...regalloc.Operand) part {
	return c.loadPart(lowSize, opcode, sources...)
}

// opPart is Op for an instruction that writes the first size bytes.
func (c *compiler) opPart(size int, opcode string, sources ...regalloc.Operand) part {
	return part{c.Pure(opcode, sources, func() vreg { return c.loadPart(size, opcode, sources...).vreg }), size}
}

func (c *compiler) opLow(opcode string, sources ...regalloc.Operand) part {
	return c.opPart(lowSize, opcode, sources...)
}

// binImm is Bin for an instruction that also takes an immediate.
func (c *compiler) binImm(opcode string, imm uint8, x, y vreg) vreg {
	return c.Op(opcode, operand.U8(imm), y, x)
}
