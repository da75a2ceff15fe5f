package ecs

import (
	"fmt"
	"iter"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Import copies e and its descendants by [ChildOf] from src, and returns the copy of e,
// which has no parent. It returns the zero Entity if e is dead. To move e, despawn it afterwards.
//
// Where a value names one of the copied entities, at any depth, the copy names that
// entity's copy. Any other handle becomes zero, and a relation to any other entity is
// dropped. That holds even if src is w.
//
// Unlike [World.Clone], it copies what slices, maps, pointers and interfaces lead to, with
// a type's own methods where [World.Save] would use them, so that the two worlds may go on to
// run at once. The copy shares only funcs, channels, and pointers that are transient, are in
// a shared component, or lead to a lock, an atomic, a channel or a library's opaque struct.
//
// It is a structural change to w. It only reads src, which nothing may be changing meanwhile.
// If a value's MarshalBinary fails, it panics, and w is as it was.
func (w *World) Import(src *World, e Entity) Entity {
	if !src.core().Valid() {
		panic("ecs: Import was given a nil or zero World; pass the world that has the entity")
	}
	if !src.Alive(e) {
		return Entity{}
	}
	twin, err := w.importRoot(src, e)
	if err != nil {
		panic(fmt.Errorf("ecs: importing entity %v: %w", e, err))
	}
	return twin
}

func (w *World) importRoot(src *World, e Entity) (twin Entity, err error) {
	defer shape.Catch(&err)
	return w.store().Import(src.store(), []Entity{e}, shape.Whole)[0], nil
}

// Components yields a copy of each of e's components, as [Get] gives it, and nothing if e is dead.
// They are in the order of their types' names, disabled ones too, and are all taken
// when the loop starts, so its body may change e. [World.Spawn] accepts them.
func (w *World) Components(e Entity) iter.Seq[any] {
	return func(yield func(any) bool) {
		for _, v := range w.store().Components(e) {
			if !yield(v) {
				return
			}
		}
	}
}
