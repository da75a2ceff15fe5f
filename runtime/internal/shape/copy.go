package shape

import (
	"reflect"
	"slices"
	"unsafe"
)

// A Copier copies values deeply, and each map, block or target of a pointer only once.
// The zero Copier is enough for values that share nothing.
type Copier struct {
	heap   *Heap // nil to copy into new memory
	pinned func(owner int) unsafe.Pointer
	blocks []block           // among the originals, by address
	copies []blockCopy       // as in blocks
	copied map[origin]header // what Clone methods have copied
	// reentered is set once a block or a map has been met within itself.
	reentered bool
}

// A blockCopy is the copy of a block, once one has been begun.
type blockCopy struct {
	data unsafe.Pointer
	done bool
}

func (c *Copier) reset(heap *Heap) {
	clear(c.blocks)
	clear(c.copied)
	c.heap, c.blocks, c.reentered = heap, c.blocks[:0], false
}

func (c *Copier) begin(blocks []block) {
	c.blocks, c.copies = blocks, slices.Grow(c.copies[:0], len(blocks))[:len(blocks)]
	clear(c.copies)
}

func (c *Copier) remember(key origin, to header) {
	if c.copied == nil {
		c.copied = map[origin]header{}
	}
	c.copied[key] = to
}

// Copy makes n values at dst deep copies of those at src, but for transient
// fields, which it leaves. The shape must pass Check(InMemory). Copy may [Fail].
func (c *Copier) Copy(s *Shape, dst, src unsafe.Pointer, n int) { c.values(s, dst, src, n, 0) }

func (c *Copier) values(s *Shape, dst, src unsafe.Pointer, n, depth int) {
	if s.bytes {
		copy(bytesAt(dst, uintptr(n)*s.Size), bytesAt(src, uintptr(n)*s.Size))
		return
	}
	if s.Buffer && s.Elem.bytes && c.heap != nil {
		c.heap.pack(s.Elem, unsafe.Slice((*header)(dst), n), unsafe.Slice((*header)(src), n))
		return
	}
	for i := range n {
		c.value(s, s.At(dst, i), s.At(src, i), s.Buffer, depth)
	}
}

func (c *Copier) value(s *Shape, dst, src unsafe.Pointer, owned bool, depth int) {
	if s.cloned {
		c.clone(s, dst, src, depth)
		return
	}
	switch s.Kind {
	case String:
		*(*string)(dst) = *(*string)(src)
	case Array:
		c.values(s.Elem, dst, src, s.Len, depth)
	case Struct:
		for i := range s.Fields {
			if f := &s.Fields[i]; f.Owned {
				c.value(f.Shape, unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), true, depth)
			} else {
				c.values(f.Shape, unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), 1, depth)
			}
		}
	case Slice:
		c.slice(s, (*header)(dst), *(*header)(src), owned, s.Deeper(depth))
	case Map:
		// A map is a pointer.
		*(*unsafe.Pointer)(dst) = c.mapAt(s, src, s.Deeper(depth))
	}
}

// nothing is what a slice that is not nil points to when it has no memory.
var nothing uint64

func (c *Copier) slice(s *Shape, dst *header, src header, owned bool, depth int) {
	if owned {
		src.cap = src.len
	}
	switch {
	case src.data == nil || s.Buffer && src.len == 0:
		*dst = header{}
	case src.cap == 0 || s.Elem.Size == 0:
		*dst = header{unsafe.Pointer(&nothing), src.len, src.cap}
	case !owned && c.view(s.Elem, dst, &src, depth):
	default:
		*dst = header{c.heap.Take(s.Elem, src.cap), src.len, src.cap}
		c.values(s.Elem, dst.data, src.data, s.Elem.live(src.len, src.cap), depth)
	}
}

