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

// A smallValue has the size of the usual components, which are copied without a call.
type smallValue interface {
	[4]byte | [8]byte | [12]byte | [16]byte
}

// gather packs n values, which lie stride bytes apart, into dst.
func (t *Type) gather(dst, src unsafe.Pointer, stride uintptr, n int) {
	switch small := !t.pointers; {
	case t.Size == stride:
		t.memory.copy(dst, src, n)
	case small && t.Size == 16:
		gatherAs[[16]byte](dst, src, stride, n)
	case small && t.Size == 8:
		gatherAs[[8]byte](dst, src, stride, n)
	case small && t.Size == 4:
		gatherAs[[4]byte](dst, src, stride, n)
	case small && t.Size == 12:
		gatherAs[[12]byte](dst, src, stride, n)
	default:
		for i := range n {
			t.Copy(t.At(dst, i), unsafe.Add(src, uintptr(i)*stride))
		}
	}
}

func gatherAs[T smallValue](dst, src unsafe.Pointer, stride uintptr, n int) {
	to, from := unsafe.Slice((*T)(dst), n), uintptr(0)
	for ; len(to) > 4; to, from = to[4:], from+4*stride {
		first := unsafe.Add(src, from)
		to[0] = *(*T)(first)
		to[1] = *(*T)(unsafe.Add(first, stride))
		to[2] = *(*T)(unsafe.Add(first, 2*stride))
		to[3] = *(*T)(unsafe.Add(first, 3*stride))
	}
	for i := range to {
		to[i] = *(*T)(unsafe.Add(src, from))
		from += stride
	}
}

// fill assigns src to n values. After the first few, each copy doubles the filled part.
func (t *Type) fill(dst, src unsafe.Pointer, n int) {
	done := min(n, 32)
	t.gather(dst, src, 0, done)
	for ; done < n; done *= 2 {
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
