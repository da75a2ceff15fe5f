package ecsimpl

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Integer is satisfied by the types that can be states.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// A StateValue is one value of a state.
type StateValue = store.StateValue

// DeclareState is [Declare] for a state S. Scoped is ecs.Scope[S].
func DeclareState[S Integer, Scoped any](d *Decl, constants ...shape.Constant) {
	store.DeclareState[S, Scoped](d, constants)
}

// ScopeOf returns the Decl of ecs.Scope of the state that d describes.
func ScopeOf(d *Decl) *Decl { return d.Scope() }

// Constant gives a value of a state the name that scenes and the inspector show.
func Constant[S Integer](name string, value S) shape.Constant {
	return shape.Constant{Name: name, Bits: bitsOf(value)}
}

// ValueOf returns a value of the state that d describes.
func ValueOf[S Integer](d *Decl, value S) StateValue { return StateValue{Type: d, Bits: bitsOf(value)} }

// bitsOf leaves out the sign's extension beyond the size of S.
func bitsOf[S Integer](value S) uint64 {
	unused := 64 - 8*unsafe.Sizeof(value)
	return uint64(value) << unused >> unused
}
