package amd64

import (
	"go/token"
	"go/types"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel"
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
	signature *gotypes.Signature
	pointers  map[*kernel.Root]operand.Op // a register, or memory that holds the address
	inputs    map[*kernel.Value]operand.Mem
	values    map[*kernel.Value]lanes
	splats    map[vreg]uint64 // the constants that are alike in each 64 bits
	stores    map[*kernel.Root]int
	loops     map[*kernel.Value]*loop // by counter
	running   *kernel.Value           // a mask that is known to have a lane set
	depth     int                     // of loops
	free      []reg.GPPhysical
	scratch   []operand.Mem
	exit      operand.LabelRef
}

func compile(k *kernel.Kernel) *compiler {
	c := &compiler{
		code:     newCode(),
		pointers: map[*kernel.Root]operand.Op{},
		inputs:   map[*kernel.Value]operand.Mem{},
		values:   map[*kernel.Value]lanes{},
		splats:   map[vreg]uint64{},
		stores:   map[*kernel.Root]int{},
		loops:    map[*kernel.Value]*loop{},
		free:     []reg.GPPhysical{reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13},
		exit:     "done",
	}
	rows, done := c.declare(k)
	c.do("MOVQ", rows, rowsLeft)
	spare := 0
	if kernel.Count[*kernel.Loop](k.Body) > 0 {
		spare = loopRegisters
	}
	for _, column := range k.Columns {
		at := c.general(len(c.free) > spare)
		c.copy64(at, c.pointers[column])
		c.pointers[column] = at
	}
	restore, overlaps := k.Overlap()
	var last []savedBlock
	if overlaps {
		last = c.saveLastGroup(restore)
	}
	c.start, c.body = c.body, nil

	const next = operand.LabelRef("group")
	c.place(next)
	if k.Flat {
		c.flat(k.Body)
	} else {
		c.prefetch(k)
		c.stmts(k.Body)
	}
	for _, column := range k.Columns {
		c.do("ADDQ", operand.I32(kernel.Lanes*column.Size), c.pointers[column])
	}
	c.do("SUBQ", operand.I32(kernel.Lanes), rowsLeft)
	c.do("CMPQ", rowsLeft, operand.I32(kernel.Lanes))
	if overlaps {
		c.do("JGT", next)
		c.stepBack(k.Columns, last)
		c.do("JMP", next)
	} else {
		c.do("JGE", next)
	}

	c.place(c.exit)
	c.do("MOVQ", rows, ax)
	c.do("SUBQ", rowsLeft, ax)
	c.do("MOVQ", ax, done)
	c.do("VZEROUPPER")
	c.do("RET")
	return c
}

// A savedBlock is the n'th 32 bytes of a column's last group, as they were at the start.
type savedBlock struct {
	column *kernel.Root
	n      int
	value  vreg
}

// saveLastGroup reads the last eight rows of plain columns.
func (c *compiler) saveLastGroup(columns []*kernel.Root) (saved []savedBlock) {
	c.scope(0, func() {
		for _, column := range columns {
			c.do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
			last := c.row(column, -kernel.Lanes, 0).Idx(cx, 1)
			for n := range int(column.Size / 4) {
				saved = append(saved, savedBlock{column, n, c.load("VMOVUPS", last.Offset(32*n))})
			}
		}
	})
	return saved
}

// stepBack follows a group that leaves at most eight rows. It exits if there are
// none, and otherwise takes the last eight in hand, as they were at the start.
// That costs less than a loop over the rest, whose end would be mispredicted.
func (c *compiler) stepBack(columns []*kernel.Root, saved []savedBlock) {
	c.do("TESTQ", rowsLeft, rowsLeft)
	c.do("JEQ", c.exit)
	c.do("SUBQ", operand.I32(kernel.Lanes), rowsLeft)
	for _, column := range columns {
		c.do("IMUL3Q", operand.I32(column.Size), rowsLeft, cx)
		c.do("ADDQ", cx, c.pointers[column])
	}
	c.scope(0, func() {
		for _, b := range saved {
			c.storeBlock(b.column, b.n, b.value)
		}
	})
	c.do("MOVQ", operand.I32(kernel.Lanes), rowsLeft)
}

// declare lays out the function's arguments, and returns the two that are ints.
func (c *compiler) declare(k *kernel.Kernel) (rows, done operand.Mem) {
	var params []*types.Var
	end := 0
	param := func(name string, t types.Type, size int) operand.Mem {
		params = append(params, types.NewParam(token.NoPos, nil, name, t))
		at := (end + size - 1) / size * size
		end = at + size
		return operand.NewParamAddr(name, at)
	}
	rows = param(kernel.RowsName, types.Typ[types.Int], 8)
	for _, a := range k.Arguments() {
		if a.Root != nil {
			c.pointers[a.Root] = param(a.Name, types.Typ[types.UnsafePointer], 8)
		} else {
			t := a.Input.Type
			c.inputs[a.Input] = param(a.Name, types.Universe.Lookup(t.String()).Type(), int(t.Size()))
		}
	}
	done = param(kernel.DoneName, types.Typ[types.Int], 8)
	last := len(params) - 1
	sig := types.NewSignatureType(nil, nil, nil, types.NewTuple(params[:last]...), types.NewTuple(params[last]), false)
	c.signature = gotypes.NewSignature(nil, sig)
	return rows, done
}

