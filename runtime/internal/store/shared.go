package store

import (
	"cmp"
	"slices"
	"sync/atomic"
	"unsafe"
)

// A sharedValue is the one copy of a value of a shared component. It is never written.
type sharedValue struct {
	ptr    unsafe.Pointer
	id     uint64
	chunks []*Chunk // all that have it
	groups int32
	// unsorted is set when chunks may be out of the order of iteration. Sorting waits for a reader.
	unsorted atomic.Bool
}

// listedAt returns where c notes its place in the chunks of s, which is one of its values.
func (c *Chunk) listedAt(s *sharedValue) *int32 { return &c.listed[slices.Index(c.group.values, s)] }

// list adds c to the chunks of each of its shared values.
func (c *Chunk) list() {
	c.listed = resized(c.listed, len(c.group.values))
	for i, s := range c.group.values {
		if n := len(s.chunks); n > 0 && s.chunks[n-1].order() > c.order() {
			s.unsorted.Store(true)
		}
		c.listed[i], s.chunks = int32(len(s.chunks)), append(s.chunks, c)
	}
}

// unlist undoes list.
func (c *Chunk) unlist() {
	for i, s := range c.group.values {
		n := len(s.chunks) - 1
		last := s.chunks[n]
		s.chunks[c.listed[i]], *last.listedAt(s) = last, c.listed[i]
		s.chunks[n], s.chunks = nil, s.chunks[:n]
	}
	c.reordered()
}

// reordered notes that c's place among the chunks of its shared values may have changed.
func (c *Chunk) reordered() {
	for _, s := range c.group.values {
		if len(s.chunks) > 1 {
			s.unsorted.Store(true)
		}
	}
}

// chunksOf returns the chunks that have s, in the order of iteration. Readers may call it at once.
func (w *World) chunksOf(s *sharedValue) []*Chunk {
	if !s.unsorted.Load() {
		return s.chunks
	}
	w.setup.Lock()
	defer w.setup.Unlock()
	if s.unsorted.Load() {
		slices.SortFunc(s.chunks, func(a, b *Chunk) int { return cmp.Compare(a.order(), b.order()) })
		for i, c := range s.chunks {
			*c.listedAt(s) = int32(i)
		}
		s.unsorted.Store(false)
	}
	return s.chunks
}
