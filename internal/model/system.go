package model

import (
	"slices"
	"time"
)

// A Phase is a part of the frame. The constants up to Draw are in running order.
type Phase uint8

// The phases.
const (
	Startup Phase = iota
	Pre
	Fixed
	Update
	Post
	Draw
	// These two run when a state changes, which may be before Pre and before each step of Fixed.
	Exit
	Enter
	NumPhases
)

// String returns the phase as phase= spells it, or the key that stands in place of that.
func (p Phase) String() string {
	return [...]string{"startup", "pre", "fixed", "update", "post", "draw", "exit", "enter"}[p]
}

// Transitional reports whether the phase runs only when a state changes.
func (p Phase) Transitional() bool { return p == Exit || p == Enter }

// A Mode says how often one run of a system calls its function.
type Mode uint8

// The modes.
const (
	Once       Mode = iota
	EachEntity      // for each matching entity
	EachChunk       // for each run of matching rows in a chunk
)

// A System is a //ecs:system function, a method of a resource, or a var that holds an instance.
type System struct {
	// Name.Ident is "Move" for a function and "Index.Add" for a method.
	Name Name
	Pos  Pos
	// Method is the method's own name, or empty. Params[0] is then the receiver.
	Method string
	// Instance is the value of a system that is a var, or nil.
	Instance     *Instance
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

	// Last puts the system behind the others of its phase, whatever their package, before After and Before apply.
	Last          bool
	After, Before []Order
	Conditions    []Condition
	// In lists the values of in=: for each state type among them, one must hold.
	// On lists those of enter= or exit=, as Phase says: any one runs the system.
	In, On []StateValue
	Every  time.Duration
	// Was lists the names that saved worlds may know the system by.
	Was []FormerName

	// Defaults lists the options above that it has from //ecs:defaults.
	Defaults []Default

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

// A Default is a flag of //ecs:defaults, or a key with one of its values, as it is written.
type Default struct {
	Text string
	Pos  Pos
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
