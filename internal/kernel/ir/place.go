package ir

import (
	"go/types"
	"strings"
	"unicode"
)

// Sizes lays out the data of kernels. Go does it alike on all 64-bit machines,
// and only those can have a back end.
var Sizes = types.SizesFor("gc", "amd64")

// A Root is where a kernel's memory starts.
type Root struct {
	// Param is the index among the parameters, receiver first, or -1 for a package
	// variable. Each scratch column has a number of its own, beyond the parameters.
	Param int
	Pkg   Package // of a variable
	Name  string
	Role  Role

	// Column is set when each row has a value of its own. A back end writes no other root.
	Column bool
	Size   int64 // of a column's element
	// Plain is set for a column that holds only numbers of 4 or 8 bytes. A
	// store to one may put back a neighbour of the fields that it changes.
	Plain bool
}

// A Role says what a root is to the Go code around a kernel. It is nothing to a back end.
type Role uint8

// The roles.
const (
	// Data is a parameter or a package variable. For *ecs.Rand it is the rows' entities.
	Data Role = iota
	// A Companion comes with a parameter: whether an optional component is there, the
	// key of the random numbers, or a slice of what a query or an event reader yields.
	Companion
	// A Total is what the system writes of a resource or a chunk component, which each row passes on to the next.
	Total
	// A Service is a parameter that has only methods, such as *ecs.Commands.
	Service
	// Found is the result of a [Code] that is Whole.
	Found
	// Scratch is a column of one number, that passes between Go and a back end.
	Scratch
	// Reach is the most rounds that this call allows a loop whose count is not known before it.
	Reach
)

// A Place is a number or a bool in memory. Equal places are one *Place.
type Place struct {
	Root  *Root
	Steps []Step
	Type  Type
	Named bool // it is declared with a type of another name
}

// A StepKind says how a step leads from a value to a part of it.
type StepKind uint8

// The kinds of step. A column's places have only the first two.
const (
	Field      StepKind = iota
	Element             // of an array, at a constant index
	ArrayIndex          // of an array, at the next index of the Fetch
	SliceIndex          // of a slice, likewise
	Length              // of a slice
)

// A Step is a part of the way to a place.
type Step struct {
	Kind   StepKind
	Name   string // of a Field
	Index  int64  // of an Element
	Offset int64  // of a Field, an Element or a Length
	Size   int64  // of an array's or a slice's element
	Len    int64  // of an array
	// Mirror is set for a Field that generated code cannot name. It spells a struct
	// type with the same layout, whose field of that name it can.
	Mirror string
	// OfEntity is set for a Field of an ecs.Entity, as ecsimpl.Parts names it, or for [EntityBits].
	OfEntity bool
	// OfPointer is set where the slice is really a pointer, which starts alike. The
	// index is then 0, and the Length is at offset 0 and tells only whether it is nil.
	OfPointer bool
}

// EntityBits names both fields of an entity as one Uint64, which may only be loaded.
const EntityBits = "Bits"

// Offset returns how far into its row a column's place is.
func (p *Place) Offset() int64 {
	var offset int64
	for _, s := range p.Steps {
		offset += s.Offset
	}
	return offset
}

// Hint returns a name for a variable that holds the place's value, such as pX for p.X.
func (p *Place) Hint() string {
	words := strings.FieldsFunc(p.String(), func(r rune) bool { return strings.ContainsRune(".[]", r) })
	for i := 1; i < len(words); i++ {
		word := []rune(words[i])
		words[i] = string(unicode.ToUpper(word[0])) + string(word[1:])
	}
	return strings.Join(words, "")
}
