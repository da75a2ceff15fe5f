package model

import "slices"

// Data is what a user of a declared type needs to know about it.
type Data struct {
	Name       Name
	Kind       Kind
	Enableable bool
	// References is set when a value holds a pointer, slice, map, channel, func
	// or interface. For a Buffer it speaks of the element. A component's owned
	// field does not count, though what its elements hold does.
	References bool
	// Handles is set when it has references, and each is a handle or lies in one.
	Handles bool
	// Owns is set when a component has an owned field.
	Owns bool
	// Reaches lists, sorted, the types of the memory behind those references. If
	// it has AnyMemory, it has nothing else.
	Reaches []string
	// Interior lists, sorted, the types of that memory's fields, at which another
	// type's references could point.
	Interior []string
}

// Overlaps reports whether the references of d and of other could, by their
// types, reach the same memory.
func (d Data) Overlaps(other Data) bool {
	if len(d.Reaches) == 0 || len(other.Reaches) == 0 {
		return false
	}
	return d.Reaches[0] == AnyMemory || other.Reaches[0] == AnyMemory ||
		meet(d.Reaches, other.Reaches) || meet(d.Reaches, other.Interior) || meet(d.Interior, other.Reaches)
}

// meet reports whether two sorted lists have a member in common.
func meet(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool {
		_, found := slices.BinarySearch(b, s)
		return found
	})
}

// AnyMemory stands in [Data.Reaches] for what an interface, a func or an
// unsafe.Pointer can reach.
const AnyMemory = "any"

// A Type is the declaration of a component, bundle, resource or event.
type Type struct {
	Data
	Pos     Pos
	Cascade bool // Relation: the entity dies with its target
	Inline  int  // Buffer: elements stored in the chunk
	// Transient is set when values are left out of snapshots.
	Transient bool
	// Hooks lists those of [HookNames] that the world calls.
	Hooks []string
	// Was lists the names that saved worlds may know the type by.
	Was []string
	// Shape spells the underlying type, so that output can assert it. It is
	// empty when the package cannot spell it the same way on every platform.
	Shape []Term
	// Members are a Bundle's own fields, each a component or a bundle.
	Members []Member
	// Constants names the values of a State that its own package declares.
	Constants []string
}

// Scope returns the component that ecs.ScopedTo makes of a state's value.
func (t *Type) Scope() Data { return Data{Name: t.Name, Kind: Scoped} }

// HookNames are the methods that a component with the option hooks may have.
var HookNames = []string{"OnAdd", "OnRemove"}

// A Term is a piece of a type expression: literal text, or else a named type.
type Term struct {
	Text string
	Name Name
}

// A Member is a field of a bundle.
type Member struct {
	Field string
	Data  Data
}
