// Package graph orders a schedule's systems and derives which must wait for which.
package graph

import "github.com/ecsgen/ecsgen/internal/model"

// A Schedule is the dependency graph of one schedule declaration.
type Schedule struct {
	Decl *model.Schedule
	// Packages are those whose systems it runs, in source order; the one that
	// declares it comes last.
	Packages []*model.Package
	// Phases holds each phase's systems in their total order.
	Phases [model.NumPhases][]Node
}

// A Node is a system in its place.
type Node struct {
	Package *model.Package
	System  *model.System
	// After lists, by rising From, the earlier systems that this one waits for.
	// An edge that other edges imply may be left out.
	After []Edge
}

// An Edge makes a system wait for the node at index From of the same phase.
type Edge struct {
	From   int
	Reason string
}
