package store

import (
	"reflect"
	"unsafe"
)

// DeclarePlain is [Declare] for a type without references, given as a nil
// pointer to it. Most types are such, and it costs the compiler a quarter of
// the time, since nothing is instantiated for each.
func DeclarePlain(t *Type, pointer any, kind Kind, flags Flags) {
	t.declare(reflect.TypeOf(pointer).Elem(), described{t}, kind, flags, nil)
}

// described is the memory of a type, going by its layout.
type described struct{ t *Type }

func (m described) slice(p unsafe.Pointer, n int) reflect.Value { return reflect.SliceAt(m.t.Go, p, n) }

func (m described) alloc(n int) unsafe.Pointer {
	// Without pointers, any words will do, and they cost no look-up of a slice type.
	if size := m.t.Size; !m.t.pointers && size > 0 {
		return unsafe.Pointer(unsafe.SliceData(make([]uint64, (uintptr(n)*size+7)/8)))
	}
	return reflect.MakeSlice(reflect.SliceOf(m.t.Go), n, n).UnsafePointer()
}

func (m described) copyOne(dst, src unsafe.Pointer) {
	l := &m.t.layout
	if l.references { // only until stale output is regenerated
		m.copy(dst, src, 1)
		return
	}
	for _, s := range l.spans {
		copyBytes(unsafe.Add(dst, s.offset), unsafe.Add(src, s.offset), s.size)
	}
	for _, offset := range l.strings {
		*(*string)(unsafe.Add(dst, offset)) = *(*string)(unsafe.Add(src, offset))
	}
}

func (m described) copy(dst, src unsafe.Pointer, n int) {
	switch t := m.t; {
	case !t.pointers:
		copyBytes(dst, src, uintptr(n)*t.Size)
	case t.layout.references:
		reflect.Copy(m.slice(dst, n), m.slice(src, n))
	default: // first to last, as the only overlap is that of a list moving down
		for i := range n {
			m.copyOne(t.At(dst, i), t.At(src, i))
		}
	}
}

func (m described) clear(p unsafe.Pointer, n int) {
	switch t := m.t; {
	case !t.pointers:
		clear(unsafe.Slice((*byte)(p), uintptr(n)*t.Size))
	case t.layout.references:
		m.slice(p, n).Clear()
	default:
		for i := range n {
			for _, s := range t.layout.spans {
				clear(unsafe.Slice((*byte)(unsafe.Add(t.At(p, i), s.offset)), s.size))
			}
			for _, offset := range t.layout.strings {
				*(*string)(unsafe.Add(t.At(p, i), offset)) = ""
			}
		}
	}
}
