package ecs

import "github.com/ecsgen/ecsgen/runtime/internal/command"

// Commands records a system's structural changes. Pass it to [Spawn], [Set],
// [Remove], their batch forms and [SetEnabled] in place of a world.
//
// Commands are played back after each phase, each fixed step, and before a sync
// system: in the order of the systems, then of the rows, then as recorded. One
// on an entity that has died by then does nothing. A batch command applies to
// what its query matches at playback.
//
// The handle from a spawn or a clone is provisional. It is good as the target of
// later commands of the same Commands, and in a field, array, [Buffer] or owned field
// of a value given to them, where playback replaces it by the real one.
type Commands command.Buffer

func (c *Commands) buffer() *command.Buffer { return (*command.Buffer)(c) }

// Spawn records [World.Spawn], and returns a provisional handle.
func (c *Commands) Spawn(values ...any) Entity { return c.buffer().SpawnMix(values) }

// Clone records [World.Clone], and returns a provisional handle.
func (c *Commands) Clone(e Entity) Entity { return c.buffer().Clone(e) }

// Despawn records [World.Despawn], and reports whether e is alive or provisional now.
func (c *Commands) Despawn(e Entity) bool { return c.buffer().Despawn(e) }

// DespawnAll records [World.DespawnAll].
func (c *Commands) DespawnAll(q Query) { c.buffer().DespawnAll(q.ECSQuery()) }
