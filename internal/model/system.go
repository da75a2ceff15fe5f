package model

import "slices"

// A Phase is a part of the frame. The constants are in running order.
type Phase uint8

// The phases.
const (
	Startup Phase = iota
	Pre
	Fixed
	Update
	Post
	Draw
	NumPhases
)

// String returns the phase as phase= spells it.
func (p Phase) String() string {
	return [...]string{"startup", "pre", "fixed", "update", "post", "draw"}[p]
}

// A Mode says how often one run of a system calls its function.
type Mode uint8

// The modes.
const (
	Once       Mode = iota
	EachEntity      // for each matching entity
	EachChunk       // for each run of matching rows in a chunk
)

// A System is a //ecs:system function, or a method of a resource.
type System struct {
	// Name.Ident is "Move" for a function and "Index.Add" for a method.
	Name Name
	Pos  Pos
	// Method is the method's own name, or empty. Params[0] is then the receiver.
	Method       string
	Params       []Param
	ReturnsError bool
	Mode         Mode
	Filter       Filter
	Phase        Phase

	// Added, Removed and Changed select entities; one that any of them selects is visited.
	// Removed never comes with the other two, and only in EachEntity mode.
	Added, Removed, Changed []Data
	// ChangedResources are the resources in changed=: the system runs if any changed.
	ChangedResources []Data
	// Touched skips a chunk unless one of these may have been written.
	Touched []Data

	After, Before []Order
	Conditions    []Condition
	// Was lists the names that saved worlds may know the system by.
	Was []FormerName

	// Exclusive and Sync are also set by a *ecs.World parameter.
	Exclusive, Sync  bool
	Serial, Parallel bool
	// SIMD insists on a kernel, and AutoSIMD asks for one where it pays. At most one is set.
	SIMD, AutoSIMD bool

	// Split is set when the system's chunks may be spread over workers.
	// Otherwise WhyNotSplit gives the reason, to follow "not split: ".
	Split       bool
	WhyNotSplit string
}

// TakesWorld reports whether a parameter gives the system the whole world.
func (s *System) TakesWorld() bool {
	return slices.ContainsFunc(s.Params, func(p Param) bool { return p.Kind.Info().Scope == WholeWorld })
}

// An Order is one name in after= or before=.
type Order struct {
	System Name
	Pos    Pos
}

// A FormerName is one name in was=, as it is written.
type FormerName struct {
	Text string
	Pos  Pos
}

// A Condition is one function in if=. Its parameters are read-only resources
// and ecs.Time.
type Condition struct {
	Func   Name
	Pos    Pos
	Negate bool
	Params []Param
}
