package kernel

// A Root is where a kernel's memory starts: a parameter of the system, or a
// package variable.
type Root struct {
	Param int     // index among the parameters, receiver first; -1 for a variable
	Pkg   Package // of a variable
	Name  string

	// Column is set when each row has a value of its own. Other roots are
	// never written.
	Column bool
	Size   int64 // of a column's element, on amd64
	// Plain is set for a column that holds only numbers of 4 or 8 bytes. A
	// store to one may put back a neighbour of the fields that it changes.
	Plain bool
}

// A Place is a number or a bool in memory. Equal places are one *Place.
type Place struct {
	Root  *Root
	Steps []Step
	Type  Type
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

// A Step is a part of the way to a place. Sizes and offsets are those of amd64.
type Step struct {
	Kind   StepKind
	Name   string // of a Field
	Index  int64  // of an Element
	Offset int64  // of a Field, an Element or a Length
	Size   int64  // of an array's or a slice's element
	Len    int64  // of an array
}

// Offset returns how far into its row a column's place is.
func (p *Place) Offset() int64 {
	var offset int64
	for _, s := range p.Steps {
		offset += s.Offset
	}
	return offset
}
