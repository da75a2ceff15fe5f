package shape

import (
	"reflect"
	"slices"
	"unsafe"
)

// A Heap holds the values of an image, and reuses its memory for the next.
type Heap struct {
	stocks map[*Shape]*stock
	recent *stock
}

// A stock is the memory for one shape. Slabs never move, so a growing image copies nothing twice.
type stock struct {
	shape    *Shape
	slabs    []header
	at, used int // the slab being filled, and how far

	maps     []reflect.Value // for the shape of a map
	mapsUsed int
}

// slabBytes is where slabs stop doubling.
const slabBytes = 1 << 20

// Rewind frees all that h has handed out.
func (h *Heap) Rewind() {
	for _, st := range h.stocks {
		st.at, st.used, st.mapsUsed = 0, 0, 0
	}
}

func (h *Heap) stock(s *Shape) *stock {
	if h.recent != nil && h.recent.shape == s {
		return h.recent
	}
	h.recent = h.stocks[s]
	if h.recent == nil {
		if h.stocks == nil {
			h.stocks = map[*Shape]*stock{}
		}
		h.recent = &stock{shape: s}
		h.stocks[s] = h.recent
	}
	return h.recent
}

// Take returns room for n values, which may hold those of an earlier image. n must not be zero.
// A nil heap gives new memory.
func (h *Heap) Take(s *Shape, n int) unsafe.Pointer {
	if h == nil {
		return s.alloc(n)
	}
	st := h.stock(s)
	if st.used > 0 && st.used+n > st.slabs[st.at].len {
		st.at, st.used = st.at+1, 0
	}
	if st.at == len(st.slabs) {
		st.slabs = append(st.slabs, header{})
	}
	if st.slabs[st.at].len < n {
		st.enlarge(n)
	}
	st.used += n
	return s.At(st.slabs[st.at].data, st.used-n)
}

// enlarge gives the present slab, which is empty, room for n values. A later slab
// does if it can, so that a long slice which changes places leaves no trail of large ones.
func (st *stock) enlarge(n int) {
	free := st.slabs[st.at:]
	if i := slices.IndexFunc(free, func(slab header) bool { return slab.len >= n }); i >= 0 {
		free[0], free[i] = free[i], free[0]
		return
	}
	before := max(free[0].len, st.slabs[max(st.at-1, 0)].len)
	n = max(n+min(n, free[0].len)/4, min(2*before, slabBytes/max(int(st.shape.Size), 1)))
	free[0] = header{st.shape.alloc(n), n, n}
}

// pack copies buffers whose elements hold no pointers, into one piece of memory.
func (h *Heap) pack(elem *Shape, dst, src []header) {
	total := 1 // so that no header points past the end
	for _, from := range src {
		total += from.len
	}
	next := h.Take(elem, total)
	for i, from := range src {
		size := uintptr(from.len) * elem.Size
		copy(bytesAt(next, size), bytesAt(from.data, size))
		dst[i], next = header{next, from.len, from.len}, unsafe.Add(next, size)
	}
}

// emptyMap returns a map of shape s for n entries. A nil heap gives a new one.
func (h *Heap) emptyMap(s *Shape, n int) reflect.Value {
	if h == nil {
		return reflect.MakeMapWithSize(s.Go, n)
	}
	st := h.stock(s)
	if st.mapsUsed == len(st.maps) {
		st.maps = append(st.maps, reflect.MakeMapWithSize(s.Go, n))
	}
	m := st.maps[st.mapsUsed]
	st.mapsUsed++
	m.Clear()
	return m
}

// alloc returns n new zero values.
func (s *Shape) alloc(n int) unsafe.Pointer {
	list := s.list.Load()
	if list == nil {
		list = new(reflect.SliceOf(s.Go))
		s.list.Store(list)
	}
	return reflect.MakeSlice(*list, n, n).UnsafePointer()
}
