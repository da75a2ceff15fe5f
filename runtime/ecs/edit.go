package ecs

import (
	"fmt"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// An Editor makes structural changes: a *[World] at once, and a *[Commands] at
// the next playback. With Commands, a result of true says only that the entity
// was alive, or provisional, when the change was recorded.
type Editor interface {
	Spawn(values ...any) Entity
	Despawn(e Entity) bool
	DespawnAll(q Query)
	Clone(e Entity) Entity

	// target returns the world or the recording, whichever this is.
	target() (*World, *Commands)
}

func (w *World) target() (*World, *Commands)    { return w, nil }
func (c *Commands) target() (*World, *Commands) { return nil, c }

// Spawn makes an entity from one component or bundle, without allocating.
//
// If a relation's target is dead, it is as if the target had died just after:
// the entity lacks the relation or, for a cascading one, is dead too.
func Spawn[T any, P Component[T]](to Editor, value T) Entity {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(to)
	if cmd != nil {
		return cmd.buffer().Spawn(put(t, cmd.buffer().Place(t), value))
	}
	if t.Assignable() {
		e, p := w.store().SpawnPlain(t)
		*(*T)(p) = value
		return e
	}
	staged := put(t, w.store().Stage(t), value)
	e := w.store().Spawn(staged)
	staged.Release()
	return e
}

// resolve spares the usual case an indirect call.
func resolve(to Editor) (w *World, cmd *Commands) {
	w, _ = to.(*World)
	if w == nil {
		w, cmd = to.target()
	}
	return
}

// SpawnN makes n entities, in order, from the components or bundles that value
// returns. It is faster than n calls of [Spawn]. The entities are made in
// batches, so value cannot count on the one before being there yet.
func SpawnN[T any, P Component[T]](to Editor, n int, value func(i int) T) {
	// With the loop inlined into the caller, value can be too, which spares each result a copy.
	ecsimpl.Inline(func() {
		s := spawner[T, P]{to: to, left: n}
		for done := 0; done < n; {
			batch := s.next()
			for i := range batch {
				batch[i] = value(done + i)
			}
			s.spawn(batch)
			done += len(batch)
		}
	})
}

// A spawner takes the values of one SpawnN, a batch at a time.
type spawner[T any, P Component[T]] struct {
	to    Editor
	left  int
	world *store.World // nil if the values are spawned one by one
	typ   *store.Type
	place store.Values
	one   [1]T
}

// next returns the place for the next values.
func (s *spawner[T, P]) next() []T {
	if s.typ == nil {
		s.typ = P(nil).ECSComponent(nil)
		if w, _ := resolve(s.to); w != nil && s.typ.AllPlain() {
			s.world, s.place = w.store(), w.store().BorrowBatch(s.typ, s.left)
		}
	}
	if s.world == nil {
		return s.one[:]
	}
	return unsafe.Slice((*T)(s.place.First), min(s.place.Len, s.left))
}

func (s *spawner[T, P]) spawn(batch []T) {
	s.left -= len(batch)
	if s.world == nil {
		Spawn[T, P](s.to, batch[0])
		return
	}
	s.world.SpawnBatch(s.typ, s.place.First, len(batch), s.left)
	if s.left == 0 {
		s.world.ReturnBatch(s.typ, s.place, s.place.Len)
	}
}

// Set gives e a component, or all those of a bundle, adding or overwriting. It
// changes nothing and returns false if e, or the target of a relation, is dead.
// Overwriting a component with hooks calls the old value's OnRemove, and the new one's OnAdd.
//
// A [ChildOf] that would close a cycle is refused: a world panics with an error
// that says so, and for Commands the frame returns that error.
func Set[T any, P Component[T]](to Editor, e Entity, value T) bool {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(to)
	switch {
	case cmd != nil:
		if !cmd.buffer().Exists(e) {
			return false
		}
		cmd.buffer().Set(e, put(t, cmd.buffer().Place(t), value))
		return true
	case t.Assignable():
		p := w.store().SetPlain(e, t)
		if p != nil {
			*(*T)(p) = value
		}
		return p != nil
	}
	staged := put(t, w.store().Stage(t), value)
	ok, err := w.store().Set(e, staged)
	finish(staged, err)
	return ok
}

// finish ends a change that was made from a staged value.
func finish(staged store.Value, refused error) {
	staged.Release()
	if refused != nil {
		panic(fmt.Errorf("ecs: %w", refused))
	}
}

// SetAll is [Set] for every entity that q matches. Whole chunks gain the
// component without a row being moved.
func SetAll[T any, P Component[T]](to Editor, q Query, value T) {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(to)
	if cmd != nil {
		cmd.buffer().SetAll(q.ECSQuery(), put(t, cmd.buffer().Place(t), value))
		return
	}
	staged := put(t, w.store().Stage(t), value)
	finish(staged, w.store().SetAll(q.ECSQuery(), staged))
}

// Remove takes a component, or those of a bundle, from e, and reports whether e had any.
func Remove[T any, P Component[T]](from Editor, e Entity) bool {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(from)
	if cmd != nil {
		return cmd.buffer().Remove(e, t)
	}
	return w.store().Remove(e, t)
}

// RemoveAll is [Remove] for every entity that q matches.
func RemoveAll[T any, P Component[T]](from Editor, q Query) {
	t := P(nil).ECSComponent(nil)
	if w, cmd := resolve(from); cmd != nil {
		cmd.buffer().RemoveAll(q.ECSQuery(), t)
	} else {
		w.store().RemoveAll(q.ECSQuery(), t)
	}
}

// SetEnabled enables or disables e's T, and reports whether e has one. To
// queries and filters a disabled component is absent, but its value is kept.
// This is no structural change. It panics unless T is declared enableable.
func SetEnabled[T any, P Component[T]](in Editor, e Entity, on bool) bool {
	t := P(nil).ECSComponent(nil)
	w, cmd := resolve(in)
	if cmd != nil {
		return cmd.buffer().SetEnabled(e, t, on)
	}
	return w.store().SetEnabled(e, t, on)
}

// The compiler offers other packages only those function bodies that it has inlined here.
var _ = func() { ecsimpl.Inline(func() {}) }
