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
	free      [][]page // by class
	slab      unsafe.Pointer
	slabLeft  int
	slabPages int // in the last slab; each is twice the one before
}

func (p *pagePool) get(t *Type, class uint8) page {
	if int(class) < len(p.free) {
		if free := p.free[class]; len(free) > 0 {
			pg := free[len(free)-1]
			p.free[class] = free[:len(free)-1]
			return pg
		}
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
	if p.free == nil {
		p.free = make([][]page, fullClass+1)
	}
	p.free[class] = append(p.free[class], pg)
}
