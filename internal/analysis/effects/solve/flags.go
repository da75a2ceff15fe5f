package solve

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A library often has one function both to read and to write, and tells it which by a bool. So where its
// code passes a constant, the callee's frame leaves out the blocks that the constant rules out. The user's
// own code is followed down every branch, as its constants may change with no new check.

// flags has a bit for each parameter of a frame that is a bool of known value.
type flags struct{ known, set uint16 }

// flagsFor returns what the call passes to a target.
func (c *call) flagsFor(to target) (passed flags) {
	direct := c.op.Code == ir.OpCall && to.self == nil && to.receiver == nil
	if !direct || c.op.Call.Flags == nil || c.Foreign == nil || !c.Foreign(c.frame.name.Pkg) || !c.Foreign(to.name.Pkg) {
		return flags{}
	}
	for _, arg := range c.op.Call.Flags {
		value, known := arg.Value, true
		if arg.Param > 0 {
			value, known = c.frame.flags.of(arg.Param)
		}
		if known {
			passed.known |= 1 << arg.Index // a shift drops a seventeenth, which stays unknown
		}
		if known && value {
			passed.set |= 1 << arg.Index
		}
	}
	return passed
}

// of returns the value of a parameter, which counts from 1.
func (f flags) of(param int) (value, known bool) {
	return f.set>>(param-1)&1 != 0, f.known>>(param-1)&1 != 0
}

// next returns the blocks that may follow block b.
func (f *frame) next(b int32) []int32 {
	block := f.fn.Blocks[b]
	if block.Flag == 0 {
		return block.Next
	}
	switch value, known := f.flags.of(block.Flag); {
	case !known:
		return block.Next
	case value:
		return block.Next[:1]
	}
	return block.Next[1:]
}

// findSkipped works out the blocks that only a branch which is not taken leads to.
func (f *frame) findSkipped() {
	if f.flags.known == 0 || len(f.fn.Blocks) == 0 {
		return
	}
	f.skipped = make([]bool, len(f.fn.Blocks))
	for _, block := range f.fn.Blocks { // the entry and the block that recovers follow none
		for _, next := range block.Next {
			f.skipped[next] = true
		}
	}
	var reach func(b int32)
	reach = func(b int32) {
		f.skipped[b] = false
		for _, next := range f.next(b) {
			if f.skipped[next] {
				reach(next)
			}
		}
	}
	reach(0)
}

// isSkipped reports whether the operation at a site is in such a block.
func (at site) isSkipped() bool {
	return at.frame.skipped != nil && at.op.Point != 0 && at.frame.skipped[blockOf(at.frame.fn.Blocks, at.op.Point)]
}

// hasEffect reports whether an operation does more than compute. One that only computes
// is applied even where it is skipped, as it may stand at just the first use of its result.
func hasEffect(o *ir.Op) bool {
	return slices.Contains([]ir.Opcode{ir.OpStore, ir.OpCall, ir.OpCallValue, ir.OpInvoke, ir.OpGo, ir.OpSync, ir.OpNote}, o.Code)
}

func blockOf(blocks []ir.Block, point ir.Point) int {
	b, _ := slices.BinarySearchFunc(blocks, point, func(b ir.Block, p ir.Point) int { return cmp.Compare(b.Last, p) })
	return b
}
