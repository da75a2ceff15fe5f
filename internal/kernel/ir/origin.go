package ir

import (
	"go/constant"
	"slices"
)

// An Origin is what a kernel was made from, and is stale without.
type Origin struct {
	Sources   []Source
	Constants []Constant
	// Builtins are the predeclared functions called, which a new file could shadow.
	Builtins []string
	// Inlined names the helpers, for reports.
	Inlined []string
}

// A Source is a file that holds part of a kernel's meaning.
type Source struct {
	// Owner is the package that embeds the file; unset for the system's own.
	Owner Package
	Name  string // relative to the owner's directory, with slashes
	Hash  string
}

// A Package identifies a Go package.
type Package struct{ Path, Name string }

// A Constant is a named constant that the body uses.
type Constant struct {
	Pkg  Package
	Name string
	// Value is an untyped Go constant expression that equals it exactly.
	Value string
	// Kind is constant.Int or constant.Float for a number: 2 and 2.0 are equal,
	// but do not divide alike.
	Kind constant.Kind
}

// AppendNew appends those of more that are not in the list yet, as suits the lists of a kernel.
func AppendNew[T comparable](list []T, more ...T) []T {
	for _, x := range more {
		if !slices.Contains(list, x) {
			list = append(list, x)
		}
	}
	return list
}
