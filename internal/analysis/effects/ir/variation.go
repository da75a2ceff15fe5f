package ir

import "cmp"

// IsVariation reports whether an effect of kind k matters only to a deterministic schedule.
func (k Kind) IsVariation() bool { return Varying <= k && k <= Mention }

// A Rank places an operation in two topological orders of its function, with the
// back edges of loops left out. One takes the first branch of each fork first and
// the other the last, so they disagree about operations that exclude each other.
type Rank [2]int32

// Before reports whether an operation of rank r may lead to one of rank next,
// other than round a loop.
func (r Rank) Before(next Rank) bool { return r[0] < next[0] && r[1] < next[1] }

// A Repeat says how a call, or a note of kind MapOrder, stands to a loop over a map.
type Repeat uint8

// The values.
const (
	Plain     Repeat = iota
	Orderless        // the note's loop leaves the same result in any order, if its calls change nothing
	PerEntry         // the call is in the body of such a loop
	Counts           // the note is of len(m), which matters only while maps.DeleteFunc works on m
)

// An Initializer is the initial value of some package variables, or a statement
// at the top of an init function.
type Initializer struct {
	Func       string // the identifier of the function that it is part of
	Start, End Position
	// Sets and Uses list variables. Those of an init function have no package.
	// What the code writes or names through calls is left to the solver.
	Sets, Uses []Name
}

// Covers reports whether a line and column of the initializer's file lie in it.
func (init *Initializer) Covers(line, col int) bool {
	compare := func(p Position) int { return cmp.Or(cmp.Compare(line, int(p.Line)), cmp.Compare(col, int(p.Col))) }
	return compare(init.Start) >= 0 && compare(init.End) < 0
}

// The texts of the effects that have a remedy of their own.
const (
	LeavesTies        = "sorts a map's entries in a way that may leave ties"
	WritesInMapOrder  = "makes changes in the order of a map"
	ReadsInMapOrder   = "reads a map that it is deleting from, in the map's order"
	EncodesInAnyOrder = "may encode a map's entries in any order"
	UsesConcurrent    = "uses a result that depends on timing"
	UsesLocalZone     = "uses the local time zone"
	ShowsAddress      = "turns an address into text or a number"
	DividesComplex    = "divides complex numbers"
	TimesComplex      = "multiplies complex numbers"
)