// general returns room for 64 bits: a register if one is wanted and free.
func (c *compiler) general(wanted bool) operand.Op {
	if !wanted || len(c.free) == 0 {
		return c.local(8)
	}
	r := c.free[0]
	c.free = c.free[1:]
	return r
}

// copy64 copies between general registers or memory. It may overwrite AX.
func (c *compiler) copy64(dst, src operand.Op) {
	if operand.IsMem(dst) && operand.IsMem(src) {
		c.do("MOVQ", src, ax)
		src = ax
	}
	c.do("MOVQ", src, dst)
}

// through returns the memory that pointer points to. It may use AX for that.
func (c *compiler) through(pointer operand.Op) operand.Mem {
	if r, ok := pointer.(reg.Register); ok {
		return operand.Mem{Base: r}
	}
	c.do("MOVQ", pointer, ax)
	return operand.Mem{Base: ax}
}

func (c *compiler) stmts(body []kernel.Stmt) {
	for _, s := range body {
		switch s := s.(type) {
		case *kernel.Value:
			c.values[s] = c.compute(s)
		case *kernel.Branch:
			c.branch(s)
		case *kernel.Loop:
			c.loop(s)
		case *kernel.Check:
			c.jumpIfAny(true, c.value(s.Fails)[0], c.exit)
		case *kernel.Store:
			c.store(s)
		}
	}
}

func (c *compiler) compute(v *kernel.Value) lanes {
	switch v.Op {
	case kernel.Load:
		return c.loadField(v.Place)
	case kernel.Fetch:
		return c.fetch(v)
	}
	args := make([]lanes, len(v.Args))
	for i, a := range v.Args {
		args[i] = c.value(a)
	}
	return c.apply(operation{v, !v.Varying}, args)
}

// value returns the registers of a value that is in scope.
func (c *compiler) value(v *kernel.Value) lanes {
	switch {
	case c.values[v] != nil:
	case v.Op == kernel.Const:
		c.values[v] = repeated(v.Type, c.constant(v.Type, v.Bits))
	default:
		c.values[v] = repeated(v.Type, c.once(func() vreg { return c.broadcast(v.Type, c.inputs[v]) }))
	}
	return c.values[v]
}

func isWide(t kernel.Type) bool { return t.Size() == 8 }

// repeated returns the value that has r, which is alike in all lanes, as each register.
func repeated(t kernel.Type, r vreg) lanes {
	if isWide(t) {
		return lanes{r, r}
	}
	return lanes{r}
}

// constant returns a register with these bits of type t in each lane.
func (c *compiler) constant(t kernel.Type, bits uint64) vreg {
	if t == kernel.Bool {
		bits = -bits
	}
	if !isWide(t) {
		bits = bits<<32 | bits&(1<<32-1)
	}
	r := c.expand("VPBROADCASTQ", bits)
	c.splats[r] = bits
	return r
}

func (c *compiler) float(t kernel.Type, x float64) vreg { return c.constant(t, t.FloatBits(x)) }
func (c *compiler) zero() vreg                          { return c.constant(kernel.Bool, 0) }
func (c *compiler) ones() vreg                          { return c.constant(kernel.Bool, 1) }

// signBit returns the top bit of each lane of type t.
func (c *compiler) signBit(t kernel.Type) vreg { return c.constant(t, 1<<(8*t.Size()-1)) }

// broadcast returns a register with the t at m in each lane. It may overwrite CX.
func (c *compiler) broadcast(t kernel.Type, m operand.Mem) vreg {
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
func (c *compiler) readScalar(t kernel.Type, m operand.Mem) {
	switch {
	case t.Size() == 8:
		c.do("MOVQ", m, cx)
	case t.Size() == 4:
		c.do("MOVL", m, reg.ECX)
	case t == kernel.Int8:
		c.do("MOVBLSX", m, reg.ECX)
	case t == kernel.Int16:
		c.do("MOVWLSX", m, reg.ECX)
	case t == kernel.Uint16:
		c.do("MOVWLZX", m, reg.ECX)
	default:
		c.do("MOVBLZX", m, reg.ECX)
	}
	if t == kernel.Bool {
		c.do("NEGL", reg.ECX)
	}
}
