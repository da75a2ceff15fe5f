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
	return t.Go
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
	Shallow bool
	byType  map[*Type]*blockList
}

// A blockList is the memory for one type. Blocks never move, so a growing image copies nothing twice.
type blockList struct {
	blocks   []Values
	at, used int // the block being filled, and how far
}

// blockBytes is where blocks stop doubling.
const blockBytes = 1 << 20

func (a *ValueArena) rewind() {
	for _, p := range a.byType {
		p.at, p.used = 0, 0
	}
}

// take returns room for n values, which may hold those of an earlier image.
func (a *ValueArena) take(t *Type, n int) Values {
	if n == 0 {
		return Values{}
	}
	p := a.byType[t]
	if p == nil {
		if a.byType == nil {
			a.byType = map[*Type]*blockList{}
		}
		p = new(blockList)
		a.byType[t] = p
	}
	if p.used > 0 && p.used+n > p.blocks[p.at].Len {
		p.at, p.used = p.at+1, 0
	}
	if p.at == len(p.blocks) {
		p.blocks = append(p.blocks, Values{})
	}
	b := &p.blocks[p.at]
	if b.Len < n {
		before := max(b.Len, p.blocks[max(p.at-1, 0)].Len)
		b.Len = max(n+min(n, b.Len)/4, min(2*before, blockBytes/max(int(t.Size), 1)))
		b.First = t.Alloc(b.Len)
	}
	p.used += n
	return Values{t.At(b.First, p.used-n), n}
}

// Zeros returns n zero values that last as long as the image.
func (a *ValueArena) Zeros(t *Type, n int) Values {
	v := a.take(t, n)
	t.memory.clear(v.First, n)
	return v
}

// CaptureValues returns the image's version of the n values at src.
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
		s.Copy(dst, src, n)
	}
}

// RestoreValues overwrites values of the world with those of the image. What the old
// ones referred to is never reused, since anybody may share it.
func (a *ValueArena) RestoreValues(t *Type, dst unsafe.Pointer, v Values) {
	if t.Size == 0 {
		return
	}
	if !t.Shape().Shallow {
		t.memory.clear(dst, v.Len)
	}
	a.copy(t, dst, v.First, v.Len)
}

// CaptureValue is CaptureValues for one value.
func (a *ValueArena) CaptureValue(t *Type, src unsafe.Pointer) Value {
	return Value{t, a.CaptureValues(t, src, 1).First}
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
