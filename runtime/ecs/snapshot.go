package ecs

import (
	"errors"
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
)

// A Snapshot holds a copy of everything that decides a world's future. The zero
// value is empty. It can be restored any number of times, into any world. Once
// filled it is like a map: assigning it copies no data, and a Save to either
// variable overwrites both.
type Snapshot struct{ state *snapshotState }

type snapshotState struct {
	snapshot.Image
	full bool
}

// Save overwrites s with the state of the world, reusing its memory. Call it
// between frames.
//
// Slices and maps are copied deeply, and what shares memory now shares it after
// a restore. Any other reference needs a Clone method,
// or else MarshalBinary and UnmarshalBinary, on its type or on a type around
// it; or it must be left out, by the field tag `ecs:"transient"` or the
// directive's option transient. Otherwise Save returns an error that names the
// field, and leaves s as it was. If a value fails to copy, s is left empty.
func (w *World) Save(s *Snapshot) error {
	if s == nil {
		return errors.New("ecs: Save was given nil; pass the address of a Snapshot")
	}
	if err := snapshot.Check(w.core(), shape.InMemory); err != nil {
		return err
	}
	if s.state == nil {
		s.state = new(snapshotState)
	}
	s.state.full = false
	if err := snapshot.Capture(w.core(), &s.state.Image); err != nil {
		return fmt.Errorf("ecs: %w", err)
	}
	s.state.full = true
	return nil
}

// Restore puts the world in the state that s holds, so that the same inputs
// give the same future, handles included. Call it between frames. The app,
// queries, event readers and pointers to resources stay good. It is a
// structural change, but no change to a system's filters.
//
// Transient fields and components become zero, and transient events are
// dropped. A transient resource is left as it is. Components with hooks have
// their OnRemove in the whole old world, and their OnAdd in the whole new one.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.state == nil || !s.state.full {
		return errors.New("ecs: Restore was given an empty snapshot; fill it with Save first")
	}
	return snapshot.Restore(w.core(), &s.state.Image)
}

// Checksum returns a hash of the world's state, for telling whether two
// simulations agree. It is the same on every platform and at any worker count,
// and is no defence against cheating.
//
// It leaves out what is transient, references that [World.Save] would refuse,
// and all that looking at a world can change: making queries, readers or an
// app, and running draw systems that write nothing. It panics if a value's
// MarshalBinary fails, or a slice or map holds itself.
func (w *World) Checksum() uint64 { return snapshot.Checksum(w.core()) }
