package shape

import (
	"cmp"
	"slices"
	"unsafe"
)

// A Capture copies a set of values deeply, so that what shared memory among the
// originals shares it among the copies. It reuses its memory for the next set.
//
// Which slices overlap is known only once all have been seen, so values that can
// share memory are copied by [Capture.Finish]. Others cost no more than their copy.
type Capture struct {
	Heap
	pending []task
	survey  survey
	copier  Copier
	blocks  []block // of the copies, by address
	cloned  int     // how many references Clone methods copied
	shared  bool    // some value could share memory
}

// A task is n values to be copied.
type task struct {
	shape    *Shape
	dst, src unsafe.Pointer
	n        int
}

// Rewind begins a new set. The earlier copies are no longer good.
func (c *Capture) Rewind() {
	c.Heap.Rewind()
	c.release()
	c.blocks, c.shared = c.blocks[:0], false
}

// release lets go of the originals.
func (c *Capture) release() {
	clear(c.pending)
	c.pending = c.pending[:0]
	c.survey.reset()
	c.copier.reset(&c.Heap)
}

// Copy has n values at dst become copies of those at src, which must stay as
// they are until Finish. The shape must pass Check(InMemory). Copy may [Fail].
func (c *Capture) Copy(s *Shape, dst, src unsafe.Pointer, n int) {
	if s.shares {
		c.pending, c.shared = append(c.pending, task{s, dst, src, n}), true
	} else {
		c.copier.Copy(s, dst, src, n)
	}
}

// MayShare reports whether any of the values could share memory.
func (c *Capture) MayShare() bool { return c.shared }

// Pin says that the value at p has the same address after a restore, so that a slice of it or a
// pointer into it must lead there again. owner is above zero, and tells it from others.
func (c *Capture) Pin(s *Shape, p unsafe.Pointer, owner int) { c.survey.pin(s, p, Home{Owner: owner}) }

// Finish makes the copies that are pending. It may [Fail].
func (c *Capture) Finish() {
	defer c.release()
	for _, t := range c.pending {
		c.survey.values(t.shape, t.src, t.n, 0)
	}
	c.copier.begin(c.survey.blocks(c.copier.blocks))
	for _, t := range c.pending {
		c.copier.Copy(t.shape, t.dst, t.src, t.n)
	}
	// A tree whose nodes lie in one array is reentered too. Only a walk tells it from a cycle, which no checksum could follow.
	for i := 0; c.copier.reentered && i < len(c.pending); i++ {
		(&Encoder{Sum: true}).Values(c.pending[i].shape, c.pending[i].src, c.pending[i].n)
	}
	c.cloned = len(c.copier.copied)
	for i, b := range c.copier.blocks {
		b.start = c.copier.copies[i].data
		if b.start != nil {
			c.blocks = append(c.blocks, b)
		}
	}
	slices.SortFunc(c.blocks, func(a, b block) int { return cmp.Compare(a.from(), b.from()) })
}

// Restorer returns a copier for one restore of the copies, into new memory. pinned returns
// the address of a value that was pinned. The copier does not write to c.
func (c *Capture) Restorer(pinned func(owner int) unsafe.Pointer) *Copier {
	copier := &Copier{pinned: pinned, copied: make(map[origin]header, c.cloned)}
	copier.begin(c.blocks)
	return copier
}
