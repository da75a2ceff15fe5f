// Package sched runs a generated schedule on a world.
//
// The order of systems and the edges between them come as data. A phase is cut
// at its barriers into segments; a segment runs either on the calling goroutine
// alone, or on the pool with each system starting when those it waits for end.
// A system's rows are cut into parts. What a part records is kept apart and
// joined in the order of the rows, so every way of running gives the same world.
package sched

import (
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// A Schedule is a set of systems in order. It is never changed.
type Schedule struct {
	Name                                    string
	Startup, Pre, Fixed, Update, Post, Draw []Node
	Exit, Enter                             []Node
}

// The phases, as indices of [Schedule.phases].
const (
	startup = iota
	exit
	enter
	pre
	fixed
	update
	post
	draw
	numPhases
)

func (s *Schedule) phases() [numPhases][]Node {
	return [...][]Node{s.Startup, s.Exit, s.Enter, s.Pre, s.Fixed, s.Update, s.Post, s.Draw}
}

// A Node is a system in its place.
type Node struct {
	System *System
	After  []Edge
}

// An Edge makes a system wait for the node at index From of the same phase.
type Edge struct {
	From   int
	Reason string
}

// A System is a user's function with all that its declaration says. The
// generated Run finds each thing by its index in the list that names it here.
type System struct {
	Package string   // import path
	Name    string   // qualified by the package's name
	Was     []string // its names in earlier saves, as written
	Func    any      // the user's own, by which App.Run finds it
	Run     func(*Call) error
	If      func(*Call) bool
	// For a system that is a var, Func is the instance that Run calls, and Var the var's first value.
	// Own is the func that the var is given if another system may be the same instance.
	Var, Own any
	// IfTakesTime is set when If has a meaning only just before the system.
	IfTakesTime bool
	// On lists the values of enter= or exit=. If tests those of in=.
	On    []store.StateValue
	Every time.Duration
	// When spells the options that decide whether it runs, for people.
	When []string

	// Rejected is set when the analyzer had findings in the package.
	Rejected        bool
	Exclusive, Sync bool
	TakesWorld      bool
	Split           bool
	// PerEntity is set when the function is called for each row, and so cannot tell how the rows are divided.
	PerEntity bool
	// Pure is set when the function only computes on its own rows, and If on its arguments,
	// so that nobody can tell if its calls are interleaved with those of its neighbours.
	Pure bool
	// Fusable is Pure, but for If, in the output of the first release.
	Fusable  bool
	Commands bool
	Rand     bool

	Rows      *store.Filter // nil for a system that runs once
	Resources []store.Term
	Reduce    []Reduction
	Queries   []store.Filter
	Lookups   []store.Term
	Related   []*store.Type
	Links     []*store.Type
	Reads     []*store.Type // events
	Sends     []*store.Type

	Added, Removed, Changed []*store.Type
	ChangedResources        []*store.Type
	Touched                 []*store.Type
	Old                     []*store.Type
}

// A Reduction is a resource in reduce=.
type Reduction struct {
	Type *store.Type
	// Merge is given pointers to two values of Type.
	Merge func(resource, partial unsafe.Pointer)
}

// spec returns what a world has to know of the system, in the given phase.
func (s *System) spec(phase int) *world.SystemSpec {
	return &world.SystemSpec{
		SystemID: world.SystemID{Package: s.Package, Name: s.Name},
		Was:      s.Was,
		Draw:     phase == draw,
		Gated:    s.gated() && phase != startup,
		Reads:    s.Reads,
		Added:    s.Added, Removed: s.Removed, Changed: s.Changed, Old: s.Old,
		ChangedResources: s.ChangedResources,
	}
}

// types returns every type that the system names.
func (s *System) types() []*store.Type {
	var all []*store.Type
	terms := func(terms []store.Term) {
		for _, t := range terms {
			all = append(all, t.Type)
		}
	}
	if s.Rows != nil {
		terms(s.Rows.Columns)
	}
	for _, q := range s.Queries {
		terms(q.Columns)
	}
	terms(s.Resources)
	terms(s.Lookups)
	for _, r := range s.Reduce {
		all = append(all, r.Type)
	}
	return append(append(append(all, s.Reads...), s.Sends...), s.Old...)
}
