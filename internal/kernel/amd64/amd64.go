// Package amd64 compiles kernels to Go assembly for AVX2.
//
// A function takes eight rows at a time, one to a lane. A value of up to 32
// bits is one register; small integers are kept extended, and a bool is all
// ones or all zeros. A 64-bit value is two registers, rows 0 to 3 and 4 to 7.
// The 32-bit lanes hold the rows in the order of rowOf, which is the one that
// AVX2's shuffles, confined to each half of a register, make of those two.
package amd64

import (
	"github.com/ecsgen/ecsgen/internal/kernel"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// AVX2 is the target that this package compiles for.
var AVX2 = &kernel.Target{
	Name: "AVX2", GOARCH: "amd64", Features: []string{"X86.HasAVX2"},
	Lanes:   laneCount,
	MinRows: func(*ir.Kernel) int { return laneCount },
	Completes: func(k *ir.Kernel) bool {
		_, overlaps := kernel.Overlap(k)
		return overlaps && !ir.Has[*ir.Check](k.Body)
	},
	Compile: func(f kernel.Function) string { return f.Text(compile(f).allocate()) },
}

const laneCount = 8

// rowOf maps a lane to its row, and also a row to its lane.
var rowOf = [laneCount]int{0, 1, 4, 5, 2, 3, 6, 7}
