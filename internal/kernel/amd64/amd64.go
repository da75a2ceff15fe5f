// Package amd64 compiles kernels to Go assembly for AVX2 and for AVX-512.
//
// The files named after an instruction set hold what is particular to it; all others serve both.
package amd64

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/ecsgen/ecsgen/internal/kernel/emit"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// traits are the differences between instruction sets that need no code.
type traits struct {
	laneCount int    // of 32 bits, in a register
	registers int    // for vectors
	rounding  string // the stem of the instruction that rounds to a whole number
	// wideIntegers is set if 64-bit integers have a product, a signed shift, a min and a max.
	wideIntegers bool
	// partialGroups is set if the last lanes may have no row.
	partialGroups bool
}

// vectorSize returns the bytes in a register.
func (t traits) vectorSize() int { return 4 * t.laneCount }

// An isa selects the instructions that differ between instruction sets. A mask is
// a bool for each lane, in whatever register the instruction set keeps those.
type isa interface {
	// eachGroup runs group for the rows of a call, and leaves rowsLeft at how many remain.
	eachGroup(k *ir.Kernel, group func())
	// rowOf maps a lane to its row in the usual order, and also a row to its lane.
	rowOf(lane int) int

	// block returns the n'th register's worth of the rows in hand, and storeBlock replaces it.
	block(column *ir.Root, n int) vreg
	storeBlock(column *ir.Root, n int, x vreg)
	loadField(p *ir.Place, o order) emit.Lanes
	store(s *ir.Store)
	// gather does a Fetch whose indices differ between lanes.
	gather(v *ir.Value) emit.Lanes

	convert(to, from ir.Type, x emit.Lanes, uniform bool) emit.Lanes
	// extreme returns Go's min or max of any two floats.
	extreme(op ir.Op, t ir.Type, x, y vreg) vreg
	// blendWords returns y in the 32-bit words that have a bit in which, and x in the others.
	blendWords(which uint16, x, y vreg) vreg

	compare(op ir.Op, t ir.Type, x, y emit.Lanes) vreg
	// logic returns op of the mask x, and of y if it takes two operands.
	logic(op ir.Op, x, y vreg) vreg
	// choose returns x in the lanes of mask, and y in the others.
	choose(mask vreg, t ir.Type, x, y emit.Lanes) emit.Lanes
	// toMask and fromMask convert from and to a vector whose lanes are all ones or all zeros.
	toMask(x vreg) vreg
	fromMask(mask vreg) vreg
	// test sets the zero flag if mask holds for none of the rows in hand. It may overwrite AX.
	test(mask vreg)
	// laneBits sets a bit of r for each lane of mask.
	laneBits(mask vreg, r reg.GPPhysical)
}
