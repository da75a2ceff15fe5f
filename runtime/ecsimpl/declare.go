package ecsimpl

import "github.com/ecsgen/ecsgen/runtime/internal/store"

// A Decl describes a declared type. Generated code keeps a zero one for each,
// which the type's marker method fills on first use.
type Decl = store.Type

// Flags are the options of a declaration.
type Flags = store.Flags

// The flags.
const (
	Enableable = store.Enableable
	Cascade    = store.Cascade
	References = store.References
	Transient  = store.Transient
)

func declare[T any](d *Decl, kind store.Kind, flags Flags) *Decl {
	if !d.Ready() {
		store.Declare[T](d, kind, flags)
	}
	return d
}

// Component returns d, describing the component T.
func Component[T any](d *Decl, flags Flags) *Decl {
	if !d.Ready() {
		store.Declare[T](d, store.Plain, flags)
	}
	return d
}

// Bundle returns d, describing the bundle T.
func Bundle[T any](d *Decl, flags Flags) *Decl {
	if !d.Ready() {
		store.Declare[T](d, store.Bundle, flags)
	}
	return d
}

// PerChunk returns d, describing the chunk component T.
func PerChunk[T any](d *Decl, flags Flags) *Decl { return declare[T](d, store.PerChunk, flags) }

// Relation returns d, describing the relation T.
func Relation[T any](d *Decl, flags Flags) *Decl { return declare[T](d, store.Relation, flags) }

// Resource returns d, describing the resource T.
func Resource[T any](d *Decl, flags Flags) *Decl { return declare[T](d, store.Resource, flags) }

// Event returns d, describing the event T.
func Event[T any](d *Decl, flags Flags) *Decl { return declare[T](d, store.Event, flags) }

// Shared returns d, describing the shared component T.
func Shared[T comparable](d *Decl, flags Flags) *Decl {
	if !d.Ready() {
		store.DeclareShared[T](d, flags)
	}
	return d
}

// Buffer returns d, describing B, which is ecs.Buffer[E].
func Buffer[B, E any](d *Decl, flags Flags, inline int) *Decl {
	if !d.Ready() {
		store.DeclareBuffer[B, E](d, flags, inline)
	}
	return d
}

// Of returns the Decl that a marker method gives: Of((*Position).ECSComponent).
func Of[T any](marker func(*T, *T) *Decl) *Decl { return marker(nil, nil) }

// Register lets saved worlds name the type of a marker method, also by the names that it had before.
func Register[T any](marker func(*T, *T) *Decl, was ...string) {
	store.Register(store.Registered{Type: func() *Decl { return Of(marker) }, Was: was})
}
