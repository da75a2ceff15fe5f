//go:generate go tool ecsgen

// Package soak tests that a world which has been through much costs about what
// a fresh one with the same contents does.
package soak

import (
	"errors"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type (
	// A body is on every entity. Its life counts down, and one that starts at zero lasts.
	//
	//ecs:component
	body struct {
		life  int32
		state [15]float32
	}
	//ecs:component
	brain struct{ memory [1024]byte }
	//ecs:component enableable
	shield struct{ hits int }
	//ecs:component shared
	cell int
	//ecs:buffer inline=2
	waypoint struct{ x, y float32 }
	//ecs:component
	fresh struct{}
	//ecs:relation many
	bond struct {
		Target ecs.Entity
		state  [14]float32
	}

	//ecs:component
	tag0 struct{}
	//ecs:component
	tag1 struct{}
	//ecs:component
	tag2 struct{}
	//ecs:component
	tag3 struct{}
	//ecs:component
	tag4 struct{}
	//ecs:component
	tag5 struct{}
	//ecs:component
	tag6 struct{}
	//ecs:component
	tag7 struct{}
	//ecs:component
	tag8 struct{}
	//ecs:component
	tag9 struct{}

	//ecs:event
	death struct {
		entity ecs.Entity
		last   body
	}

	//ecs:resource
	tally struct{ deaths, mourned, thoughts, woken int }
	//ecs:resource
	census struct{ shields int }
	//ecs:resource
	fault struct{ on bool }

	// An errand is the room that plan needs in each frame, and gives up again.
	//
	//ecs:resource
	errand struct{ steps int }

	//ecs:query with=body
	everyone struct{ Entity ecs.Entity }
	//ecs:query with=fresh
	newcomers struct{ Entity ecs.Entity }
	//ecs:query
	residents struct{ Cell cell }
)

var errInjected = errors.New("injected")

func (c *census) Merge(part census) { c.shields += part.shields }

//ecs:system
func age(e ecs.Entity, b *body, deaths *ecs.EventWriter[death], cmd *ecs.Commands) {
	if b.life == 1 {
		deaths.Send(death{e, *b})
		cmd.Despawn(e)
	}
	b.life = max(b.life-1, 0)
}

//ecs:system
func plan(route *ecs.Buffer[waypoint], e errand, scratch *arena.Arena) {
	n := route.Len()
	route.Append(arena.Alloc[waypoint](scratch, e.steps)...)
	route.Truncate(n)
}

//ecs:system
func check(f fault) error {
	if f.on {
		return errInjected
	}
	return nil
}

//ecs:system
func (t *tally) bury(deaths ecs.EventReader[death]) { t.deaths += deaths.Len() }

//ecs:system phase=post removed=shield
func (t *tally) mourn(ecs.Entity) { t.mourned++ }

//ecs:system phase=post changed=brain
func (t *tally) think(brain) { t.thoughts++ }

//ecs:system phase=post touched=shield
func (t *tally) wake(shield) { t.woken++ }

//ecs:system phase=post reduce=c
func count(_ shield, c *census) { c.shields++ }
