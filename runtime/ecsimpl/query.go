package ecsimpl

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type (
	// A Filter says what a query matches and hands out.
	Filter = store.Filter
	// A Term is a type that is read or written.
	Term = store.Term
	// A View is what a generated query type is made of.
	View = store.View
	// Rows is a run of matching rows in a chunk.
	Rows = store.Rows
)

// NewView returns the world's view for the query Q, for use outside systems.
func NewView[Q any](w *World, filter func() Filter) View {
	return w.Store().View((*Q)(nil), filter)
}

// Where returns v narrowed to the entities whose shared component is value.
func Where[T comparable](v View, d *Decl, value T) View { return store.Where(v, d, value) }

// Column returns n rows of the i'th column. All the columns of a loop are given
// the same n, which lets the compiler drop their bounds checks.
func Column[T any](r *Rows, i, n int) []T { return unsafe.Slice((*T)(r.Required(i)), n) }

// OptionalColumn is [Column] for an optional one: it is nil if the rows lack it.
func OptionalColumn[T any](r *Rows, i, n int) []T {
	if p := r.Optional(i); p != nil {
		return unsafe.Slice((*T)(p), n)
	}
	return nil
}

// First returns the first row of the i'th column, which for a shared or chunk
// component is the value of all the rows.
func First[T any](r *Rows, i int) *T { return (*T)(r.Required(i)) }

// OptionalFirst is [First] for an optional column: it is nil if the rows lack it.
func OptionalFirst[T any](r *Rows, i int) *T { return (*T)(r.Optional(i)) }

// At returns a row of an optional column, or nil.
func At[T any](column []T, row int) *T {
	if row < len(column) {
		return &column[row]
	}
	return nil
}

// PanicChanged reports a structural change inside a query loop.
func PanicChanged() {
	panic("ecs: the world's structure changed inside a query loop; record the change in Commands, or collect the entities and change them after the loop")
}
