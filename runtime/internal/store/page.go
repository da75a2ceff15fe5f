package store

import (
	"math/bits"
	"unsafe"
)

// A chunk's capacity is 1<<class rows.
const (
	fullClass = 12
	// ChunkRows is the most rows that a chunk holds. It is the same for every
	// archetype, so that a whole chunk can change archetype without moving a row.
	ChunkRows = 1 << fullClass

	slabBytes = 2 << 20
)

// classFor returns the least class that holds so many rows, or the full one.
func classFor(rows int) uint8 { return uint8(min(bits.Len(uint(rows-1)), fullClass)) }

// A page is the memory of one column of one chunk.
type page struct {
	data unsafe.Pointer
	room unsafe.Pointer // Buffer: the inline elements
}

// A pagePool recycles the pages of one component. Full pages are cut from
// slabs, so that a loop over many chunks mostly walks straight through memory.
type pagePool struct {
	classes   []pageClass
	slab      unsafe.Pointer
	slabLeft  int
	slabPages int // in the last slab; each is twice the one before
}

// A pageClass is a pool's pages of one size.
type pageClass struct {
	free []page
	lent int
	peak int // of lent, since the last trimming
}

func (p *pagePool) get(t *Type, class uint8) page {
	if int(class) >= len(p.classes) {
		p.classes = append(p.classes, make([]pageClass, int(class)+1-len(p.classes))...)
	}
	c := &p.classes[class]
	c.lent++
	c.peak = max(c.peak, c.lent)
	if n := len(c.free); n > 0 {
		pg := c.free[n-1]
		c.free = c.free[:n-1]
		return pg
	}
	var pg page
	if t.inline > 0 {
		pg.room = t.element.Alloc(t.inline << class)
	}
	if class < fullClass || t.Size == 0 {
		pg.data = t.Alloc(1 << class)
		return pg
	}
	if p.slabLeft == 0 {
		p.slabPages = max(1, min(2*p.slabPages, int(slabBytes/ChunkRows/t.Size)))
		p.slab, p.slabLeft = t.memory.alloc(p.slabPages*ChunkRows), p.slabPages
	}
	pg.data = t.At(p.slab, (p.slabPages-p.slabLeft)*ChunkRows)
	p.slabLeft--
	return pg
}

// put takes back a page that holds no pointers any more.
func (p *pagePool) put(pg page, class uint8) {
	c := &p.classes[class]
	c.free = append(c.free, pg)
	c.lent--
}

// trim reports whether it has dropped the free pages, and whether any of those was cut from a slab.
func (p *pagePool) trim(t *Type, how Trimming) (dropped, holes bool) {
	row := t.Size
	if t.inline > 0 {
		row += uintptr(t.inline) * t.element.Size
	}
	var idle, needed uintptr
	for class := range p.classes {
		c, size := &p.classes[class], row<<class+cacheLine
		n := min(how.needed(c.lent, c.peak), c.lent+len(c.free))
		idle, needed = idle+uintptr(c.lent+len(c.free)-n)*size, needed+uintptr(n)*size
		c.peak = c.lent
	}
	if !how.frees(idle, needed) {
		return false, false
	}
	holes = len(p.classes) > fullClass && len(p.classes[fullClass].free) > 0
	for class := range p.classes {
		p.classes[class].free = nil
	}
	if holes {
		*p = pagePool{classes: p.classes}
	}
	return true, holes
}
