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

// A Keeper holds the values of an image, and reuses its memory for the next.
type Keeper struct {
	// Shallow is set, for good, when the image is used once and at once. Values
	// are then borrowed from the world on the way in, and moved on the way out.
	Shallow bool
	piles   map[*Type]*pile
}

// A pile is the memory for one type. Blocks never move, so a growing image copies nothing twice.
type pile struct {
	blocks   []Values
	at, used int // the block being filled, and how far
}

// blockBytes is where blocks stop doubling.
const blockBytes = 1 << 20

func (k *Keeper) rewind() {
	for _, p := range k.piles {
		p.at, p.used = 0, 0
	}
}

// take returns room for n values, which may hold those of an earlier image.
func (k *Keeper) take(t *Type, n int) Values {
	if n == 0 {
		return Values{}
	}
	p := k.piles[t]
	if p == nil {
		if k.piles == nil {
			k.piles = map[*Type]*pile{}
		}
		p = new(pile)
		k.piles[t] = p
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
func (k *Keeper) Zeros(t *Type, n int) Values {
	v := k.take(t, n)
	t.memory.clear(v.First, n)
	return v
}

// Keep returns the image's version of the n values at src.
func (k *Keeper) Keep(t *Type, src unsafe.Pointer, n int) Values {
	if k.Shallow || t.Size == 0 {
		return Values{src, n}
	}
	v := k.take(t, n)
	k.copy(t, v.First, src, n)
	return v
}

func (k *Keeper) copy(t *Type, dst, src unsafe.Pointer, n int) {
	if s := t.Shape(); k.Shallow || s.Shallow {
		t.memory.copy(dst, src, n)
	} else {
		s.Copy(dst, src, n)
	}
}

// Give overwrites values of the world with those of the image. What the old
// ones referred to is never reused, since anybody may share it.
func (k *Keeper) Give(t *Type, dst unsafe.Pointer, v Values) {
	if t.Size == 0 {
		return
	}
	if !t.Shape().Shallow {
		t.memory.clear(dst, v.Len)
	}
	k.copy(t, dst, v.First, v.Len)
}

// KeepList is Keep for the values of a list.
func (k *Keeper) KeepList(l *List) Values { return k.Keep(l.Type, l.first, l.len) }

// GiveList makes l hold the values of the image.
func (k *Keeper) GiveList(l *List, v Values) {
	if l.Clear(); v.Len > 0 {
		k.Give(l.Type, l.Extend(v.Len), v)
	}
}
