package ecsimpl

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A Hook calls a component's OnAdd or OnRemove.
type Hook[T any] = func(value *T, w *World, e entity.Entity)

// DeclareHooked is [Declare] for a component with hooks, either of which may be nil.
func DeclareHooked[T any](d *Decl, flags Flags, onAdd, onRemove Hook[T]) {
	store.DeclareHooked[T](d, flags, untyped(onAdd), untyped(onRemove))
}

func untyped[T any](hook Hook[T]) store.Hook {
	if hook == nil {
		return nil
	}
	// The store hands a type's hooks only values of that type.
	return func(value unsafe.Pointer, owner any, e entity.Entity) { hook((*T)(value), owner.(*World), e) }
}
