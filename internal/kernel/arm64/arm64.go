// Package arm64 compiles kernels to Go assembly for NEON, which every arm64 processor has.
//
// A function takes four rows at a time, in their own order, and leaves the last one to three
// of a run to the twin. A mask is a vector whose lanes are all ones or all zeros.
package arm64

import (
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/regalloc"
)

// NEON is the target that takes four rows at a time.
var NEON = &kernel.Target{
	Name: "NEON", GOARCH: "arm64", Features: []string{"ARM64.HasASIMD"},
	Lanes:     laneCount,
	MinRows:   func(*ir.Kernel) int { return laneCount },
	Completes: func(*ir.Kernel) bool { return false },
	Compile:   compile,
}

const (
	laneCount  = 4
	vectorSize = 16
)

// A compiler selects the instructions for one kernel.
type compiler struct {
	*emit.Compiler
	pointers  map[*ir.Root]regalloc.Operand // a register, or memory that holds the address
	inputs    map[*ir.Value]argument
	wideMasks map[vreg]emit.Lanes // the masks that were made with 64 bits a lane
	lists     map[vreg]emit.Lanes // what a load of several registers gave, by the first
	free      []general
	locals    int64 // bytes
}

func compile(f kernel.Function) string {
	c := &compiler{
		pointers: map[*ir.Root]regalloc.Operand{}, inputs: map[*ir.Value]argument{},
		wideMasks: map[vreg]emit.Lanes{}, lists: map[vreg]emit.Lanes{}, free: allocatable,
	}
	c.Compiler = emit.NewCompiler(emit.Machine{
		Splat: c.splat, Input: c.input, ToMask: func(x vreg) vreg { return x },
		Load: c.load, Fetch: c.fetch, Apply: c.apply, Store: c.store, Loop: c.loop, JumpIfAny: c.jumpIfAny,
		Block: c.block, StoreBlock: c.storeBlock, Pattern: c.pattern,
	})
	c.AtStart(func() { c.takeArguments(f) })

	const group regalloc.Label = "group"
	c.Place(group)
	c.Group(f.Kernel)
	for _, column := range f.Columns {
		c.increase(c.pointers[column], laneCount*column.Size)
	}
	c.Do("SUBS", immediate(laneCount), rowsAfter)
	c.Do("BGE", group)

	c.Place(emit.Exit)
	c.Do("MOVD", argument(f.Rows), r0)
	c.Do("SUB", rowsAfter, r0)
	c.Do("SUB", immediate(laneCount), r0)
	c.Do("MOVD", r0, argument(f.Done))
	c.Do("RET")
	return f.Text(c.allocate())
}

// takeArguments sets rowsAfter, and puts the addresses where they can be advanced or quickly reached.
func (c *compiler) takeArguments(f kernel.Function) {
	c.Do("MOVD", argument(f.Rows), rowsAfter)
	c.Do("SUB", immediate(laneCount), rowsAfter)
	spare := 0
	if ir.Has[*ir.Loop](f.Body) {
		spare = loopRegisters
	}
	for _, a := range f.Arguments {
		if a.Root == nil {
			c.inputs[a.Input] = argument(a)
			continue
		}
		c.pointers[a.Root] = c.room(len(c.free) > spare)
		c.copy64(c.pointers[a.Root], argument(a))
	}
}

func (c *compiler) splat(bits uint64) vreg {
	if b := bits & 0xff; bits == b*0x0101010101010101 {
		return c.Expand("VMOVI.B16", immediate(b))
	}
	return c.Expand("VMOVQ.", twice(bits))
}

func (c *compiler) input(v *ir.Value) vreg {
	if v.Type.Size() < 4 {
		return c.broadcastSmall(v.Type, c.inputs[v])
	}
	x := c.Load(scalarMoves[v.Type.Size()], c.inputs[v])
	return c.Load(shaped("VDUP", v.Type), element{x, v.Type.Size(), 0})
}

// pattern is [emit.Machine.Pattern].
func (c *compiler) pattern(fields []*ir.Value, _ ir.Type, index int) emit.Lanes {
	inLane := func(lane int) vreg { return c.Value(fields[(index*laneCount+lane)%len(fields)])[0] }
	zip := func(opcode string, x, y vreg) vreg {
		if x == y {
			return x // a constant stays known
		}
		return c.Bin(opcode, x, y)
	}
	if emit.IsWide(fields[0].Type) {
		return emit.Lanes{zip("VZIP1.D2", inLane(0), inLane(1)), zip("VZIP1.D2", inLane(2), inLane(3))}
	}
	return emit.Lanes{zip("VZIP1.D2", zip("VZIP1.S4", inLane(0), inLane(1)), zip("VZIP1.S4", inLane(2), inLane(3)))}
}
