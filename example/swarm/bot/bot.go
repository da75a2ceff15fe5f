//go:generate go tool ecsgen

// Package bot plays Swarm, in place of the keyboard.
package bot

import (
	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Loot is the pickups.
//
//ecs:query with=sim.Pickup
type Loot struct{ Position sim.Position }

// Decide leaves the title screen, and takes the upgrades in turn.
//
//ecs:system phase=pre
func Decide(mode sim.Mode, level sim.Level, toggles *ecs.EventWriter[sim.Toggle], choices *ecs.EventWriter[sim.Choice]) {
	switch mode {
	case sim.Ready:
		toggles.Send(sim.Toggle{})
	case sim.Choosing:
		choices.Send(sim.Choice(level.Number % 3))
	}
}

// Dodge runs from the enemies that are close, and otherwise to the nearest loot.
//
//ecs:system in=sim.Running readonly=grid
func Dodge(in *sim.Input, me sim.Quarry, loot LootQuery, grid *sim.Grid) {
	const wary = 70
	goal, least := sim.Vec{X: sim.Width / 2, Y: sim.Height / 2}, float32(400)
	for item := range loot.All() {
		if d := item.Position.Sub(me.Vec).Len(); d < least {
			goal, least = item.Position.Vec, d
		}
	}
	in.Way = goal.Sub(me.Vec).Resize(1)
	for at := range grid.Touching(me.Vec, wary) {
		away := me.Sub(at)
		in.Way = in.Way.Add(away.Resize(2000 / (1 + away.Len()*away.Len())))
	}
}
