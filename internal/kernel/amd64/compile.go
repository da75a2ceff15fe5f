package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// Guesses at how often code runs, for choosing what stays in registers.
const (
	loopWeight   = 16
	branchWeight = 0.5
	coldWeight   = 0.1
)

// lanes is a value in registers: one, or two for a 64-bit type.
type lanes []vreg

// A compiler selects the instructions for one kernel.
type compiler struct {
	code
	pointers map[*ir.Root]regalloc.Operand // a register, or memory that holds the address
	inputs   map[*ir.Value]operand.Mem
	values   map[*ir.Value]lanes
	splats   map[vreg]uint64 // the constants that are alike in each 64 bits
	stores   map[*ir.Root]int
	loops    map[*ir.Value]*loop // by counter
	running  *ir.Value           // a mask that is known to have a lane set
	depth    int                 // of loops
	free     []reg.GPPhysical
	scratch  []operand.Mem
	exit     regalloc.Label
}

func compile(f kernel.Function) *compiler {
	k := f.Kernel
	c := &compiler{
		code:     newCode(),
		pointers: map[*ir.Root]regalloc.Operand{},
		inputs:   map[*ir.Value]operand.Mem{},
		values:   map[*ir.Value]lanes{},
		splats:   map[vreg]uint64{},
		stores:   map[*ir.Root]int{},
		loops:    map[*ir.Value]*loop{},
		free:     []reg.GPPhysical{reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13},
		exit:     "done",
	}
	for _, a := range f.Arguments {
		if a.Root != nil {
			c.pointers[a.Root] = argument(a)
		} else {
			c.inputs[a.Input] = argument(a)
		}
	}
	c.do("MOVQ", argument(f.Rows), rowsLeft)
	spare := 0
	if ir.Has[*ir.Loop](k.Body) {
		spare = loopRegisters
	}
	for _, column := range k.Columns {
		at := c.general(len(c.free) > spare)
		c.copy64(at, c.pointers[column])
		c.pointers[column] = at
	}
	restore, overlaps := kernel.Overlap(k)
	var last []savedBlock
	if overlaps {
		last = c.saveLastGroup(restore)
	}
	c.start, c.body = c.body, nil

	const next = regalloc.Label("group")
	c.do("PCALIGN", operand.U8(32)) // or a short loop's speed depends on what precedes it
	c.place(next)
	if k.Flat {
		c.flat(k.Body)
	} else {
		c.prefetch(k)
		c.stmts(k.Body)
	}
	for _, column := range k.Columns {
		c.do("ADDQ", operand.I32(laneCount*column.Size), c.pointers[column])
	}
	c.do("SUBQ", operand.I32(laneCount), rowsLeft)
	c.do("CMPQ", rowsLeft, operand.I32(laneCount))
	if overlaps {
		c.do("JGT", next)
		c.stepBack(k.Columns, last)
		c.do("JMP", next)
	} else {
		c.do("JGE", next)
	}

	c.place(c.exit)
	c.do("MOVQ", argument(f.Rows), ax)
	c.do("SUBQ", rowsLeft, ax)
	c.do("MOVQ", ax, argument(f.Done))
	c.do("VZEROUPPER")
	c.do("RET")
	return c
}

func argument(a kernel.Argument) operand.Mem { return operand.NewParamAddr(a.Name, a.Offset) }

// general returns room for 64 bits: a register if one is wanted and free.
func (c *compiler) general(wanted bool) regalloc.Operand {
	if !wanted || len(c.free) == 0 {
		return c.local(8)
	}
	r := c.free[0]
	c.free = c.free[1:]
	return r
}

// copy64 copies between general registers or memory. It may overwrite AX.
func (c *compiler) copy64(dst, src regalloc.Operand) {
	if operand.IsMem(dst) && operand.IsMem(src) {
		c.do("MOVQ", src, ax)
		src = ax
	}
	c.do("MOVQ", src, dst)
}

