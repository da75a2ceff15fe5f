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
func Column[T any](r *Rows, i, n int) []T { return unsafe.Slice(store.Column[T](r, i), n) }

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

// Field returns one entity's value of the i'th column, which has one for each row.
func Field[T any](h store.Hit, i uintptr) *T { return (*T)(h.Required(i, unsafe.Sizeof(*new(T)))) }

// UniformField is [Field] for a shared or chunk component.
func UniformField[T any](h store.Hit, i uintptr) *T { return (*T)(h.Required(i, 0)) }

// OptionalField is [Field] for an optional column: it is nil if the entity lacks it.
func OptionalField[T any](h store.Hit, i uintptr) *T { return (*T)(h.Optional(i)) }

// InlineGet returns what get does. The compiler inlines a func literal that is called
// once even if it is large, and so a function whose body is one call of this.
func InlineGet[T any](get func() (T, bool)) (T, bool) { return get() }

// The compiler offers other packages only those of the store's function bodies
// that it has inlined here. This spares generated loops and Get methods their calls.
var _ = func(v View, r *Rows) bool {
	h := v.Locate(r.Entities()[r.Len()])
	v.Stamp(h, 0)
	return h.Found() && h.Required(0, 0) == r.Required(0)
}

// At returns a row of an optional column, or nil.
func At[T any](column []T, row int) *T {
	if row < len(column) {
		return &column[row]
	}
	return nil
}

// Back returns the value that lies n rows before the given one, which the column must have.
func Back[T any](row *T, n int) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(row), -n*int(unsafe.Sizeof(*row))))
}

// PanicChanged reports a structural change inside a query loop.
func PanicChanged() {
	panic("ecs: the world's structure changed inside a query loop; record the change in Commands, or collect the entities and change them after the loop")
}
