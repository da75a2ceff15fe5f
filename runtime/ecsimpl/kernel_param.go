package ecsimpl

import (
	"bytes"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// Parts returns the two numbers of an entity, in place.
func Parts[E entity.Defined](e *E) *entity.Parts { return entity.PartsOf(e) }

// EntityOf undoes [Parts].
func EntityOf(index, generation uint32) entity.Entity { return entity.Of(index, generation) }

// EntityBits returns e's index, and above it its generation.
func EntityBits(e entity.Entity) uint64 { return entity.Bits(e) }

// EntitySeed returns the seed of e's random numbers, given [Call.RandKey].
func EntitySeed(key uint64, e entity.Entity) uint64 { return world.EntitySeed(key, e) }

// Found is the two results of a Get.
type Found[T any] struct {
	Value T
	OK    bool
}

// Keep returns the results of a Get as one value.
func Keep[T any](value T, ok bool) Found[T] { return Found[T]{value, ok} }

// Count returns how many values p points to, which is 0 or 1.
func Count[T any](p *T) int {
	if p == nil {
		return 0
	}
	return 1
}

// OrZero returns p, or a pointer to a zero value if p is nil.
func OrZero[T any](p *T) *T {
	if p == nil {
		return new(T)
	}
	return p
}

// IfPresent returns p, or nil if it only stands in for an optional component.
func IfPresent[T any](p *T, present bool) *T {
	if !present {
		return nil
	}
	return p
}

// Zeros returns n rows to stand in for an absent column. It keeps them for the next
// call, as a kernel stores in such rows only what they hold already.
func Zeros[T any](kept *[]T, n int, a *arena.Arena) []T {
	if len(*kept) < n {
		*kept = arena.Alloc[T](a, max(n, 2*len(*kept)))
	}
	return (*kept)[:n]
}

// Append is append, which the user's package may have declared otherwise.
func Append[S ~[]E, E any](s S, more ...E) S { return append(s, more...) }

// Batch returns at most so many rows of a column, from the first.
func Batch[T any](column []T, first, rows int) []T {
	column = column[first:]
	return column[:min(rows, len(column))]
}

// NextSet returns the index of the first 1 from flags[from] on, or len(flags). The others are 0.
func NextSet(flags []uint32, from int) int {
	if from < len(flags) && flags[from] == 0 {
		return searchFlags(flags, from)
	}
	return from
}

func searchFlags(flags []uint32, from int) int {
	const size = int(unsafe.Sizeof(flags[0]))
	// These are the bytes of flags[from:], which hold no pointers.
	at := bytes.IndexByte(unsafe.Slice((*byte)(unsafe.Pointer(&flags[from])), size*(len(flags)-from)), 1)
	if at < 0 {
		return len(flags)
	}
	return from + at/size
}
