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
	rareWeight   = 0.002 // so low that a loop inside is still cold
)

// lanes is a value in registers: one, or two for a 64-bit type.
type lanes []vreg

// A compiler selects the instructions for one kernel.
type compiler struct {
	code
	isa          isa
	pointers     map[*ir.Root]regalloc.Operand // a register, or memory that holds the address
	inputs       map[*ir.Value]operand.Mem
	values       map[*ir.Value]lanes
	orders       map[*ir.Value]order
	splats       map[vreg]uint64     // the constants that are alike in each 64 bits
	mixes        map[vreg][2]vreg    // what each result of mix is made of
	inequalities map[vreg]inequality // by mask
	stores       map[*ir.Root]int
	loops        map[*ir.Value]*loop // by counter
	running      *ir.Value           // a mask that is known to have a lane set
	depth        int                 // of loops
	free         []reg.GPPhysical
	scratch      []operand.Mem
	exit         regalloc.Label
}

// newCompiler returns a compiler that only lacks its isa.
func newCompiler(f kernel.Function, t traits) *compiler {
	c := &compiler{
		code:         newCode(f.Name, t),
		mixes:        map[vreg][2]vreg{},
		inequalities: map[vreg]inequality{},
		pointers:     map[*ir.Root]regalloc.Operand{},
		inputs:       map[*ir.Value]operand.Mem{},
		values:       map[*ir.Value]lanes{},
		orders:       t.chooseOrders(f.Kernel),
		splats:       map[vreg]uint64{},
		stores:       map[*ir.Root]int{},
		loops:        map[*ir.Value]*loop{},
		free:         []reg.GPPhysical{reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13},
		exit:         "done",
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
	k := f.Kernel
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
	c.start, c.body = c.body, nil

	c.isa.eachGroup(k, func() {
		if k.Flat {
			c.flat(k.Body)
		} else {
			c.prefetch(k)
			c.stmts(k.Body)
		}
	})

	c.place(c.exit)
	c.do("MOVQ", argument(f.Rows), ax)
	c.do("SUBQ", rowsLeft, ax)
	c.do("MOVQ", ax, argument(f.Done))
	c.do("VZEROUPPER")
	c.do("RET")
	insts, frameSize := c.allocate()
	return c.data.text(insts) + f.Text(insts, frameSize)
}

// placeGroup places the label at which the code for a group starts.
func (c *compiler) placeGroup() regalloc.Label {
	c.do("PCALIGN", operand.U8(32)) // or a short loop's speed depends on what precedes it
	c.place("group")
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
			c.region(func() { c.loop(s) })
		case *ir.Check:
			c.jumpIfAny(true, c.value(s.Fails)[0], c.exit)
		case *ir.Store:
			c.isa.store(s)
			c.stores[s.Column]++
		}
	}
}

func (c *compiler) compute(v *ir.Value) lanes {
	switch v.Op {
	case ir.Load:
		if !v.Varying {
			return c.repeated(v.Type, c.broadcast(v.Type, c.row(v.Place.Root, 0, v.Place.Offset())))
		}
		return c.isa.loadField(v.Place, c.orders[v])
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
	if v.Op == ir.Const {
		return c.repeated(v.Type, c.constant(v.Type, v.Bits))
	}
	if c.values[v] == nil {
		c.values[v] = c.repeated(v.Type, c.once(func() vreg { return c.broadcast(v.Type, c.inputs[v]) }))
	}
	return c.values[v]
}

func isWide(t ir.Type) bool { return t.Size() == 8 }

// repeated returns the value of type t that has the vector r as each register.
func (c *compiler) repeated(t ir.Type, r vreg) lanes {
	switch {
	case isWide(t):
		return lanes{r, r}
	case t == ir.Bool:
		return lanes{c.isa.toMask(r)}
	}
	return lanes{r}
}

// constant returns a vector with these bits of type t in each lane.
func (c *compiler) constant(t ir.Type, bits uint64) vreg {
	if t == ir.Bool {
		bits = -bits
	}
	if !isWide(t) {
		bits = bits<<32 | bits&(1<<32-1)
	}
	var r vreg
	if word := bits >> 32; word == bits&(1<<32-1) {
		r = c.expand("VBROADCASTSS", c.data.number(4, word))
	} else {
		r = c.expand("VBROADCASTSD", c.data.number(8, bits))
	}
	c.splats[r] = bits
	return r
}

// indices returns a vector with one of these in each 32-bit lane.
func (c *compiler) indices(each []byte) vreg { return c.expand("VPMOVZXBD", c.data.bytes(each)) }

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
