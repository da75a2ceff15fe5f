package entity

// Upcoming fills out with the handles that the next calls of [Table.New] will return, if none is freed first.
func (t *Table) Upcoming(out []Entity) {
	free, fresh := t.free, uint32(len(t.slots))
	for i := range out {
		if free == 0 {
			out[i] = Entity{fresh, 1}
			fresh++
			continue
		}
		s := &t.slots[free-1]
		out[i], free = Entity{free - 1, s.gen&^freeBit + 1}, s.Row
	}
}