// through returns the memory that pointer points to. It may use AX for that.
func (c *compiler) through(pointer regalloc.Operand) operand.Mem {
	if r, ok := pointer.(reg.Register); ok {
		return operand.Mem{Base: r}
	}
	c.do("MOVQ", pointer, ax)
	return operand.Mem{Base: ax}
}

func (c *compiler) stmts(body []ir.Stmt) {
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			c.values[s] = c.compute(s)
		case *ir.Branch:
			c.branch(s)
		case *ir.Loop:
			c.loop(s)
		case *ir.Check:
			c.jumpIfAny(true, c.value(s.Fails)[0], c.exit)
		case *ir.Store:
			c.store(s)
		}
	}
}

func (c *compiler) compute(v *ir.Value) lanes {
	switch v.Op {
	case ir.Load:
		return c.loadField(v.Place)
	case ir.Fetch:
		return c.fetch(v)
	}
	args := make([]lanes, len(v.Args))
	for i, a := range v.Args {
		args[i] = c.value(a)
	}
	return c.apply(operation{v, !v.Varying}, args)
}

// value returns the registers of a value that is in scope.
func (c *compiler) value(v *ir.Value) lanes {
	switch {
	case c.values[v] != nil:
	case v.Op == ir.Const:
		c.values[v] = repeated(v.Type, c.constant(v.Type, v.Bits))
	default:
		c.values[v] = repeated(v.Type, c.once(func() vreg { return c.broadcast(v.Type, c.inputs[v]) }))
	}
	return c.values[v]
}

func isWide(t ir.Type) bool { return t.Size() == 8 }

// repeated returns the value that has r, which is alike in all lanes, as each register.
func repeated(t ir.Type, r vreg) lanes {
	if isWide(t) {
		return lanes{r, r}
	}
	return lanes{r}
}

// constant returns a register with these bits of type t in each lane.
func (c *compiler) constant(t ir.Type, bits uint64) vreg {
	if t == ir.Bool {
		bits = -bits
	}
	if !isWide(t) {
		bits = bits<<32 | bits&(1<<32-1)
	}
	r := c.expand("VPBROADCASTQ", bits)
	c.splats[r] = bits
	return r
}

func (c *compiler) float(t ir.Type, x float64) vreg { return c.constant(t, t.FloatBits(x)) }
func (c *compiler) zero() vreg                      { return c.constant(ir.Bool, 0) }
func (c *compiler) ones() vreg                      { return c.constant(ir.Bool, 1) }

// signBit returns the top bit of each lane of type t.
func (c *compiler) signBit(t ir.Type) vreg { return c.constant(t, 1<<(8*t.Size()-1)) }

// broadcast returns a register with the t at m in each lane. It may overwrite CX.
func (c *compiler) broadcast(t ir.Type, m operand.Mem) vreg {
	switch t.Size() {
	case 8:
		return c.load("VBROADCASTSD", m)
	case 4:
		return c.load("VBROADCASTSS", m)
	}
	c.readScalar(t, m)
	return c.load("VPBROADCASTD", c.loadLow("VMOVD", reg.ECX))
}

// readScalar puts the t at m into CX, as a lane would hold it.
func (c *compiler) readScalar(t ir.Type, m operand.Mem) {
	switch {
	case t.Size() == 8:
		c.do("MOVQ", m, cx)
	case t.Size() == 4:
		c.do("MOVL", m, reg.ECX)
	case t == ir.Int8:
		c.do("MOVBLSX", m, reg.ECX)
	case t == ir.Int16:
		c.do("MOVWLSX", m, reg.ECX)
	case t == ir.Uint16:
		c.do("MOVWLZX", m, reg.ECX)
	default:
		c.do("MOVBLZX", m, reg.ECX)
	}
	if t == ir.Bool {
		c.do("NEGL", reg.ECX)
	}
}
