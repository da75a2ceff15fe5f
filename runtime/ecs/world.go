package ecs

import (
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// An Entity is a handle of 8 bytes, and is comparable. The zero value is never
// alive, and the handle of a dead entity never reaches another, unless
// [World.Restore] goes back to before it was made.
//
// It has the methods IsZero, String and Compare. It marshals as text, such as "12v3" or
// "none", so it may be a JSON value or key, and as 8 bytes.
type Entity = entity.Entity

// A World holds all the state of a simulation: entities, resources, events and time.
type World world.World

// A WorldOption configures [NewWorld].
type WorldOption struct{ seed uint64 }

// Seed sets the number that every system's [Rand] derives from. The default is 0.
func Seed(seed uint64) WorldOption { return WorldOption{seed} }

// NewWorld returns an empty world.
func NewWorld(options ...WorldOption) *World {
	var seed uint64
	for _, o := range options {
		seed = o.seed
	}
	return (*World)(world.New(seed))
}

func (w *World) core() *world.World  { return (*world.World)(w) }
func (w *World) store() *store.World { return w.core().Store() }

// Len returns the number of live entities.
func (w *World) Len() int { return w.store().Len() }

// Alive reports whether e is an entity of the world.
func (w *World) Alive(e Entity) bool { return w.store().Alive(e) }

// Spawn makes an entity from any mix of component and bundle values. It panics
// on any other value, and on a component that is given twice. It allocates; the
// function [Spawn] does not.
func (w *World) Spawn(values ...any) Entity { return w.store().SpawnAny(values) }

// Despawn ends e, and reports whether it was alive. Relations that point at e
// are removed, and entities with a cascading one, such as [ChildOf], end too.
func (w *World) Despawn(e Entity) bool { return w.store().Despawn(e) }

// DespawnAll ends every entity that q matches.
func (w *World) DespawnAll(q Query) { w.store().DespawnAll(q.ECSQuery()) }

// Clone copies e and its descendants by [ChildOf], and returns the copy of e,
// which has e's parent. It returns the zero Entity if e is dead.
//
// Where a field, array, buffer or owned field names one of the copied entities,
// the copy names that entity's copy. Buffers and fields tagged `ecs:"owned"` are
// copied; other pointers, slices and maps are shared.
func (w *World) Clone(e Entity) Entity { return w.store().Clone(e) }

// Reset ends every entity, zeroes the resources, drops all events and sets the
// time back to zero, so that startup systems run again. The world keeps its
// seed, its app, its transient resources and its memory. Old handles stay dead.
// In a system, it ends the frame when that system returns. Components with hooks
// have their OnRemove first, while the resources are still the old ones.
func (w *World) Reset() { w.core().Reset() }

// Shrink frees at once the memory that the world keeps from when it held more,
// most of which frames give back in time. It may copy every component, and counts
// as a structural change, but changes no result.
func (w *World) Shrink() { w.core().Shrink() }

// A Query is any generated query type, such as MoversQuery.
type Query interface {
	ECSQuery() ecsimpl.View
}

// Resource returns the world's value of the resource R, which is zero until
// written. The pointer stays good for as long as the world.
func Resource[R any, P interface {
	*R
	ECSResource(*R) *ecsimpl.Decl
}](w *World) *R {
	return (*R)(w.store().Resource(P(nil).ECSResource(nil)))
}
