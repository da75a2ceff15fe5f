package shape

import (
	"encoding/binary"
	"slices"
	"unsafe"
)

// A flat is the plan for a type whose encoding is some of its own bytes.
type flat struct {
	width int
	moves []move
	runs  []run
}

// A move is bytes that lie together both in memory and in the encoding.
type move struct{ offset, at, size int }

// A run is encoded numbers of one sort that need a look: a size of 1 is bools, 4 and 8 floats.
type run struct{ at, end, size int }

// maxSteps bounds a plan. A type that needs more is walked part by part.
const maxSteps = 64

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func flatten(s *Shape) *flat {
	if f := new(flat); littleEndian && f.add(s, 0, 1) {
		return f
	}
	return nil
}

// add appends n consecutive values.
func (f *flat) add(s *Shape, offset, n int) bool {
	switch {
	case s.binary || s.cloned:
		return false
	case s.Kind == Array:
		return f.add(s.Elem, offset, n*s.Len)
	case s.Kind == Struct:
		for i := 0; i < n && len(s.Fields) > 0 && (i == 0 || s.Size > 0); i++ {
			for _, field := range s.Fields {
				if !f.add(field.Shape, offset+i*int(s.Size)+int(field.Offset), 1) {
					return false
				}
			}
		}
		return true
	case s.Width != int(s.Size):
		return false
	}
	size := n * s.Width
	if last := len(f.moves) - 1; last >= 0 && f.moves[last].offset+f.moves[last].size == offset {
		f.moves[last].size += size
	} else if size > 0 {
		f.moves = append(f.moves, move{offset, f.width, size})
	}
	switch s.Kind {
	case Bool, Float:
		f.addRun(run{f.width, f.width + size, s.Width})
	case Complex:
		f.addRun(run{f.width, f.width + size, s.Width / 2})
	}
	f.width += size
	return len(f.moves)+len(f.runs) <= maxSteps
}

func (f *flat) addRun(r run) {
	if last := len(f.runs) - 1; last >= 0 && f.runs[last].end == r.at && f.runs[last].size == r.size {
		f.runs[last].end = r.end
		return
	}
	f.runs = append(f.runs, r)
}

// pack appends the encoding of n values.
func (s *Shape) pack(out []byte, p unsafe.Pointer, n int) []byte {
	f := s.flat
	if f.width == int(s.Size) {
		return append(out, bytesAt(p, uintptr(n)*s.Size)...)
	}
	start := len(out)
	out = slices.Grow(out, n*f.width)[:start+n*f.width]
	for _, m := range f.moves {
		if n > 0 {
			stride(unsafe.Pointer(&out[start+m.at]), f.width, unsafe.Add(p, m.offset), int(s.Size), m.size, n)
		}
	}
	return out
}

// Flat reports whether [Shape.Unpack] can read values.
func (s *Shape) Flat() bool { return s.flat != nil }

// Unpack sets n values from data, which must be exactly their encoding. It
// reports false if a bool is neither 0 nor 1.
func (s *Shape) Unpack(p unsafe.Pointer, data []byte, n int) bool {
	f, ok := s.flat, true
	f.eachRun(data, 1, func(bools []byte) { ok = ok && slices.Max(bools) <= 1 })
	switch {
	case !ok || n == 0:
	case f.width == int(s.Size):
		copy(bytesAt(p, uintptr(n)*s.Size), data)
	default:
		data = data[:n*f.width]
		for _, m := range f.moves {
			stride(unsafe.Add(p, m.offset), int(s.Size), unsafe.Pointer(&data[m.at]), f.width, m.size, n)
		}
	}
	return ok
}

// eachRun visits the runs of one size in the encoding of whole values.
func (f *flat) eachRun(data []byte, size int, visit func([]byte)) {
	for _, r := range f.runs {
		switch {
		case r.size != size || r.at == r.end || len(data) == 0:
		case r.end-r.at == f.width:
			visit(data)
		default:
			for at := 0; at < len(data); at += f.width {
				visit(data[at+r.at : at+r.end])
			}
		}
	}
}

// stride copies n pieces that hold no pointers. Both sides must have room for all of them.
func stride(dst unsafe.Pointer, dstStep int, src unsafe.Pointer, srcStep, size, n int) {
	switch {
	case size >= 32:
		for i := range n {
			copy(bytesAt(unsafe.Add(dst, i*dstStep), uintptr(size)), bytesAt(unsafe.Add(src, i*srcStep), uintptr(size)))
		}
	case size >= 16:
		strideAs[[16]byte](dst, dstStep, src, srcStep, size-16, n)
	case size >= 8:
		strideAs[[8]byte](dst, dstStep, src, srcStep, size-8, n)
	case size >= 4:
		strideAs[[4]byte](dst, dstStep, src, srcStep, size-4, n)
	case size >= 2:
		strideAs[[2]byte](dst, dstStep, src, srcStep, size-2, n)
	default:
		strideAs[[1]byte](dst, dstStep, src, srcStep, 0, n)
	}
}

// strideAs copies each piece as two overlapping words, the second at tail.
func strideAs[W [1]byte | [2]byte | [4]byte | [8]byte | [16]byte](dst unsafe.Pointer, dstStep int, src unsafe.Pointer, srcStep, tail, n int) {
	for i := range n {
		to, from := unsafe.Add(dst, i*dstStep), unsafe.Add(src, i*srcStep)
		*(*W)(to) = *(*W)(from)
		*(*W)(unsafe.Add(to, tail)) = *(*W)(unsafe.Add(from, tail))
	}
}

// CPUs differ in the bits of the NaNs that they make, so a checksum sees only one.

func settleNaNs32(floats []byte) {
	for ; len(floats) >= 4; floats = floats[4:] {
		if binary.LittleEndian.Uint32(floats)<<1 > 0xff<<24 {
			binary.LittleEndian.PutUint32(floats, 0x7fc<<20)
		}
	}
}

func settleNaNs64(floats []byte) {
	for ; len(floats) >= 8; floats = floats[8:] {
		if binary.LittleEndian.Uint64(floats)<<1 > 0x7ff<<53 {
			binary.LittleEndian.PutUint64(floats, 0x7ff8<<48)
		}
	}
}
