package entity

import (
	"math"
	"slices"
)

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
		t.extend(1)[0] = Slot{1, chunk, row}
		return Entity{uint32(len(t.slots) - 1), 1}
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
	for i < len(out) && free != 0 {
		// Free slots mostly follow one another. Counting through those spares each the wait for the link before.
		for index := free - 1; ; index++ {
			s := &slots[index]
			gen := s.gen&^freeBit + 1
			free = s.Row
			*s = Slot{gen, chunk, row + uint32(i)}
			out[i] = Entity{index, gen}
			i++
			if free-2 != index || i == len(out) {
				break
			}
		}
	}
	t.free = free
	if fresh := out[i:]; len(fresh) > 0 {
		first := uint32(len(slots))
		added := t.extend(len(fresh))[:len(fresh)]
		for k := range fresh {
			added[k], fresh[k] = Slot{1, chunk, row + uint32(i+k)}, Entity{first + uint32(k), 1}
		}
	}
	t.live += len(out)
}

// extend adds n slots, which the caller must write.
func (t *Table) extend(n int) []Slot {
	first := len(t.slots)
	if uint64(first)+uint64(n) > math.MaxUint32 {
		panic("ecs: the world has used all of its 4,294,967,295 entity slots")
	}
	if first+n > cap(t.slots) {
		t.grow(first + n)
	}
	t.slots = t.slots[:first+n]
	return t.slots[first:]
}

// Reserve makes room for n more entities.
func (t *Table) Reserve(n int) {
	if need := t.live + n; need > cap(t.slots) {
		t.grow(need)
	}
}

// grow makes room for need slots. A small table grows faster than append would have it.
func (t *Table) grow(need int) {
	if now := cap(t.slots); now < 1<<14 {
		t.slots = append(make([]Slot, 0, max(need, 4*now, 16)), t.slots...)
	} else {
		t.slots = slices.Grow(t.slots, need-len(t.slots))
	}
}

// Place records that the entities are consecutive rows of a chunk.
func (t *Table) Place(entities []Entity, chunk, row uint32) {
	slots := t.slots
	for i, e := range entities {
		slots[e.index] = Slot{e.gen, chunk, row + uint32(i)}
	}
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
