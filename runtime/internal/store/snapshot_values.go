package store

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Shape returns how t's values are saved.
func (t *Type) Shape() *shape.Shape {
	s := t.shape.Load()
	if s == nil {
		if t.Flags&Transient != 0 {
			s = shape.Transient(t.Go)
		} else {
			s = shape.Of(t.Go)
		}
		t.shape.Store(s)
	}
	return s
}

// Check returns an error that names a field of t which cannot be saved, if there is one.
func (t *Type) Check(use shape.Use) error {
	s := t.Shape()
	if s.Buffer {
		s = s.Elem
	}
	if err := s.Check(use); err != nil {
		return fmt.Errorf("ecs: %w", err)
	}
	return nil
}

// Declared returns the type that carries the directive.
func (t *Type) Declared() reflect.Type {
	if t.Kind == Buffer {
		return t.element.Go
	}
	if t.Kind == Scope {
		return t.state.Go
	}
	return t.Go
}

// RowBytes returns the memory that a component takes for each entity, with a buffer's inline elements.
func (t *Type) RowBytes() uintptr {
	if t.Kind == Buffer {
		return t.stride + uintptr(t.inline)*t.element.Size
	}
	return t.stride
}

// Values are consecutive values of a type that the holder knows.
type Values struct {
	First unsafe.Pointer
	Len   int
}

// A ValueArena holds the values of an image, and reuses its memory for the next.
type ValueArena struct {
	// Shallow is set, for good, when the image is used once and at once. Values
	// are then borrowed from the world on the way in, and moved on the way out.
	Shallow  bool
	capture  shape.Capture
	pinned   []*Type       // resources, as capture numbers them
	restorer *shape.Copier // only in the arena of [ValueArena.Restoring]
}

func (a *ValueArena) rewind() {
	a.capture.Rewind()
	a.pinned = a.pinned[:0]
}

// take returns room for n values, which may hold those of an earlier image.
func (a *ValueArena) take(t *Type, n int) Values {
	if n == 0 {
		return Values{}
	}
	return Values{a.capture.Take(t.Shape(), n), n}
}

// Finish ends a capture of w. Values that can share memory are copied only now. It may shape.Fail.
func (a *ValueArena) Finish(w *World) {
	if !a.capture.MayShare() {
		return
	}
	for _, ts := range w.states {
		if ts != nil && ts.typ.Kind == Resource && ts.value != nil && ts.typ.Check(shape.InMemory) == nil {
			a.pinned = append(a.pinned, ts.typ)
			a.capture.Pin(ts.typ.Shape(), ts.value, len(a.pinned))
		}
	}
	a.capture.Finish()
}

// MayShare reports whether a restore needs [ValueArena.Restoring].
func (a *ValueArena) MayShare() bool { return a.capture.MayShare() }

// Restoring returns the arena for one restore into w, which remembers what it has copied.
// So a is only read, and several worlds can be restored from it at once.
func (a *ValueArena) Restoring(w *World) ValueArena {
	return ValueArena{restorer: a.capture.Restorer(func(owner int) unsafe.Pointer { return w.Resource(a.pinned[owner-1]) })}
}

// Zeros returns n zero values that last as long as the image.
func (a *ValueArena) Zeros(t *Type, n int) Values {
	v := a.take(t, n)
	t.memory.clear(v.First, n)
	return v
}

// CaptureValues returns the image's version of the n values at src, which must stay there until [ValueArena.Finish].
func (a *ValueArena) CaptureValues(t *Type, src unsafe.Pointer, n int) Values {
	if a.Shallow || t.Size == 0 {
		return Values{src, n}
	}
	v := a.take(t, n)
	a.copy(t, v.First, src, n)
	return v
}

func (a *ValueArena) copy(t *Type, dst, src unsafe.Pointer, n int) {
	if s := t.Shape(); a.Shallow || s.Shallow {
		t.memory.copy(dst, src, n)
	} else {
		a.capture.Copy(s, dst, src, n)
	}
}

// RestoreValues overwrites values of the world with those of the image. What the old
// ones referred to is never reused, since anybody may share it.
func (a *ValueArena) RestoreValues(t *Type, dst unsafe.Pointer, v Values) {
	if t.Size == 0 {
		return
	}
	s := t.Shape()
	if a.Shallow || s.Shallow {
		t.memory.copy(dst, v.First, v.Len)
		return
	}
	t.memory.clear(dst, v.Len)
	if a.restorer != nil {
		a.restorer.Copy(s, dst, v.First, v.Len)
	} else {
		new(shape.Copier).Copy(s, dst, v.First, v.Len)
	}
}

// CaptureValue is CaptureValues for one value.
func (a *ValueArena) CaptureValue(t *Type, src unsafe.Pointer) Value {
	return Value{t, a.CaptureValues(t, src, 1).First}
}

// CaptureWhole is CaptureValue for a value without references that an image keeps even if
// its type is transient. Transient fields of other types are left out, as they are in the original.
func (a *ValueArena) CaptureWhole(t *Type, src unsafe.Pointer) Value {
	v := a.CaptureValue(t, src)
	if t.Flags&Transient != 0 && v.Ptr != src {
		t.Copy(v.Ptr, src)
	}
	return v
}

// RestoreValue is RestoreValues for one value.
func (a *ValueArena) RestoreValue(dst unsafe.Pointer, v Value) {
	a.RestoreValues(v.Type, dst, Values{v.Ptr, 1})
}

// CaptureList is CaptureValues for the values of a list.
func (a *ValueArena) CaptureList(l *List) Values { return a.CaptureValues(l.Type, l.first, l.len) }

// RestoreList makes l hold the values of the image.
func (a *ValueArena) RestoreList(l *List, v Values) {
	l.Clear()
	if v.Len > 0 {
		a.RestoreValues(l.Type, l.Extend(v.Len), v)
	}
}
