package ecsimpl

import "github.com/ecsgen/ecsgen/runtime/internal/store"

// A Decl describes a declared type. Generated code keeps a zero one for each,
// which the type's marker method fills when the package is initialised, or at an earlier use.
type Decl = store.Type

// A Kind says how a type is stored.
type Kind = store.Kind

// The kinds that [Declare] takes.
const (
	Component = store.Plain
	PerChunk  = store.PerChunk
	Relation  = store.Relation
	Bundle    = store.Bundle
	Resource  = store.Resource
	Event     = store.Event

	ManyRelation = store.ManyRelation
)

// Flags are the options of a declaration.
type Flags = store.Flags

// The flags.
const (
	Enableable = store.Enableable
	Cascade    = store.Cascade
	References = store.References
	Transient  = store.Transient
)

// Describe returns the Decl of a type, given its marker method.
func Describe[Pointer any](marker func(_, _ Pointer) *Decl) *Decl {
	var none Pointer
	return marker(none, none)
}

// Ready reports whether d has been filled.
func Ready(d *Decl) bool { return d.Ready() }

// Declare makes d describe the type that pointer, which is nil, would point at.
func Declare(d *Decl, pointer any, kind Kind, flags Flags) {
	store.DeclarePlain(d, pointer, kind, flags)
}

// DeclareTyped is [Declare] for a type that holds references, or has owned fields.
func DeclareTyped[T any](d *Decl, kind Kind, flags Flags) { store.Declare[T](d, kind, flags) }

// DeclareShared is [Declare] for a shared component.
func DeclareShared[T comparable](d *Decl, flags Flags) { store.DeclareShared[T](d, flags) }

// DeclareBuffer is [Declare] for B, which is ecs.Buffer[E].
func DeclareBuffer[B, E any](d *Decl, flags Flags, inline int) {
	store.DeclareBuffer[B, E](d, flags, inline)
}

// Register lets saved worlds name a type, also by the names that it had before.
func Register(d *Decl, was ...string) {
	store.Register(store.Registered{Type: func() *Decl { return d }, Was: was})
	if d.Kind == store.State {
		Register(d.Scope(), was...)
	}
}
