package entity

import "math"

// A Slot says where an entity's row is. It holds no pointer, so the collector
// skips the table. In a free slot, Row is the next free index plus one.
type Slot struct {
	gen        uint32
	Chunk, Row uint32
}

// A Table maps handles to slots. The zero value is empty.
type Table struct {
	slots []Slot
	free  uint32 // the most recently freed index plus one
	live  int
}

// Len returns the number of live entities.
func (t *Table) Len() int { return t.live }

// Find returns the slot of e, or nil unless e is alive. It is good until the next New.
func (t *Table) Find(e Entity) *Slot {
	if uint(e.index) < uint(len(t.slots)) && t.slots[e.index].gen == e.gen {
		return &t.slots[e.index]
	}
	return nil
}

// Slot returns the slot of an entity that is known to be alive.
func (t *Table) Slot(e Entity) *Slot { return &t.slots[e.index] }

// At returns the entity that is known to live at index.
func (t *Table) At(index uint32) Entity { return Entity{index, t.slots[index].gen} }

// New makes an entity whose row is at the given place.
func (t *Table) New(chunk, row uint32) Entity {
	t.live++
	if t.free == 0 {
		return t.extend(chunk, row)
	}
	index := t.free - 1
	s := &t.slots[index]
	t.free = s.Row
	*s = Slot{s.gen&^freeBit + 1, chunk, row}
	return Entity{index, s.gen}
}

// NewRun fills out with new entities whose rows are consecutive.
func (t *Table) NewRun(out []Entity, chunk, row uint32) {
	i, free, slots := 0, t.free, t.slots
	for ; i < len(out) && free != 0; i++ {
		index := free - 1
		s := &slots[index]
		gen := s.gen&^freeBit + 1
		free = s.Row
		*s = Slot{gen, chunk, row + uint32(i)}
		out[i] = Entity{index, gen}
	}
	t.free = free
	for ; i < len(out); i++ {
		out[i] = t.extend(chunk, row+uint32(i))
	}
	t.live += len(out)
}

func (t *Table) extend(chunk, row uint32) Entity {
	if uint64(len(t.slots)) == math.MaxUint32 {
		panic("ecs: the world has used all of its 4,294,967,295 entity slots")
	}
	t.slots = append(t.slots, Slot{1, chunk, row})
	return Entity{uint32(len(t.slots) - 1), 1}
}

// Free ends a live entity. A slot whose generations are used up is never
// handed out again, so that no stale handle can come back to life.
func (t *Table) Free(e Entity) {
	t.live--
	t.slots[e.index] = Slot{gen: e.gen | freeBit, Row: t.free}
	if e.gen < MaxGeneration {
		t.free = e.index + 1
	}
}

// FreeRun ends live entities, last first, so that NewRun reuses them in their old order.
func (t *Table) FreeRun(es []Entity) {
	free, slots := t.free, t.slots
	for i := len(es) - 1; i >= 0; i-- {
		e := es[i]
		slots[e.index] = Slot{gen: e.gen | freeBit, Row: free}
		if e.gen < MaxGeneration {
			free = e.index + 1
		}
	}
	t.free = free
	t.live -= len(es)
}
