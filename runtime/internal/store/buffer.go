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
	// shrink moves the elements to the row's room if they fit, or else to less memory if most of theirs is spare.
	shrink(buffer, room unsafe.Pointer, inline int)
	// bytes returns the elements' memory, with the spare capacity as its own.
	bytes(buffer unsafe.Pointer) []byte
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

func (listsOf[E]) shrink(buffer, room unsafe.Pointer, inline int) {
	switch s := (*[]E)(buffer); {
	case cap(*s) <= inline:
	case inline > 0 && len(*s) <= inline:
		*s = append(unsafe.Slice((*E)(room), inline)[:0], *s...)
	case cap(*s) > 2*len(*s):
		*s = append(make([]E, 0, len(*s)), *s...)
	}
}

func (listsOf[E]) bytes(buffer unsafe.Pointer) []byte {
	s, size := *(*[]E)(buffer), int(unsafe.Sizeof(*new(E)))
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), cap(s)*size)[:len(s)*size]
}

// detach gives the component at p copies of its elements and its owned fields.
func (t *Type) detach(p unsafe.Pointer) {
	if t.Kind == Buffer {
		t.lists.detach(p)
	}
	if t.owns {
		t.detachOwned(p)
	}
}

// DetachInto moves the elements of every buffer in the value at p to the memory
// that place gives, and copies its owned fields, so that later changes to the originals do not show.
func (t *Type) DetachInto(p unsafe.Pointer, place func(element *Type, n int) unsafe.Pointer) {
	for _, l := range t.leaves {
		component := unsafe.Add(p, l.offset)
		if l.typ.Kind == Buffer {
			if from, n := l.typ.lists.items(component); n > 0 {
				to := place(l.typ.element, n)
				l.typ.element.memory.copy(to, from, n)
				l.typ.lists.point(component, to, n)
			}
		}
		if l.typ.owns {
			l.typ.detachOwned(component)
		}
	}
}

// AllPlain reports whether the value is made of plain components only, none with an owned field or hooks.
func (t *Type) AllPlain() bool { return t.plain }

// Assignable reports whether t is one such component, which an assignment to its row sets.
func (t *Type) Assignable() bool { return t.assignable }