// view sets dst and reports true if src is a slice of a block.
func (c *Copier) view(elem *Shape, dst, src *header, depth int) bool {
	i := c.find(src.data, uintptr(src.cap)*elem.Size)
	if i < 0 {
		return false
	}
	*dst = header{c.within(i, src.data, depth), src.len, src.cap}
	if outer := c.blocks[i].elem; outer != elem && !outer.Shallow { // the array may be in a transient field
		c.values(elem, dst.data, src.data, elem.live(src.len, src.cap), depth)
	}
	return true
}

// find returns the index of the block that holds size bytes from p on, or -1.
func (c *Copier) find(p unsafe.Pointer, size uintptr) int {
	low, high := 0, len(c.blocks)
	for low < high {
		if middle := (low + high) / 2; c.blocks[middle].from() <= uintptr(p) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == 0 || uintptr(p)+size > c.blocks[low-1].to() {
		return -1
	}
	return low - 1
}

// within returns the place in the copy of a block that p has in the block. It makes the copy if need be.
func (c *Copier) within(i int, p unsafe.Pointer, depth int) unsafe.Pointer {
	b, to := &c.blocks[i], &c.copies[i]
	if to.data == nil {
		if b.home.Owner != 0 && c.pinned != nil {
			to.data = unsafe.Add(c.pinned(b.home.Owner), b.home.Offset)
		} else {
			to.data = c.heap.Take(b.elem, b.len)
		}
		c.values(b.elem, to.data, b.start, b.elem.live(b.used, b.len), depth)
		to.done = true
	}
	c.reentered = c.reentered || !to.done
	return unsafe.Add(to.data, uintptr(p)-b.from())
}

// mapAt returns the copy of the map at p.
func (c *Copier) mapAt(s *Shape, p unsafe.Pointer, depth int) unsafe.Pointer {
	if s.IsNil(p) {
		return nil
	}
	src, to := s.Value(p), &blockCopy{}
	if i := c.find(src.UnsafePointer(), 1); i >= 0 {
		to = &c.copies[i]
	}
	if to.data == nil {
		dst := c.heap.emptyMap(s, src.Len())
		to.data = dst.UnsafePointer()
		c.entries(s, dst, src, depth)
		to.done = true
	}
	if !to.done {
		c.reentered = true
	}
	return to.data
}

func (c *Copier) entries(s *Shape, dst, src reflect.Value, depth int) {
	if src.Len() == 0 {
		return
	}
	from := s.NewEntry()
	to, shallow := from, s.Key.Shallow && s.Elem.Shallow
	if !shallow {
		to = s.NewEntry()
	}
	for it := src.MapRange(); it.Next(); {
		from.read(it)
		if !shallow {
			c.values(s.Key, to.Key, from.Key, 1, depth)
			c.values(s.Elem, to.Elem, from.Elem, 1, depth)
		}
		to.Store(dst)
	}
}

// An Entry is a place for one key and element of a map.
type Entry struct {
	Key, Elem unsafe.Pointer
	key, elem reflect.Value
}

// NewEntry returns a zero entry for a map of this shape.
func (s *Shape) NewEntry() Entry {
	key, elem := reflect.New(s.Go.Key()), reflect.New(s.Go.Elem())
	return Entry{key.UnsafePointer(), elem.UnsafePointer(), key.Elem(), elem.Elem()}
}

func (e Entry) read(it *reflect.MapIter) {
	e.key.SetIterKey(it)
	e.elem.SetIterValue(it)
}

// Store moves the entry into m, and reports whether its key was new.
func (e Entry) Store(m reflect.Value) bool {
	n := m.Len()
	m.SetMapIndex(e.key, e.elem)
	e.key.SetZero()
	e.elem.SetZero()
	return m.Len() > n
}

// MakeMap sets the map at p to a new one with room for n entries, and returns it.
func (s *Shape) MakeMap(p unsafe.Pointer, n int) reflect.Value {
	m := s.Value(p)
	m.Set(reflect.MakeMapWithSize(s.Go, n))
	return m
}
