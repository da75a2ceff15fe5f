// Package model describes a package's ECS declarations as plain data.
//
// It holds no syntax and no go/types objects, so it can travel between
// packages as an analysis fact. A value that mentions a declared type carries
// that type's [Data] whole: no consumer has to look anything up.
package model

import "strings"

// Import paths of the packages that declarations and generated code name.
const (
	Module    = "github.com/ecsgen/ecsgen"
	ECSPath   = Module + "/runtime/ecs"
	ImplPath  = Module + "/runtime/ecsimpl"
	JobPath   = Module + "/runtime/job"
	ArenaPath = Module + "/runtime/arena"
	// EntityPath is the package that declares the type which ecs.Entity stands for.
	EntityPath = Module + "/runtime/internal/entity"
)

// A Package is everything that one Go package declares. Each list is in source
// order: files by name, then position.
type Package struct {
	Path, Name string
	Types      []*Type
	Queries    []*Query
	Systems    []*System
	Schedules  []*Schedule
	Namespaces []*Namespace
	// Callbacks names the func and interface types that are declared so.
	Callbacks []string

	// Constraint is the //go:build expression that the output must carry, if any.
	Constraint string
	// Cgo is set for a package that imports "C", and so may hold no assembly.
	Cgo bool
	// Scope lists the package-level names that the user declares, sorted.
	// Generated imports and helpers keep clear of them.
	Scope []string
	// Aliases give names to the types that the package uses but cannot name.
	Aliases []Alias
	// Assumptions hold for its code. They need no output.
	Assumptions Assumptions
}

// An Alias is the way to name another package's unexported or internal type.
type Alias struct{ Type, Via Name }

// Spell returns the name by which the package's code can refer to a type.
func (p *Package) Spell(typ Name) Name {
	for _, a := range p.Aliases {
		if a.Type == typ {
			return a.Via
		}
	}
	return typ
}

// Empty reports whether the package declares nothing, and so has no output.
func (p *Package) Empty() bool {
	return len(p.Types)+len(p.Queries)+len(p.Systems)+len(p.Schedules)+len(p.Namespaces)+len(p.Callbacks) == 0
}

// A Name identifies a package-level declaration.
type Name struct {
	Pkg     string // import path
	PkgName string
	Ident   string
}

// String returns the name as another package would write it.
func (n Name) String() string { return n.PkgName + "." + n.Ident }

// From returns the name as the package with the given import path would write it.
func (n Name) From(path string) string {
	if n.Pkg == path {
		return n.Ident
	}
	return n.String()
}

// A Schedule is a //ecs:schedule directive, or the one that a package with
// systems and no such directive is given.
type Schedule struct {
	Name        string
	Pos         Pos
	Uses        []string // import paths, as listed
	Implicit    bool
	Strict      bool
	Dataflow    bool
	Determinism Determinism
	Saved       bool
}

// Determinism is a level of the schedule option deterministic. Each refuses all
// that the one before it does.
type Determinism uint8

// The levels.
const (
	Unchecked   Determinism = iota
	SameMachine             // deterministic=machine
	Warned                  // plain deterministic: some differences between machines are only warnings
	Portable                // deterministic=portable
)

// MayImport reports whether Go's rule on internal packages lets the package at
// importer import the one at path.
func MayImport(importer, path string) bool {
	i := strings.LastIndex("/"+path+"/", "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix(importer+"/", path[:i])
}
