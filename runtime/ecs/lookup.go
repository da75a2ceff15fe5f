package ecs

import "github.com/ecsgen/ecsgen/runtime/internal/store"

// A Lookup reads any entity's component T. A system takes it as a parameter;
// other code uses [NewLookup]. Using a zero Lookup panics, as using a nil pointer does.
type Lookup[T any] store.Lookup

// NewLookup returns the world's Lookup for use outside systems. It stays good for
// as long as the world, and is faster than [Get]. The elements of a [Buffer] or an
// owned field that it gives are the entity's own, and not a copy.
// It panics for a bundle.
func NewLookup[T any, P Component[T]](w *World) Lookup[T] {
	return Lookup[T](w.store().Lookup(P(nil).ECSComponent(nil), nil))
}

// Get returns e's T, enabled or not, or false if e is dead or lacks it.
func (l Lookup[T]) Get(e Entity) (value T, ok bool) {
	if p := store.Lookup(l).Get(e); p != nil {
		return *(*T)(p), true
	}
	return value, false
}

// Has reports whether e is alive and has T, enabled or not.
func (l Lookup[T]) Has(e Entity) bool { return store.Lookup(l).Get(e) != nil }

// Enabled reports whether e is alive and has T, and T is not disabled.
func (l Lookup[T]) Enabled(e Entity) bool { return store.Lookup(l).Enabled(e) }

// The compiler offers other packages only those of the store's function bodies
// that it has inlined here, and it inlines nothing in generic code that nobody
// instantiates. This spares the Get functions their calls.
var _ = func(l store.Lookup, w *World, e Entity) bool { return l.Get(e) == w.store().Shortcut(nil).Find(e) }

// A LookupRW reads and writes any entity's component T. A system that takes one
// is not split across workers; other code uses [NewLookupRW].
type LookupRW[T any] store.Lookup

// NewLookupRW is [NewLookup] for writing. It panics for what [Mut] panics for.
func NewLookupRW[T any, P Component[T]](w *World) LookupRW[T] {
	t := P(nil).ECSComponent(nil)
	t.MustBeMutable()
	return LookupRW[T](w.store().Lookup(t, nil))
}

// Get is [Lookup.Get].
func (l LookupRW[T]) Get(e Entity) (T, bool) { return Lookup[T](l).Get(e) }

// Has is [Lookup.Has].
func (l LookupRW[T]) Has(e Entity) bool { return Lookup[T](l).Has(e) }

// Enabled is [Lookup.Enabled].
func (l LookupRW[T]) Enabled(e Entity) bool { return Lookup[T](l).Enabled(e) }

// Mut returns a pointer to e's T, or nil if e is dead or lacks it.
func (l LookupRW[T]) Mut(e Entity) *T { return (*T)(store.Lookup(l).Mut(e)) }

// SetEnabled is the function [SetEnabled].
func (l LookupRW[T]) SetEnabled(e Entity, on bool) bool { return store.Lookup(l).SetEnabled(e, on) }

// Old is a parameter of a system with changed=T or removed=T.
type Old[T any] struct {
	// Value is the entity's T as it was when the system last ran. It is zero for
	// an entity that had none then.
	Value T
}
