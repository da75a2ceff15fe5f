package store

import "unsafe"

// cacheLine is the distance that keeps two workers' writes from slowing each other.
const cacheLine = 64

// memory does for one Go type what the collector must be told about.
type memory interface {
	alloc(n int) unsafe.Pointer
	copyOne(dst, src unsafe.Pointer)
	copy(dst, src unsafe.Pointer, n int)
	clear(p unsafe.Pointer, n int)
}

// typed is the memory of T. Every pointer it is given points at n values of T.
type typed[T any] struct{}

func (typed[T]) alloc(n int) unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(make([]T, n)))
}

func (typed[T]) copyOne(dst, src unsafe.Pointer) { *(*T)(dst) = *(*T)(src) }

func (typed[T]) copy(dst, src unsafe.Pointer, n int) {
	copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
}

func (typed[T]) clear(p unsafe.Pointer, n int) { clear(unsafe.Slice((*T)(p), n)) }

// Alloc returns n zero values whose cache lines no other values share. Go aligns
// whole lines without pointers by itself; other memory is followed by a spare line.
func (t *Type) Alloc(n int) unsafe.Pointer {
	aligned := !t.pointers && uintptr(n)*t.Size%cacheLine == 0
	if !aligned && t.Size > 0 && t.Size < 16*cacheLine {
		n += int((cacheLine + t.Size - 1) / t.Size)
	}
	return t.memory.alloc(n)
}

// At returns the i'th of the values that start at p.
func (t *Type) At(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add(p, uintptr(i)*t.Size) }

// Copy assigns one value.
func (t *Type) Copy(dst, src unsafe.Pointer) {
	if t.pointers {
		t.memory.copyOne(dst, src)
		return
	}
	copyBytes(dst, src, t.Size)
}

// Zero clears one value.
func (t *Type) Zero(p unsafe.Pointer) { t.memory.clear(p, 1) }

// Release lets the collector have what n values refer to. Values without
// pointers are left as they are: every row is written whole before it is seen.
func (t *Type) Release(p unsafe.Pointer, n int) {
	if t.pointers {
		t.memory.clear(p, n)
	}
}

// fill assigns src to n values, doubling the filled part with each copy.
func (t *Type) fill(dst, src unsafe.Pointer, n int) {
	if t.Size == 0 || n == 0 {
		return
	}
	t.Copy(dst, src)
	for done := 1; done < n; done *= 2 {
		t.memory.copy(t.At(dst, done), dst, min(done, n-done))
	}
}

// copyBytes copies a value that holds no pointers. The usual sizes avoid a call.
func copyBytes(dst, src unsafe.Pointer, size uintptr) {
	switch size {
	case 0:
	case 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	case 4:
		*(*[4]byte)(dst) = *(*[4]byte)(src)
	default:
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
	}
}

// bytesAt views size bytes at p, for reading.
func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }
