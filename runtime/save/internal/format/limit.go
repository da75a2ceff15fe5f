package format

import "fmt"

// An excess is the error for a file that is whole, but beyond a limit.
type excess struct{ error }

func (excess) Is(target error) bool { return target == ErrCorrupt }

// Excess returns an error that is [ErrCorrupt], but does not call the file damaged.
func Excess(format string, args ...any) error { return excess{fmt.Errorf(format, args...)} }

// The values of a file may take this much memory, and so much for each of its bytes.
const (
	baseMemory    = 256 << 20
	memoryPerByte = 64
)

// An Allowance is the memory that the values of a file may take.
type Allowance struct{ left, fileSize uint64 }

// NewAllowance returns that of a file of the given size.
func NewAllowance(fileSize int) Allowance {
	return Allowance{baseMemory + memoryPerByte*uint64(fileSize), uint64(fileSize)}
}

// Spend takes the memory of n values of the given size, if so much is left.
func (a *Allowance) Spend(n int, size uintptr) error {
	if size > 0 && uint64(n) > a.left/uint64(size) {
		return Excess("the values would take more than the limit of %d MiB of memory for a file of %d bytes",
			(baseMemory+memoryPerByte*a.fileSize)>>20, a.fileSize)
	}
	a.left -= uint64(n) * uint64(size)
	return nil
}
