// Package emit is the part of a back end that is alike for all processors. It walks a
// kernel's statements, keeps track of their values, lays out branches and shares equal
// computations, and asks a [Machine] for the instructions.
//
// A function takes a group of rows at a time, one to a lane. A number of up to 32
// bits is one register, and small integers are kept extended. A 64-bit number is
// two registers, for the first and the second half of the rows.
package emit

import (
	"fmt"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// Lanes is a value in registers: one, or two for a 64-bit type.
type Lanes []regalloc.Reg

// IsWide reports whether a value of type t takes two registers.
func IsWide(t ir.Type) bool { return t.Size() == 8 }

// Each applies f to the registers of two values of one size.
func Each(x, y Lanes, f func(x, y regalloc.Reg) regalloc.Reg) Lanes {
	z := make(Lanes, len(x))
	for i := range x {
		z[i] = f(x[i], y[i])
	}
	return z
}

// An Operation is a value to compute. Only its Op and its and its arguments'
// types count: in a flat kernel it stands for several values.
type Operation struct {
	*ir.Value
	Uniform bool // all lanes are known to be equal
}

// A Machine selects the instructions of one processor. A mask is a bool for each
// lane, in whatever register the processor keeps those.
type Machine struct {
	// Splat returns a vector with these bits in each 64.
	Splat func(bits uint64) regalloc.Reg
	// Input returns a vector with one of the kernel's inputs in each lane.
	Input func(*ir.Value) regalloc.Reg
	// ToMask converts a vector whose lanes are all ones or all zeros.
	ToMask func(regalloc.Reg) regalloc.Reg

	// Load, Fetch and Apply compute the values of those Ops, and of all others.
	Load, Fetch func(*ir.Value) Lanes
	Apply       func(o Operation, args []Lanes) Lanes
	Store       func(*ir.Store)
	Loop        func(*ir.Loop, *Loop)
	// JumpIfAny jumps if whether mask has a lane set equals want.
	JumpIfAny func(want bool, mask regalloc.Reg, to regalloc.Label)

	// Block returns the n'th register's worth of the rows in hand, and StoreBlock replaces it.
	Block      func(column *ir.Root, n int) regalloc.Reg
	StoreBlock func(column *ir.Root, n int, x regalloc.Reg)
	// Pattern returns, for the index'th run of numbers in a flat column of elem, the
	// invariant of the field that falls in each lane.
	Pattern func(fields []*ir.Value, elem ir.Type, index int) Lanes
}

// Exit is where a failed check jumps to. The back end places it.
const Exit regalloc.Label = "done"

// A Compiler writes the code for one kernel.
type Compiler struct {
	Code
	// Splats holds the constants that are alike in each 64 bits.
	Splats map[regalloc.Reg]uint64
	// Loops holds those that have been entered, by counter.
	Loops map[*ir.Value]*Loop

	machine Machine
	values  map[*ir.Value]Lanes
	stores  map[*ir.Root]int
	running *ir.Value // a mask that is known to have a lane set
	depth   int       // of loops
}

// NewCompiler returns a compiler that has written nothing.
func NewCompiler(m Machine) *Compiler {
	return &Compiler{
		Code: newCode(), Splats: map[regalloc.Reg]uint64{}, Loops: map[*ir.Value]*Loop{},
		machine: m, values: map[*ir.Value]Lanes{}, stores: map[*ir.Root]int{},
	}
}

// Group writes the code for one group of k's rows.
func (c *Compiler) Group(k *ir.Kernel) {
	if k.Flat {
		c.flat(k.Body)
	} else {
		c.stmts(k.Body)
	}
}

func (c *Compiler) stmts(body []ir.Stmt) {
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			c.values[s] = c.compute(s)
		case *ir.Branch:
			c.branch(s)
		case *ir.Loop:
			c.region(func() { c.loop(s) })
		case *ir.Check:
			c.machine.JumpIfAny(true, c.Value(s.Fails)[0], Exit)
		case *ir.Store:
			c.machine.Store(s)
			c.stores[s.Column]++
		}
	}
}

func (c *Compiler) compute(v *ir.Value) Lanes {
	switch v.Op {
	case ir.Load:
		return c.machine.Load(v)
	case ir.Fetch:
		return c.machine.Fetch(v)
	}
	args := make([]Lanes, len(v.Args))
	for i, a := range v.Args {
		args[i] = c.Value(a)
	}
	return c.machine.Apply(Operation{v, !v.Varying}, args)
}

// Value returns the registers of a value that is in scope.
func (c *Compiler) Value(v *ir.Value) Lanes {
	if v.Op == ir.Const {
		return c.Repeated(v.Type, c.Constant(v.Type, v.Bits))
	}
	if c.values[v] == nil {
		c.values[v] = c.Repeated(v.Type, c.once(func() regalloc.Reg { return c.machine.Input(v) }))
	}
	return c.values[v]
}

// Repeated returns the value of type t that has the vector r as each register.
func (c *Compiler) Repeated(t ir.Type, r regalloc.Reg) Lanes {
	switch {
	case IsWide(t):
		return Lanes{r, r}
	case t == ir.Bool:
		return Lanes{c.machine.ToMask(r)}
	}
	return Lanes{r}
}

// Constant returns a vector with these bits of type t in each lane.
func (c *Compiler) Constant(t ir.Type, bits uint64) regalloc.Reg {
	if t == ir.Bool {
		bits = -bits
	}
	if !IsWide(t) {
		bits = bits<<32 | bits&(1<<32-1)
	}
	r := c.machine.Splat(bits)
	c.Splats[r] = bits
	return r
}

// Float returns a vector with x in each lane of type t.
func (c *Compiler) Float(t ir.Type, x float64) regalloc.Reg { return c.Constant(t, t.FloatBits(x)) }

// Zero returns a vector with no bit set.
func (c *Compiler) Zero() regalloc.Reg { return c.Constant(ir.Bool, 0) }

// SignBit returns the top bit of each lane of type t.
func (c *Compiler) SignBit(t ir.Type) regalloc.Reg { return c.Constant(t, 1<<(8*t.Size()-1)) }

// SplatOf returns the bits of x if it is one constant of type t in every lane.
func (c *Compiler) SplatOf(t ir.Type, x regalloc.Reg) (uint64, bool) {
	bits, ok := c.Splats[x]
	if !IsWide(t) {
		return bits >> 32, ok
	}
	return bits, ok
}

// Read shares what f loads from a column, until the column is next stored.
func (c *Compiler) Read(column *ir.Root, what string, f func() regalloc.Reg) regalloc.Reg {
	return c.Shared(fmt.Sprint("column ", column.Param, c.stores[column], what), false, f)
}
