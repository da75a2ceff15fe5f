package store

import (
	"hash/maphash"
	"unsafe"
)

var digestSeed = maphash.MakeSeed()

// Digest returns a hash of the bytes of one value, for debug builds to notice a write.
func (t *Type) Digest(p unsafe.Pointer) uint64 {
	return maphash.Bytes(digestSeed, bytesAt(p, t.Size))
}

// Digest returns a hash of t's values in the chunks that q matches, and of their
// buffers' elements, for debug builds to notice a write.
func (q *Query) Digest(t *Type) uint64 {
	var h maphash.Hash
	h.SetSeed(digestSeed)
	for _, s := range q.Spans(nil) {
		col := s.chunk.column(t)
		if col == nil {
			continue
		}
		h.Write(bytesAt(col.data, max(t.Size, t.stride*uintptr(s.chunk.Len()))))
		for row := 0; t.Kind == Buffer && row < s.chunk.Len(); row++ {
			first, n := t.lists.items(col.at(row))
			h.Write(bytesAt(first, uintptr(n)*t.element.Size))
		}
	}
	return h.Sum64()
}
