package shape

import (
	"reflect"
	"unsafe"
)

// clone copies a value by its methods, and keeps what it shares with others.
func (c *Copier) clone(s *Shape, dst, src unsafe.Pointer, depth int) {
	if s.Go.Kind() != reflect.Pointer || s.IsNil(src) {
		s.clone(dst, src)
		c.rejoin(s, dst, src, depth)
		return
	}
	target, to, from := s.pointee(), (*unsafe.Pointer)(dst), *(*unsafe.Pointer)(src)
	if c.recallPointer(target, to, from, depth) {
		return
	}
	s.clone(dst, src)
	if *to != nil && !c.keeps(*to, from) {
		c.rejoinTarget(target, *to, from, depth+1)
	}
}

// pointee returns the shape that a pointer leads to.
func (s *Shape) pointee() *Shape {
	target := s.target.Load()
	if target == nil {
		target = Of(s.Go.Elem())
		s.target.Store(target)
	}
	return target
}

// rejoin walks a value and its clone side by side. Clone sees one value at a time, so where it has
// copied memory that has been copied before, the clone is pointed at the earlier copy. What Clone
// has not copied, or has not copied as it was, stays as Clone left it.
func (c *Copier) rejoin(s *Shape, dst, src unsafe.Pointer, depth int) {
	if !s.shares || depth >= MaxDepth {
		return
	}
	switch s.Kind {
	case Struct:
		for _, f := range s.Fields {
			c.rejoin(f.Shape, unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), depth)
		}
	case Array:
		c.rejoinEach(s.Elem, dst, src, s.Len, depth)
	case Slice:
		c.rejoinSlice(s, (*header)(dst), (*header)(src), depth+1)
	case Map:
		c.rejoinMap(s, dst, src, depth+1)
	case Reference:
		if s.Go.Kind() == reflect.Pointer {
			c.rejoinPointer(s.pointee(), (*unsafe.Pointer)(dst), *(*unsafe.Pointer)(src), depth+1)
		} else if s.Go.Kind() == reflect.Interface {
			c.rejoinBoxed(s.Value(dst), s.Value(src), depth+1)
		}
	}
}

func (c *Copier) rejoinEach(s *Shape, dst, src unsafe.Pointer, n, depth int) {
	for i := 0; s.shares && i < n; i++ {
		c.rejoin(s, s.At(dst, i), s.At(src, i), depth)
	}
}

// keeps reports whether a clone may go on referring to the original's memory, as Clone meant it to.
// It may not if that is a block of an image, which the next capture overwrites.
func (c *Copier) keeps(dst, src unsafe.Pointer) bool {
	return dst == src && (c.heap != nil || c.find(src, 1) < 0)
}

func (c *Copier) rejoinSlice(s *Shape, dst, src *header, depth int) {
	if src.cap == 0 || s.Elem.Size == 0 || dst.len != src.len || c.keeps(dst.data, src.data) {
		return
	}
	if s.copiedByParts() && c.view(s.Elem, dst, src, depth) {
		return
	}
	key := origin{uintptr(src.data), s.Elem, src.len}
	if earlier, ok := c.copied[key]; ok {
		*dst = earlier
		return
	}
	c.remember(key, *dst)
	c.rejoinEach(s.Elem, dst.data, src.data, src.len, depth)
}

func (c *Copier) rejoinMap(s *Shape, dst, src unsafe.Pointer, depth int) {
	to, from := s.Value(dst), s.Value(src)
	if to.IsNil() || from.IsNil() || to.Len() != from.Len() || to.Pointer() == from.Pointer() {
		return
	}
	// Of any other map, Clone's copy may be less deep than ours.
	if s.Key.Shallow && s.Elem.Shallow && c.find(from.UnsafePointer(), 1) >= 0 {
		*(*unsafe.Pointer)(dst) = c.mapAt(s, src, depth)
		return
	}
	key := origin{address: from.Pointer()}
	if earlier, ok := c.copied[key]; ok {
		*(*unsafe.Pointer)(dst) = earlier.data
		return
	}
	c.remember(key, header{data: to.UnsafePointer()})
	if !s.Elem.shares {
		return
	}
	original, cloned := s.NewEntry(), s.NewEntry()
	for it := from.MapRange(); it.Next(); {
		original.read(it)
		if elem := to.MapIndex(original.key); elem.IsValid() {
			cloned.elem.Set(elem)
			c.rejoin(s.Elem, cloned.Elem, original.Elem, depth)
			to.SetMapIndex(original.key, cloned.elem)
		}
	}
}

func (c *Copier) rejoinPointer(target *Shape, dst *unsafe.Pointer, src unsafe.Pointer, depth int) {
	if *dst == nil || src == nil || c.keeps(*dst, src) || c.recallPointer(target, dst, src, depth) {
		return
	}
	c.rejoinTarget(target, *dst, src, depth)
}

// rejoinTarget is for the first copy of what a pointer leads to.
func (c *Copier) rejoinTarget(target *Shape, dst, src unsafe.Pointer, depth int) {
	c.remember(origin{uintptr(src), target, -1}, header{data: dst})
	c.rejoin(target, dst, src, depth)
}

// recallPointer sets *dst if the target of src lies in a block, or has been copied.
func (c *Copier) recallPointer(target *Shape, dst *unsafe.Pointer, src unsafe.Pointer, depth int) bool {
	// Within other elements, the target could be a part that is not copied.
	if i := c.find(src, max(target.Size, 1)); i >= 0 && (c.blocks[i].elem == target || c.blocks[i].elem.Shallow) {
		if b := &c.blocks[i]; uintptr(src)-b.from() < uintptr(b.elem.live(b.used, b.len))*b.elem.Size {
			*dst = c.within(i, src, depth)
			return true
		}
	}
	earlier, ok := c.copied[origin{uintptr(src), target, -1}]
	if ok {
		*dst = earlier.data
	}
	return ok
}

func (c *Copier) rejoinBoxed(to, from reflect.Value, depth int) {
	if to.IsNil() || from.IsNil() || to.Elem().Type() != from.Elem().Type() {
		return
	}
	s := Of(from.Elem().Type())
	if !s.shares {
		return
	}
	cloned, original := reflect.New(from.Elem().Type()), reflect.New(from.Elem().Type())
	cloned.Elem().Set(to.Elem())
	original.Elem().Set(from.Elem())
	c.rejoin(s, cloned.UnsafePointer(), original.UnsafePointer(), depth)
	to.Set(cloned.Elem())
}
