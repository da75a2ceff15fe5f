package entity

// Occupant returns the entity that lives at index, if any does.
func (t *Table) Occupant(index uint32) (Entity, bool) {
	if uint(index) >= uint(len(t.slots)) || t.slots[index].gen&freeBit != 0 {
		return Entity{}, false
	}
	return t.At(index), true
}
