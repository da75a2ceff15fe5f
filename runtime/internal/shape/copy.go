package shape

import (
	"reflect"
	"unsafe"
)

// Copy makes n values at dst deep copies of those at src. dst must be zero, or
// an earlier copy that nothing else refers to, whose slices are then reused.
// The shape must pass Check(InMemory). Copy may [Fail].
func (s *Shape) Copy(dst, src unsafe.Pointer, n int) { s.copy(dst, src, n, 0) }

func (s *Shape) copy(dst, src unsafe.Pointer, n, depth int) {
	if s.bytes {
		copy(bytesAt(dst, uintptr(n)*s.Size), bytesAt(src, uintptr(n)*s.Size))
		return
	}
	for i := range n {
		s.copyOne(s.At(dst, i), s.At(src, i), depth)
	}
}

func (s *Shape) copyOne(dst, src unsafe.Pointer, depth int) {
	if s.cloned {
		s.clone(dst, src)
		return
	}
	switch s.Kind {
	case String:
		*(*string)(dst) = *(*string)(src)
	case Array:
		s.Elem.copy(dst, src, s.Len, depth)
	case Struct:
		for i := range s.Fields {
			f := &s.Fields[i]
			f.copy(unsafe.Add(dst, f.Offset), unsafe.Add(src, f.Offset), 1, depth)
		}
	case Slice:
		s.copySlice((*header)(dst), (*header)(src), s.Deeper(depth))
	case Map:
		s.copyMap(s.Value(dst), s.Value(src), s.Deeper(depth))
	}
}

func (s *Shape) copySlice(dst, src *header, depth int) {
	switch {
	case s.Buffer && src.len == 0:
		dst.len = 0
		return
	case src.data == nil:
		*dst = header{}
		return
	case dst.data == nil:
		s.Make(unsafe.Pointer(dst), src.len)
	case dst.cap < src.len:
		s.Make(unsafe.Pointer(dst), max(src.len, 2*dst.cap))
	}
	dst.len = src.len
	s.Elem.copy(dst.data, src.data, src.len, depth)
}

func (s *Shape) copyMap(dst, src reflect.Value, depth int) {
	switch {
	case src.IsNil():
		dst.SetZero()
		return
	case dst.IsNil():
		dst.Set(reflect.MakeMapWithSize(s.Go, src.Len()))
	default:
		dst.Clear()
	}
	from, to := s.NewEntry(), s.NewEntry()
	for it := src.MapRange(); it.Next(); {
		from.read(it)
		s.Key.copy(to.Key, from.Key, 1, depth)
		s.Elem.copy(to.Elem, from.Elem, 1, depth)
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
