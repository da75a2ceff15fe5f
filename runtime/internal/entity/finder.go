package entity

import "unsafe"

// A Finder finds any entity's value of one component. It is here, beside the
// slots, so that Find is small enough to be inlined into a user's loop.
type Finder struct {
	Table *Table
	Pages []Page // by chunk
}

// A Page is where a chunk's values are. It is zero for a chunk without the component.
type Page struct {
	First  unsafe.Pointer
	Stride uintptr
}

// Find returns e's value, or nil.
func (x *Finder) Find(e Entity) unsafe.Pointer {
	if slots := x.Table.slots; uint(e.index) < uint(len(slots)) {
		if s := &slots[e.index]; s.gen == e.gen {
			p := x.Pages[s.Chunk]
			return unsafe.Add(p.First, uintptr(s.Row)*p.Stride) // nil plus nothing for a zero Page
		}
	}
	return nil
}
