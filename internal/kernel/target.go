// Package kernel says what a back end is, and holds what back ends share: how
// their functions are called, and how those are written as Go assembly.
//
// The packages below it are the stages on the way: lower makes a program of a
// system's body, vectorize makes that a kernel in the language of ir, and a
// back end such as amd64 selects instructions, for regalloc to give registers.
package kernel

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A Target is an instruction set that kernels are compiled to.
type Target struct {
	Name   string // in reports, and in the names of functions
	GOARCH string
	// Features, one or more, must all hold at run time. Each names a bool that ecsimpl
	// has from golang.org/x/sys/cpu, such as "X86.HasAVX2", so GODEBUG can turn it off.
	Features []string
	// Lanes is how many rows a function takes at a time.
	Lanes int
	// Suits, if set, reports whether the target beats the next one for a kernel, and so should compile it.
	Suits func(*ir.Kernel) bool
	// MinRows returns the fewest rows that a kernel's function is called for, which is at least 2.
	MinRows func(*ir.Kernel) int
	// Completes reports whether a kernel's function always does all its rows.
	Completes func(*ir.Kernel) bool
	// Compile returns the function's assembly.
	Compile func(Function) string
}

// Suited returns those of the targets that should compile k.
func Suited(targets []*Target, k *ir.Kernel) []*Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t *Target) bool { return t.Suits != nil && !t.Suits(k) })
}

// maxRestored bounds the bytes of a row that an overlapping group puts back.
const maxRestored = 64

// Overlap reports whether a run should end with a group that overlaps the one
// before, so that no rows are left over. The rows in both are then computed
// twice, and in between must get back what they had in the columns to restore:
// those with a field that is both loaded and stored.
func Overlap(k *ir.Kernel) (restore []*ir.Root, ok bool) {
	values := ir.All[*ir.Value](k.Body)
	var size int64
	for _, s := range ir.All[*ir.Store](k.Body) {
		if slices.ContainsFunc(values, func(v *ir.Value) bool { return slices.Contains(s.Fields, v.Place) }) {
			restore, size = append(restore, s.Column), size+s.Column.Size
		}
	}
	return restore, size <= maxRestored && !slices.ContainsFunc(restore, func(r *ir.Root) bool { return !r.Plain })
}
