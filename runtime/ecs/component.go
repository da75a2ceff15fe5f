package ecs

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Component is satisfied by *T when T is a component or a bundle. The method
// takes a *T so that a struct does not become a component by embedding one.
//
// A generic function of your own passes both parameters on:
//
//	func must[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) T
type Component[T any] interface {
	*T
	ECSComponent(*T) *ecsimpl.Decl
}

// The store hands out memory of the type that a Decl describes, and P gives the
// Decl of T. That makes each conversion to *T in this package right.

// Get returns a copy of e's T, or false if e is dead or lacks it. For a bundle,
// e must have all of its components. A disabled component is still returned.
func Get[T any, P Component[T]](w *World, e Entity) (value T, ok bool) {
	return ecsimpl.InlineGet(func() (value T, ok bool) {
		if s := w.store().Shortcut((*T)(nil)); s != nil {
			if _, ok := s.Key.(*T); ok {
				if p := s.Find(e); p != nil {
					return *(*T)(p), true
				}
				return value, false
			}
		}
		return getByType[T](w, e, P(nil).ECSComponent(nil))
	})
}

func getByType[T any](w *World, e Entity, t *store.Type) (value T, ok bool) {
	if t.Gathered {
		return store.Gather[T](w.store(), e, t)
	}
	if p := w.store().Get(e, t); p != nil {
		w.store().AddShortcut((*T)(nil), t)
		return *(*T)(p), true
	}
	return value, false
}

// Mut returns a pointer to e's T, or nil if e is dead or lacks it. Write through
// it before the next structural change and the next frame. It panics for a
// bundle, a shared component or a relation, which only [Set] can change.
func Mut[T any, P Component[T]](w *World, e Entity) *T {
	return (*T)(w.store().Mut(e, P(nil).ECSComponent(nil)))
}

// Has reports whether e is alive and has T, enabled or not.
func Has[T any, P Component[T]](w *World, e Entity) bool {
	return w.store().Has(e, P(nil).ECSComponent(nil))
}

// Enabled reports whether e is alive and has the component T, and T is not disabled.
func Enabled[T any, P Component[T]](w *World, e Entity) bool {
	return w.store().Enabled(e, P(nil).ECSComponent(nil))
}

// put copies v to p. Values go to the store by way of its own memory, since
// passing &v would move every v to the heap.
func put[T any](t *store.Type, p unsafe.Pointer, v T) store.Value {
	*(*T)(p) = v
	return store.Value{Type: t, Ptr: p}
}
