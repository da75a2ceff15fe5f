package entity

import "slices"

// FromBits undoes [Bits].
func FromBits(bits uint64) Entity { return Entity{uint32(bits), uint32(bits >> 32)} }

// Dead appends the last handle of each slot that holds no entity: first those
// that New will reuse, in its order, then the retired ones.
func (t *Table) Dead(out []Entity) []Entity {
	end := len(out) + len(t.slots) - t.live
	out = slices.Grow(out, end-len(out))
	for next := t.free; next != 0; next = t.slots[next-1].Row {
		out = append(out, Entity{next - 1, t.slots[next-1].gen &^ freeBit})
	}
	for i := 0; len(out) < end; i++ {
		if t.slots[i].gen == MaxGeneration|freeBit {
			out = append(out, Entity{uint32(i), MaxGeneration})
		}
	}
	return out
}

// Restore gives the table the dead slots of [Table.Dead] and room for live
// entities. It leaves the other slots as they are, so the caller must Place
// each entity whose row may have changed.
func (t *Table) Restore(live int, dead []Entity) {
	n := live + len(dead)
	t.slots = slices.Grow(t.slots, max(n-len(t.slots), 0))[:n]
	t.free, t.live = 0, n
	t.FreeRun(dead)
}
