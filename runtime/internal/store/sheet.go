package store

import (
	"math/bits"
	"unsafe"
)

const sheetSize = 64

// A sheet is the part of a [Baseline] that covers sheetSize consecutive entity indices.
// Sheets are made on demand, and have room only for the values that they need,
// since a rare component should not cost memory for every entity.
type sheet struct {
	values unsafe.Pointer // room values of the baseline's type, if it keeps them
	taken  uint64         // a bit for each place in use
	room   uint8
	peak   uint8             // the most places in use since the last trimming
	places [sheetSize]uint8  // in values, of each remembered entity
	gens   [sheetSize]uint32 // of the remembered entity, or 0; with listed
}

// listed marks the generation of an entity that is in Baseline.lost.
const listed = 1 << 31

func (s *sheet) value(t *Type, i int) unsafe.Pointer { return t.At(s.values, int(s.places[i])) }

// roomFor returns how many values a sheet of n entities has room for. Small values get all theirs at once.
func roomFor(t *Type, n int) int {
	n = max(n, int(1024/max(t.Size, 1)), 1)
	return min(1<<bits.Len(uint(n-1)), sheetSize)
}

// take gives the i'th entity a place. t is nil if values are not kept.
func (s *sheet) take(t *Type, i int) {
	place := bits.TrailingZeros64(^s.taken)
	if t != nil && place == int(s.room) {
		s.repack(t, roomFor(t, place+1))
	}
	s.places[i], s.peak = uint8(place), max(s.peak, uint8(place+1))
	s.taken |= 1 << place
}

// free forgets the i'th entity.
func (s *sheet) free(t *Type, i int) {
	s.gens[i] = 0
	s.taken &^= 1 << s.places[i]
	if t != nil {
		t.Release(s.value(t, i), 1)
	}
}

// repack moves the values to the start of new memory.
func (s *sheet) repack(t *Type, room int) {
	values, n := t.memory.alloc(room), 0
	for i, gen := range &s.gens {
		if gen != 0 {
			t.Copy(t.At(values, n), s.value(t, i))
			s.places[i] = uint8(n)
			n++
		}
	}
	s.values, s.room, s.taken = values, uint8(room), 1<<n-1
}

// needs returns how many entities a trimming leaves room for.
func (s *sheet) needs(how Trimming) int { return how.needed(bits.OnesCount64(s.taken), int(s.peak)) }

// trim drops the empty sheets, and the room that the others do not need.
func (b *Baseline) trim(how Trimming) {
	b.all.Refresh()
	b.lost, b.lostPeak = Trimmed(b.lost, b.lostPeak, how), 0
	if b.former != nil {
		b.former.trim(how)
	}
	if how == Idle && b.trimsDue == 0 { // or a large world at rest would pay for a look at every sheet
		return
	}
	b.trimsDue = max(b.trimsDue-1, 0)
	var held, needed uintptr
	for _, s := range b.sheets {
		if s == nil {
			continue
		}
		held += unsafe.Sizeof(*s) + uintptr(s.room)*b.typ.Size
		if n := s.needs(how); n > 0 {
			needed += unsafe.Sizeof(*s) + uintptr(min(int(s.room), roomFor(b.typ, n)))*b.typ.Size
		}
	}
	frees, end := how.frees(held-needed, needed), 0
	for i, s := range b.sheets {
		if s == nil {
			continue
		}
		n := s.needs(how)
		if frees && n == 0 {
			b.sheets[i] = nil
			continue
		}
		if room := roomFor(b.typ, n); frees && room < int(s.room) {
			s.repack(b.typ, room)
		}
		s.peak, end = uint8(bits.OnesCount64(s.taken)), i+1
	}
	b.sheets = Trimmed(b.sheets[:end], 0, how)
}
