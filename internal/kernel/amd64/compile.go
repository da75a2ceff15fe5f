package amd64

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// A compiler selects the instructions for one kernel.
type compiler struct {
	*emit.Compiler
	traits
	isa          isa
	data         table
	pointers     map[*ir.Root]regalloc.Operand // a register, or memory that holds the address
	inputs       map[*ir.Value]operand.Mem
	orders       map[*ir.Value]order
	mixes        map[vreg][2]vreg    // what each result of mix is made of
	inequalities map[vreg]inequality // by mask
	products     map[[2]vreg]product
	free         []reg.GPPhysical
	scratch      []operand.Mem
	locals       int // bytes
}

// newCompiler returns a compiler that only lacks its isa.
func newCompiler(f kernel.Function, t traits) *compiler {
	c := &compiler{
		traits:       t,
		data:         table{name: f.Name, at: map[datum]int{}},
		mixes:        map[vreg][2]vreg{},
		inequalities: map[vreg]inequality{},
		products:     map[[2]vreg]product{},
		pointers:     map[*ir.Root]regalloc.Operand{},
		inputs:       map[*ir.Value]operand.Mem{},
		orders:       t.chooseOrders(f.Kernel),
		free:         []reg.GPPhysical{reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13},
	}
	for _, a := range f.Arguments {
		if a.Root != nil {
			c.pointers[a.Root] = argument(a)
		} else {
			c.inputs[a.Input] = argument(a)
		}
	}
	return c
}

// compile returns the assembly of f.
func (c *compiler) compile(f kernel.Function) string {
	c.Compiler = emit.NewCompiler(emit.Machine{
		Splat: c.splat, Input: c.input, ToMask: c.isa.toMask,
		Load: c.field, Fetch: c.fetch, Apply: c.apply, Store: c.isa.store, Loop: c.loop, JumpIfAny: c.jumpIfAny,
		Block: c.isa.block, StoreBlock: c.isa.storeBlock, Pattern: c.pattern,
	})
	k := f.Kernel
	c.AtStart(func() {
		c.Do("MOVQ", argument(f.Rows), rowsLeft)
		spare := 0
		if ir.Has[*ir.Loop](k.Body) {
			spare = loopRegisters
		}
		for _, column := range k.Columns {
			at := c.general(len(c.free) > spare)
			c.copy64(at, c.pointers[column])
			c.pointers[column] = at
		}
	})

	c.isa.eachGroup(k, func() {
		if !k.Flat {
			c.prefetch(k)
		}
		c.Group(k)
	})

	c.Place(emit.Exit)
	c.Do("MOVQ", argument(f.Rows), ax)
	c.Do("SUBQ", rowsLeft, ax)
	c.Do("MOVQ", ax, argument(f.Done))
	c.Do("VZEROUPPER")
	c.Do("RET")
	insts, frameSize := c.allocate()
	return c.data.text(insts) + f.Text(insts, frameSize)
}

// placeGroup places the label at which the code for a group starts.
func (c *compiler) placeGroup() regalloc.Label {
	c.Do("PCALIGN", operand.U8(32)) // or a short loop's speed depends on what precedes it
	c.Place("group")
	return "group"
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
		c.Do("MOVQ", src, ax)
		src = ax
	}
	c.Do("MOVQ", src, dst)
}

// through returns the memory that pointer points to. It may use AX for that.
func (c *compiler) through(pointer regalloc.Operand) operand.Mem {
	if r, ok := pointer.(reg.Register); ok {
		return operand.Mem{Base: r}
	}
	c.Do("MOVQ", pointer, ax)
	return operand.Mem{Base: ax}
}

// field does a Load.
func (c *compiler) field(v *ir.Value) emit.Lanes {
	if !v.Varying {
		return c.Repeated(v.Type, c.broadcast(v.Type, c.row(v.Place.Root, 0, v.Place.Offset())))
	}
	return c.isa.loadField(v.Place, c.orders[v])
}

func (c *compiler) input(v *ir.Value) vreg { return c.broadcast(v.Type, c.inputs[v]) }

func (c *compiler) splat(bits uint64) vreg {
	if word := bits >> 32; word == bits&(1<<32-1) {
		return c.Expand("VBROADCASTSS", c.data.number(4, word))
	}
	return c.Expand("VBROADCASTSD", c.data.number(8, bits))
}

// indices returns a vector with one of these in each 32-bit lane.
func (c *compiler) indices(each []byte) vreg { return c.Expand("VPMOVZXBD", c.data.bytes(each)) }

func (c *compiler) ones() vreg { return c.Constant(ir.Bool, 1) }

// broadcast returns a register with the t at m in each lane. It may overwrite CX.
func (c *compiler) broadcast(t ir.Type, m operand.Mem) vreg {
	switch t.Size() {
	case 8:
		return c.Load("VBROADCASTSD", m)
	case 4:
		return c.Load("VBROADCASTSS", m)
	}
	c.readScalar(t, m)
	return c.Load("VPBROADCASTD", c.loadLow("VMOVD", reg.ECX))
}

// readScalar puts the t at m into CX, as a lane would hold it.
func (c *compiler) readScalar(t ir.Type, m operand.Mem) {
	switch {
	case t.Size() == 8:
		c.Do("MOVQ", m, cx)
	case t.Size() == 4:
		c.Do("MOVL", m, reg.ECX)
	case t == ir.Int8:
		c.Do("MOVBLSX", m, reg.ECX)
	case t == ir.Int16:
		c.Do("MOVWLSX", m, reg.ECX)
	case t == ir.Uint16:
		c.Do("MOVWLZX", m, reg.ECX)
	default:
		c.Do("MOVBLZX", m, reg.ECX)
	}
	if t == ir.Bool {
		c.Do("NEGL", reg.ECX)
	}
}
