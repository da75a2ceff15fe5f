package sim

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

const (
	playerHealth = 100
	playerSpeed  = 185
	playerRadius = 11
	shieldTime   = 0.4 // seconds of safety after a bite
)

// Input is where the player wants to go. The keyboard or the bot writes it.
//
//ecs:resource
type Input struct{ Way Vec }

// Player marks the player.
//
//ecs:component
type Player struct {
	Facing Vec     // the way that it last walked
	Shield float32 // seconds until it can be bitten again
}

// Quarry is where the player is. As a resource, simd systems can read it.
//
//ecs:resource
type Quarry struct{ Vec }

// Hero is the player's entity.
//
//ecs:query with=Player
type Hero struct {
	Entity   ecs.Entity
	Position Position
	Health   Health
}

// Enter puts the player in the middle of the arena.
//
//ecs:system phase=startup
func Enter(cmd *ecs.Commands) {
	cmd.Spawn(
		Player{}, Position{Vec{Width / 2, Height / 2}}, Velocity{}, Body{playerRadius},
		Health{playerHealth, playerHealth}, Gun{}, Pulse{}, transform.Transform2D{},
	)
}

// Walk obeys the input.
//
//ecs:system without=Enemy
func Walk(v *Velocity, pl *Player, in Input) {
	v.Vec = in.Way.Resize(playerSpeed)
	if v.Vec != (Vec{}) {
		pl.Facing = in.Way
	}
}

// Track tells the enemies, and the transform hierarchy, where the player is.
//
//ecs:system with=Player after=Move nodefaults
func Track(p Position, local *transform.Local2D, q *Quarry) {
	q.Vec = p.Vec
	local.Position = transform.Vec2(p.Vec)
}

// Bitten hurts the player for the enemies that touch it.
//
//ecs:system readonly=grid before=Move
func Bitten(e ecs.Entity, pl *Player, p Position, grid *Grid, t ecs.Time, out *ecs.EventWriter[Damage]) {
	pl.Shield = max(pl.Shield-t.Delta, 0)
	if pl.Shield > 0 {
		return
	}
	var bite int32
	for _, enemy := range grid.Touching(p.Vec, playerRadius) {
		bite += Species[enemy.Kind].Bite
	}
	if bite > 0 {
		out.Send(Damage{Target: e, Points: min(bite, 15)})
		pl.Shield = shieldTime
	}
}
