package shape

import (
	"reflect"
	"slices"
	"unsafe"
)

// A block is an array that several references lead into, as far as they reach.
// A map that several values have is a block too, of one element with the map's shape.
type block struct {
	start unsafe.Pointer
	elem  *Shape
	len   int
	used  int // up to the end of the last slice's length
	home  Home
}

// A Home is a place in a value whose address outlasts a restore. The zero Home is none.
type Home struct {
	Owner  int // from 1
	Offset uintptr
}

func (b *block) from() uintptr { return uintptr(b.start) }
func (b *block) to() uintptr   { return b.from() + uintptr(b.len)*b.elem.Size }

// A survey finds the blocks among a set of values. Addresses are compared as
// numbers, which holds because Go moves nothing that the heap refers to.
type survey struct {
	views    []block // one for each slice, each map, and each part of a pinned value
	extents  []extent
	spare    []extent // for sorting
	pointers []uintptr
	// walked has, for each end of a slice's capacity, the lowest start from which
	// elements have been surveyed; and for each map, any address.
	walked map[origin]uintptr
}

// An origin identifies what a reference leads to.
type origin struct {
	address uintptr
	shape   *Shape
	len     int
}

func (v *survey) reset() {
	clear(v.views)
	clear(v.walked)
	v.views, v.extents, v.pointers = v.views[:0], v.extents[:0], v.pointers[:0]
}

func (v *survey) add(b block) {
	v.extents = append(v.extents, extent{b.from(), b.to(), len(v.views)})
	v.views = append(v.views, b)
}

// pin adds the parts of the value at p that a restore puts back bit for bit, and its arrays.
func (v *survey) pin(s *Shape, p unsafe.Pointer, home Home) {
	switch {
	case s.Size == 0 || s.cloned:
	case s.Shallow:
		v.add(block{p, s, 1, 1, home})
	case s.Kind == Array:
		v.add(block{p, s.Elem, s.Len, s.Len, home})
	case s.Kind == Struct:
		for _, f := range s.Fields {
			v.pin(f.Shape, unsafe.Add(p, f.Offset), Home{home.Owner, home.Offset + f.Offset})
		}
	}
}

func (v *survey) values(s *Shape, p unsafe.Pointer, n, depth int) {
	for i := 0; s.shares && i < n; i++ {
		v.value(s, s.At(p, i), s.Buffer, depth)
	}
}

// value looks into a value that has Clone too, but not through the references that only Clone can copy.
func (v *survey) value(s *Shape, p unsafe.Pointer, owned bool, depth int) {
	switch s.Kind {
	case Array:
		v.values(s.Elem, p, s.Len, depth)
	case Struct:
		for i := range s.Fields {
			if f := &s.Fields[i]; f.shares {
				v.value(f.Shape, unsafe.Add(p, f.Offset), f.Owned || f.Buffer, depth)
			}
		}
	case Slice:
		switch h := (*header)(p); {
		case !s.copiedByParts() || h.cap == 0 || s.Elem.Size == 0:
		case owned:
			v.values(s.Elem, h.data, h.len, s.Deeper(depth))
		default:
			v.slice(s, h, depth)
		}
	case Map:
		if !s.copiedByParts() || s.IsNil(p) {
			return
		}
		if !owned {
			v.add(block{start: *(*unsafe.Pointer)(p), elem: s, len: 1}) // a map is a pointer
		}
		if s.Key.shares || s.Elem.shares {
			v.entries(s, s.Value(p), depth)
		}
	case Reference:
		if s.Go.Kind() == reflect.Pointer && !s.IsNil(p) {
			v.pointers = append(v.pointers, uintptr(*(*unsafe.Pointer)(p)))
		}
	}
}

// copiedByParts reports whether a slice or map can be copied without a method of its own or of a type around it.
func (s *Shape) copiedByParts() bool { return !s.cloned && s.faults[InMemory] == nil }

// visit notes that key has been walked from the given address on, and returns from where it had been before, or 0.
func (v *survey) visit(key origin, from uintptr) uintptr {
	before := v.walked[key]
	if before == 0 || from < before {
		if v.walked == nil {
			v.walked = map[origin]uintptr{}
		}
		v.walked[key] = from
	}
	return before
}

func (v *survey) slice(s *Shape, h *header, depth int) {
	b := block{start: h.data, elem: s.Elem, len: h.cap, used: h.len}
	v.add(b)
	if !s.Elem.shares {
		return
	}
	n := s.Elem.live(h.len, h.cap)
	end := b.from() + uintptr(n)*s.Elem.Size
	if before := v.visit(origin{address: end, shape: s.Elem}, b.from()); before != 0 {
		n = int((max(before, b.from()) - b.from()) / s.Elem.Size)
	}
	v.values(s.Elem, h.data, n, s.Deeper(depth))
}

// live returns how many elements of an array are copied. Reslicing shows those in spare
// capacity, but a type's methods must not be called on values that its user has dropped.
func (s *Shape) live(used, capacity int) int {
	if s.calls {
		return used
	}
	return capacity
}

func (v *survey) entries(s *Shape, m reflect.Value, depth int) {
	if m.Len() == 0 || v.visit(origin{address: m.Pointer()}, 1) != 0 {
		return
	}
	entry, depth := s.NewEntry(), s.Deeper(depth)
	for it := m.MapRange(); it.Next(); {
		entry.read(it)
		v.values(s.Key, entry.Key, 1, depth)
		v.values(s.Elem, entry.Elem, 1, depth)
	}
}

// blocks appends the arrays that more than one reference leads into, by address.
func (v *survey) blocks(out []block) []block {
	v.extents, v.spare = sortExtents(v.extents, v.spare)
	slices.Sort(v.pointers)
	pointers := v.pointers
	for rest := v.extents; len(rest) > 0; {
		n, to := 1, rest[0].to
		for ; n < len(rest) && rest[n].from < to; n++ {
			to = max(to, rest[n].to)
		}
		for len(pointers) > 0 && pointers[0] < rest[0].from {
			pointers = pointers[1:]
		}
		if n > 1 || len(pointers) > 0 && pointers[0] < to {
			out = v.merge(out, rest[:n], to)
		}
		rest = rest[n:]
	}
	return out
}

// merge appends the block of views that overlap. Those with smaller elements are of
// arrays within the larger. Only package unsafe can make any others, and they stay apart.
func (v *survey) merge(out []block, extents []extent, to uintptr) []block {
	first := &v.views[extents[0].view]
	outer, used, home := first, uintptr(0), Home{}
	for _, e := range extents {
		view := &v.views[e.view]
		if view.elem.Size > outer.elem.Size {
			outer = view
		}
		if view.used > 0 {
			used = max(used, e.from-first.from()+uintptr(view.used)*view.elem.Size)
		}
		if view.home.Owner != 0 {
			if e.from != first.from() || e.to != to { // it reaches beyond its place
				return out
			}
			home = view.home
		}
	}
	size := outer.elem.Size
	if (outer.from()-first.from())%size != 0 || (to-first.from())%size != 0 {
		return out
	}
	return append(out, block{first.start, outer.elem, int((to - first.from()) / size), int((used + size - 1) / size), home})
}
