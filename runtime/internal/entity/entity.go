// Package entity hands out entity handles and records where each entity is stored.
package entity

import (
	"cmp"
	"fmt"
)

// An Entity is a handle: a slot's index and the generation that the slot had
// when the entity was made. Live generations start at 1, so the zero handle
// matches no slot.
type Entity struct{ index, gen uint32 }

// The top bits of a generation keep apart what must never compare equal: a free
// slot matches no handle, and a provisional handle matches no slot.
const (
	freeBit        = 1 << 31
	provisionalBit = 1 << 30
	// MaxGeneration is the last generation of a slot, which is then retired.
	MaxGeneration = provisionalBit - 1
)

// IsZero reports whether e is the zero handle, which is never alive.
func (e Entity) IsZero() bool { return e == Entity{} }

// Compare returns -1, 0 or +1. It orders by index and then by generation, so the zero handle comes first.
func (e Entity) Compare(other Entity) int {
	return cmp.Or(cmp.Compare(e.index, other.index), cmp.Compare(e.gen, other.gen))
}

// String returns the index and generation, as in "12v3".
func (e Entity) String() string {
	switch {
	case e.IsZero():
		return "none"
	case IsProvisional(e):
		return fmt.Sprintf("provisional %d", e.index)
	}
	return fmt.Sprintf("%dv%d", e.index, e.gen)
}

// The accessors are functions because users see Entity's methods.

// Index returns the slot of e, or the ordinal of a provisional handle.
func Index(e Entity) uint32 { return e.index }

// Generation returns the generation of e.
func Generation(e Entity) uint32 { return e.gen }

// Bits returns e as one number.
func Bits(e Entity) uint64 { return uint64(e.gen)<<32 | uint64(e.index) }

// Provisional returns the handle of the ordinal'th spawn of the recording that stamp identifies.
func Provisional(stamp, ordinal uint32) Entity {
	return Entity{ordinal, provisionalBit | stamp&MaxGeneration}
}

// IsProvisional reports whether e came from [Provisional].
func IsProvisional(e Entity) bool { return e.gen&provisionalBit != 0 }
