package lifecycle

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Disabled is the package's own, and puts nothing to sleep.
//
//ecs:component
type Disabled struct{ Why string }

// Ticks counts the runs of each way to visit an entity.
//
//ecs:component
type Ticks struct{ Plain, Next, Kernel, Chunk, With, Without, Any, Optional, Param int32 }

// Marked is for any=.
//
//ecs:component
type Marked struct{}

// The first three are pure neighbours, which interleave.

//ecs:system
func plain(t *Ticks) { t.Plain++ }

//ecs:system with=ecs.Disabled
func with(t *Ticks) { t.With++ }

//ecs:system
func next(t *Ticks) { t.Next++ }

//ecs:system simd
func kernel(t *Ticks) { t.Kernel++ }

//ecs:system
func chunk(ts []Ticks) {
	for i := range ts {
		ts[i].Chunk++
	}
}

//ecs:system without=ecs.Disabled
func without(t *Ticks) { t.Without++ }

//ecs:system any=Marked,ecs.Disabled
func either(t *Ticks) { t.Any++ }

//ecs:system optional=d readonly=d
func optional(t *Ticks, d *ecs.Disabled) {
	t.Optional++
	if d != nil {
		t.Optional += 10
	}
}

//ecs:system
func param(t *Ticks, _ ecs.Disabled) { t.Param++ }

// Asleep matches only disabled entities.
//
//ecs:query with=ecs.Disabled
type Asleep struct{ Pos Pos }

// Anyone matches entities asleep and awake.
//
//ecs:query
type Anyone struct {
	Pos      Pos
	Disabled *ecs.Disabled `ecs:"optional,readonly"`
}

// HP is what the change filters watch.
//
//ecs:component
type HP int

// Changes lists the visits of systems with change filters.
//
//ecs:resource transient
type Changes []string

func (c *Changes) note(args ...any) { *c = append(*c, fmt.Sprint(args...)) }

//ecs:system phase=post added=HP
func (c *Changes) added(hp HP) { c.note("added ", hp) }

//ecs:system phase=post changed=HP
func (c *Changes) changed(hp HP, old ecs.Old[HP]) { c.note("changed ", old.Value, hp) }

//ecs:system phase=post removed=HP
func (c *Changes) removed(old ecs.Old[HP]) { c.note("removed ", old.Value) }

// Knows has many targets.
//
//ecs:relation many
type Knows struct{ Target ecs.Entity }

//ecs:system phase=post changed=Knows
func (c *Changes) relinked(ecs.Entity) { c.note("relinked") }

// Naps lists the visits of systems whose change filters see disabled entities.
//
//ecs:resource transient
type Naps []string

//ecs:system phase=post added=ecs.Disabled,Marked
func (n *Naps) slept(ecs.Entity) { *n = append(*n, "slept") }

//ecs:system phase=post removed=ecs.Disabled
func (n *Naps) woke(ecs.Entity) { *n = append(*n, "woke") }

//ecs:system phase=post changed=HP with=ecs.Disabled
func (n *Naps) dreamt(HP) { *n = append(*n, "dreamt") }
