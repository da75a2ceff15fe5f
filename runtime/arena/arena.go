// Package arena provides scratch memory that is handed out in a line and taken
// back all at once.
//
// A system that takes an *Arena gets its worker's, which is reset after the
// call; ecsgen's analyzer rejects a system that keeps the memory.
package arena

import (
	"fmt"
	"reflect"

	"github.com/ecsgen/ecsgen/runtime/internal/scratch"
)

// An Arena owns the memory that [Alloc] hands out. The zero value is ready to
// use. It is for one goroutine at a time, and must not be copied after use.
type Arena struct {
	_      noCopy
	expiry expiry
	// Each element type has blocks of its own, allocated as that type, so the
	// collector sees every pointer in them.
	heaps map[reflect.Type]resetter
	used  []resetter // the heaps that have handed out memory since the last Reset
}

type resetter interface {
	reset()
	trim()
}

func init() {
	scratch.Trim = func(a any) {
		for _, h := range a.(*Arena).heaps {
			h.trim()
		}
	}
}

// noCopy makes go vet report copies.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Alloc returns n zeroed elements, which are valid until a is next reset. The
// capacity is n too, so appending past it moves the slice to the Go heap and
// never overwrites a neighbour. The arena grows as needed, and allocates nothing
// once it has seen its heaviest use. Alloc panics if n is negative.
func Alloc[T any](a *Arena, n int) []T {
	if n < 0 {
		panic(fmt.Sprintf("arena: Alloc of %d elements; the count must not be negative", n))
	}
	a.expiry.check()
	h := heapOf[T](a)
	if n > len(h.block)-h.next {
		h.grow(n)
	}
	start := h.next
	h.next += n
	return h.block[start:h.next:h.next]
}

// Reset takes back all that was allocated, to hand it out again. It clears that
// memory, so nothing it pointed to is kept alive, and takes time in proportion.
func (a *Arena) Reset() {
	if len(a.used) > 0 {
		a.reset()
	}
}

func (a *Arena) reset() {
	for _, h := range a.used {
		h.reset()
	}
	a.used = a.used[:0]
}

// maxScan is how many of the heaps in use are tried before the map is.
const maxScan = 4

// heapOf returns a's heap for T, having listed it as used.
func heapOf[T any](a *Arena) *heap[T] {
	for _, used := range a.used[:min(len(a.used), maxScan)] {
		if h, ok := used.(*heap[T]); ok {
			return h
		}
	}
	// A system that runs for each entity asks for the same types in the same
	// order every time, so the entry left over from the last call is likely it.
	var h *heap[T]
	if n := len(a.used); n < cap(a.used) {
		h, _ = a.used[:n+1][n].(*heap[T])
	}
	if h == nil {
		h = findHeap[T](a)
	}
	if !h.listed {
		h.listed = true
		a.used = append(a.used, h)
	}
	return h
}

func findHeap[T any](a *Arena) *heap[T] {
	t := reflect.TypeFor[T]()
	if h, ok := a.heaps[t]; ok {
		return h.(*heap[T])
	}
	if a.heaps == nil {
		a.heaps = make(map[reflect.Type]resetter)
		a.used = make([]resetter, 0, 16) // fills its cache lines, so shares none
	}
	h := &heap[T]{minLen: minBlockBytes / max(int(t.Size()), 1)}
	a.heaps[t] = h
	return h
}

const minBlockBytes = 4096

// A heap is an arena's memory of one type. block[next:] is always zero.
type heap[T any] struct {
	_           [64]byte // the arenas of two workers write to no common cache line
	block       []T
	next        int
	inOldBlocks int // elements handed out, since the last reset, from blocks now dropped
	peak        int // the most elements between two resets, since the last trim
	minLen      int
	listed      bool
	_           [64]byte
}

// grow replaces the block with one that has room for n elements. The old one
// lives on for as long as slices of it do. The new one could hold all that was
// asked for since the last reset, so the same requests will fit in it next time.
func (h *heap[T]) grow(n int) {
	h.inOldBlocks += h.next
	h.block = make([]T, max(h.inOldBlocks+n, 2*len(h.block), h.minLen))
	h.next = 0
}

func (h *heap[T]) reset() {
	clear(h.block[:h.next])
	if h.inOldBlocks+h.next > len(h.block) {
		h.grow(0)
	}
	h.peak = max(h.peak, h.inOldBlocks+h.next)
	h.next, h.inOldBlocks, h.listed = 0, 0, false
}

// idleBlocks is how many blocks of the least size a heap may keep unused.
const idleBlocks = 16

// trim comes after a reset. It shortens the block if most of it has been unused since the last trim.
func (h *heap[T]) trim() {
	if len(h.block) > 4*h.peak+idleBlocks*h.minLen {
		h.block = make([]T, h.peak)
	}
	h.peak = 0
}
