package format

import (
	"fmt"
	"math"
)

// An excess is the error for a file that is whole, but beyond a limit.
type excess struct{ error }

func (excess) Is(target error) bool { return target == ErrCorrupt }

// Excess returns an error that is [ErrCorrupt], but does not call the file damaged.
func Excess(format string, args ...any) error { return excess{fmt.Errorf(format, args...)} }

// The values of a file may take memoryPerByte for each of its bytes, and one of these besides.
const (
	// SceneMemory is for what a person has written, who may leave out any value.
	SceneMemory = 256 << 20
	// SaveMemory is for what a program has written. That leaves out only what is transient, or has
	// been added to its types since, and must load wherever the program could hold the world.
	SaveMemory = min(4<<30, math.MaxInt/2+1)

	memoryPerByte = 64
)

// An Allowance is the memory that the values of a file may take.
type Allowance struct{ left, limit, fileSize uint64 }

// NewAllowance returns that of a file of the given size. base is [SceneMemory] or [SaveMemory].
func NewAllowance(base uint64, fileSize int) Allowance {
	limit := base + memoryPerByte*uint64(fileSize)
	return Allowance{limit, limit, uint64(fileSize)}
}

// Spend takes the memory of n values of the given size, if so much is left.
func (a *Allowance) Spend(n int, size uintptr) error {
	if size > 0 && uint64(n) > a.left/uint64(size) {
		return Excess("the values would take more than the limit of %d MiB of memory for a file of %d bytes", a.limit>>20, a.fileSize)
	}
	a.left -= uint64(n) * uint64(size)
	return nil
}
