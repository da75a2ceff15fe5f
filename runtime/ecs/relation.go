package ecs

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// ChildOf is the relation of a child to its parent. A child ends with its
// parent and is cloned with it. No entity can be its own ancestor.
type ChildOf struct{ Target Entity }

var childOf ecsimpl.Decl

func init() { ecsimpl.Register(ecsimpl.Describe((*ChildOf).ECSComponent)) }

// ECSComponent makes ChildOf a component.
func (*ChildOf) ECSComponent(*ChildOf) *ecsimpl.Decl {
	if !childOf.Ready() {
		ecsimpl.Declare(&childOf, (*ChildOf)(nil), store.Relation, store.Cascade|store.Hierarchy)
	}
	return &childOf
}

// Related lists who points at an entity through the relation T. A system takes
// it as a parameter; other code uses [NewRelated].
type Related[T any] store.Related

// NewRelated returns the world's Related for use outside systems.
func NewRelated[T any, P Component[T]](w *World) Related[T] {
	return Related[T](w.store().Related(P(nil).ECSComponent(nil), nil))
}

// Of yields the entities whose T has the given target, in the order they got it.
// The loop panics if its body changes any entity's T.
func (r Related[T]) Of(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		sources := store.Related(r).Sources(target)
		for sources.More() && yield(sources.Next()) {
		}
	}
}

// The compiler offers other packages only those of the store's function bodies that it has inlined here.
var _ = func(s *store.Sources) bool { return s.More() && s.Next().IsZero() }

// Len returns how many entities [Related.Of] yields.
func (r Related[T]) Len(target Entity) int { return store.Related(r).Len(target) }
