package store

import (
	"slices"
	"unsafe"
)

// lists handles the slice inside a buffer component. A buffer is a struct whose
// only field is that slice, so a pointer to one is a pointer to the other.
//
// Beside its page of buffers a column has a page with room for a few elements
// a row. A short buffer points there, and must be repointed when its row moves.
type lists interface {
	items(buffer unsafe.Pointer) (first unsafe.Pointer, n int)
	point(buffer, first unsafe.Pointer, n int)
	// assign copies the elements of src, into the row's room if they fit.
	assign(dst, src, room unsafe.Pointer, inline int)
	// move makes dst the owner of the elements of src.
	move(dst, src, dstRoom, srcRoom unsafe.Pointer, inline int)
	// detach gives the buffer a copy of its elements.
	detach(buffer unsafe.Pointer)
}

type listsOf[E any] struct{}

func (listsOf[E]) items(buffer unsafe.Pointer) (unsafe.Pointer, int) {
	s := *(*[]E)(buffer)
	return unsafe.Pointer(unsafe.SliceData(s)), len(s)
}

func (listsOf[E]) point(buffer, first unsafe.Pointer, n int) {
	*(*[]E)(buffer) = unsafe.Slice((*E)(first), n)
}

func (listsOf[E]) assign(dst, src, room unsafe.Pointer, inline int) {
	old, from := *(*[]E)(dst), *(*[]E)(src)
	to := old
	if inline > 0 && len(from) <= inline {
		to = unsafe.Slice((*E)(room), inline)
	}
	to = append(to[:0], from...)
	if unsafe.SliceData(to) == unsafe.SliceData(old) && len(old) > len(to) {
		clear(old[len(to):])
	}
	*(*[]E)(dst) = to
}

func (listsOf[E]) move(dst, src, dstRoom, srcRoom unsafe.Pointer, inline int) {
	from := *(*[]E)(src)
	if inline > 0 {
		room := unsafe.Slice((*E)(dstRoom), inline)
		clear(room)
		if len(from) <= inline && unsafe.Pointer(unsafe.SliceData(from)) == srcRoom {
			from = append(room[:0], from...)
		}
	}
	*(*[]E)(dst) = from
}

func (listsOf[E]) detach(buffer unsafe.Pointer) {
	s := (*[]E)(buffer)
	*s = slices.Clone(*s)
}

// Detach gives the buffer at p memory of its own.
func (t *Type) Detach(p unsafe.Pointer) { t.lists.detach(p) }

// DetachInto moves the elements of every buffer in the value at p to the memory
// that place gives, so that later changes to the originals do not show.
func (t *Type) DetachInto(p unsafe.Pointer, place func(element *Type, n int) unsafe.Pointer) {
	for _, l := range t.leaves {
		if l.typ.Kind != Buffer {
			continue
		}
		buffer := unsafe.Add(p, l.offset)
		if from, n := l.typ.lists.items(buffer); n > 0 {
			to := place(l.typ.element, n)
			l.typ.element.memory.copy(to, from, n)
			l.typ.lists.point(buffer, to, n)
		}
	}
}

// AllPlain reports whether the value is made of plain components only.
func (t *Type) AllPlain() bool { return t.plain }
