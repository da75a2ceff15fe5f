// Package kernel is the vectoriser's middle: it turns the body of a system,
// written out as a [Program] for one row, into a [Kernel] that is right for any
// number of rows at once.
//
// A kernel has no control flow that depends on a row. Assignments under a
// condition are selections, and every operation is harmless in a lane that the
// source would not have run it for. The same kernel is printed as vector
// assembly and, one row at a time, as its Go twin.
package kernel

import (
	"go/constant"
	"slices"
)

// A Kernel is the vectorised body of one system.
type Kernel struct {
	System string // "Move", or "Index.Add" for a method

	// Prelude computes, in order, what is the same for every row of a call.
	Prelude []*Value
	// Inputs are the values of Prelude that Body uses.
	Inputs []*Value
	Body   []Stmt
	// Columns are those that Body loads or stores, and Tables the other roots
	// that it reads for itself.
	Columns, Tables []*Root
	// Places is all the memory that Prelude and Body name.
	Places []*Place
	// Flat is set when every field of a stored column gets the same operations,
	// from the same field of columns of the same shape. The columns can then be
	// taken as plain arrays of numbers. Body has only values and stores.
	Flat bool

	Origin Origin
}

// Sunk reports whether the kernel loads and stores one of its columns only inside a branch.
func (k *Kernel) Sunk(column *Root) bool {
	return !slices.ContainsFunc(k.Body, func(s Stmt) bool {
		switch s := s.(type) {
		case *Value:
			return s.Op == Load && s.Place.Root == column
		case *Store:
			return s.Column == column
		}
		return false
	})
}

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

// A Stmt is a step of a kernel: a *Value, which is computed there, or a
// *Branch, *Loop, *Check or *Store. A value is in scope to the end of its list.
type Stmt interface{ stmt() }

// A Branch is code that is skipped when no lane of Mask is set.
type Branch struct {
	Mask *Value
	Body []Stmt
	// Joins are Phi values: Args[0] if Body was skipped, and otherwise Args[1].
	Joins []*Value
}

// A Loop runs Body Count times, or not at all if that is negative. Count is
// the same in every lane.
type Loop struct {
	Count, Counter *Value
	Body           []Stmt
	// While, if not nil, ends the loop after a round that leaves no lane of it set.
	While *Value
	// Joins are Phi values: Args[0] at first, and Args[1] after each round.
	// They stay in scope after the loop.
	Joins []*Value
}

// A Check stops the kernel if any lane of Fails is set, and leaves that row to the
// user's function. No store precedes a check, so the rows in hand are unchanged.
type Check struct {
	Fails *Value
	// Panics is set when the source panics for such a row.
	Panics bool
}

// A Store writes Values to Fields, which are places in Column, by rising offset.
type Store struct {
	Column *Root
	Fields []*Place
	Values []*Value
}

func (*Value) stmt()  {}
func (*Branch) stmt() {}
func (*Loop) stmt()   {}
func (*Check) stmt()  {}
func (*Store) stmt()  {}

// Walk calls visit for each statement of body, and then for those inside it.
func Walk(body []Stmt, visit func(Stmt)) {
	for _, s := range body {
		visit(s)
		switch s := s.(type) {
		case *Branch:
			Walk(s.Body, visit)
		case *Loop:
			Walk(s.Body, visit)
		}
	}
}

// Count returns how many statements of type S body has, at any depth.
func Count[S Stmt](body []Stmt) int {
	n := 0
	Walk(body, func(s Stmt) {
		if _, ok := s.(S); ok {
			n++
		}
	})
	return n
}
