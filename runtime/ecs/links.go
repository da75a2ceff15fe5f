package ecs

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Link gives e a link of the relation T, which must be declared //ecs:relation many. If e has
// one to the same target, Link replaces its value and keeps its place. It changes nothing and
// returns false if e is dead, or if the target is dead or zero.
//
// An entity has T while it has a link. [Set], [SetAll] and spawning link too, and [Remove] takes all links.
func Link[T any, P Component[T]](to Editor, e Entity, link T) bool {
	P(nil).ECSComponent(nil).MustHaveManyTargets()
	return Set[T, P](to, e, link)
}

// Unlink removes e's link of the relation T to target, and reports whether there was one.
func Unlink[T any, P Component[T]](from Editor, e, target Entity) bool {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(from)
	if cmd != nil {
		return cmd.buffer().Unlink(e, t, target)
	}
	return w.store().Unlink(e, t, target)
}

// Links reads any entity's links of the relation T, which is declared //ecs:relation many.
// A system takes it as a parameter; other code uses [NewLinks]. [Related] goes the other way.
type Links[T any] store.Links

// NewLinks returns the world's Links for use outside systems. It stays good for as long as
// the world. The owned fields of a link that it gives are the link's own, and not a copy.
func NewLinks[T any, P Component[T]](w *World) Links[T] {
	return Links[T](w.store().Links(P(nil).ECSComponent(nil), nil))
}

// From yields e's links, in the order in which they were made. The loop's body may change the
// world: a link that has gone before its turn is left out, as is one made since the loop began.
func (l Links[T]) From(e Entity) iter.Seq[T] {
	return func(yield func(T) bool) {
		links := store.Links(l).From(e)
		for {
			if p := links.Next(); p == nil || !yield(*(*T)(p)) {
				return
			}
		}
	}
}

// Get returns e's link to target, or false if there is none.
func (l Links[T]) Get(e, target Entity) (link T, ok bool) {
	if p := store.Links(l).Get(e, target); p != nil {
		return *(*T)(p), true
	}
	return link, false
}
