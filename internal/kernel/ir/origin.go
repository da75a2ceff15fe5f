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
	// Promotions are the methods called through an embedded field, which a new file could shadow too.
	Promotions []Promotion
	// Variables are those whose types decide a method or a length, and might be inferred from any file.
	Variables []Variable
	// Inlined names the helpers, for reports.
	Inlined []string
}

// A Source is a file that holds part of a kernel's meaning.
type Source struct {
	// Owner is the package that embeds the file; unset for the system's own.
	Owner Package
	Name  string // relative to the owner's directory, with slashes
	Hash  string
	// Library is set, in place of Name and Hash, for all of an owner that embeds nothing.
	Library *Library
}

// A Library is a package of another module. It is guarded by the module's version or,
// where the module is a copy that can be edited, by its source on disk. The fields are
// those of ecsimpl.KernelLibrary.
type Library struct {
	Package, Module string
	Release, Hash   string
	Anchor          *Anchor // or nil
}

// An Anchor is a function or a method, by which a program finds the source of its module.
type Anchor struct {
	Pkg      Package
	Name     string // of the function, or of the method's type
	TypeArgs []string
	Method   string
	Pointer  bool // the method takes one
}

// A Promotion is a method that a type has from a field that it embeds.
type Promotion struct {
	Type   TypeName
	Method string
	Depth  int // how many embedded fields lead to it
}

// A Variable is a package variable.
type Variable struct {
	Pkg  Package
	Name string
	Type TypeName
}

// A TypeName is how generated code spells a type.
type TypeName struct {
	Prefix string  // such as "*" or "[][4]"
	Pkg    Package // unset for a predeclared type
	Name   string
	Args   []TypeName
}

// Builtins are the predeclared functions that a kernel computes, and whose names a package might come to declare.
var Builtins = []string{"len", "min", "max", "copy", "clear"}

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
