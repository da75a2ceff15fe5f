package entity

import "unsafe"

// Parts is an Entity's two numbers, for kernels, which compute with nothing else.
type Parts struct{ Index, Generation uint32 }

// Defined is satisfied by Entity, and by the types that are defined as it.
type Defined interface{ ~struct{ index, gen uint32 } }

// PartsOf returns the numbers of *e, in place.
func PartsOf[E Defined](e *E) *Parts {
	// The constraint gives E the fields of Parts, but for their names.
	return (*Parts)(unsafe.Pointer(e))
}

// Of returns the entity that has these numbers.
func Of(index, generation uint32) Entity { return Entity{index, generation} }
