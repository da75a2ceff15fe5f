package ecs

import (
	"fmt"
	"iter"
	"path/filepath"
	"runtime"

	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
)

// Event is satisfied by *E when E is declared //ecs:event.
type Event[E any] interface {
	*E
	ECSEvent(*E) *ecsimpl.Decl
}

// Send sends an event from outside systems.
func Send[E any, P Event[E]](w *World, e E) {
	*(*E)(w.core().Send(P(nil).ECSEvent(nil))) = e
}

// An EventWriter is a system's parameter that sends events. They are ordered by
// system, then by row, at any number of workers.
type EventWriter[E any] event.Outbox

// Send sends e.
func (w *EventWriter[E]) Send(e E) { *(*E)((*event.Outbox)(w).Push()) = e }

// An EventReader sees each event exactly once, whatever the phases of sender and reader.
//
// As a system's parameter it holds the events that came since the system last
// ran, the same for every entity, whether the system reads them or not.
type EventReader[E any] event.Reader[E]

// NewEventReader returns a reader for use outside systems. It starts at the
// oldest event that the world still has; the world drops events at the end of a
// frame, once every reader has seen them. Read it regularly, or Close it.
func NewEventReader[E any, P Event[E]](w *World) EventReader[E] {
	_, file, line, _ := runtime.Caller(1)
	name := fmt.Sprintf("the reader made by NewEventReader at %s:%d", filepath.Base(file), line)
	return EventReader[E](event.Following[E](w.core().Follow(P(nil).ECSEvent(nil), name)))
}

// All yields the events, oldest first. For a reader from [NewEventReader], each
// one yielded counts as seen, and those sent during the loop wait for the next.
func (r EventReader[E]) All() iter.Seq[E] {
	return func(yield func(E) bool) {
		for i := range r.Len() {
			if e := event.Reader[E](r).At(i); e == nil || !yield(*e) {
				return
			}
		}
	}
}

// Len returns how many events [EventReader.All] would yield.
func (r EventReader[E]) Len() int { return event.Reader[E](r).Len() }

// Close ends a reader from [NewEventReader], so that no events are kept for it.
// It does nothing to a system's.
func (r EventReader[E]) Close() { event.Reader[E](r).Close() }
