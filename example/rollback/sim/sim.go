//go:generate go tool ecsgen

// Package sim is a duel of two ships. Its future depends only on its state and
// on the players' inputs, which is all that rollback asks of a game.
//
//ecs:schedule Schedule deterministic
package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Players is the number of ships.
const Players = 2

const (
	width, height = 200, 60
	reach         = 6
)

// An Input is what one player does in one step.
type Input struct {
	Steer int8 // -1, 0 or 1
	Fire  bool
}

// Inputs are those of the coming step.
//
//ecs:resource
type Inputs [Players]Input

// Score counts each player's hits.
//
//ecs:resource
type Score [Players]int

// Position is a place in the arena.
//
//ecs:component
type Position struct{ X, Y int32 }

// Ship is steered by a player.
//
//ecs:component
type Ship struct{ Player int }

// Shot flies until it hits, or leaves the arena.
//
//ecs:component
type Shot struct {
	Player int
	DX, DY int32
}

// Hit is sent when a player's shot meets the other ship.
//
//ecs:event
type Hit struct{ Player int }

//ecs:query
type targets struct {
	Position Position
	Ship     Ship
}

//ecs:system phase=startup
func launch(cmd *ecs.Commands) {
	cmd.Spawn(Ship{0}, Position{0, height / 2})
	cmd.Spawn(Ship{1}, Position{width, height / 2})
}

//ecs:system phase=fixed
func pilot(p *Position, s Ship, inputs Inputs, r *ecs.Rand, cmd *ecs.Commands) {
	in := inputs[s.Player]
	p.Y = min(max(p.Y+int32(in.Steer), 0), height)
	if in.Fire {
		cmd.Spawn(*p, Shot{s.Player, int32(8 - 16*s.Player), r.Int32N(3) - 1})
	}
}

//ecs:system phase=fixed
func fly(p *Position, s Shot) {
	p.X += s.DX
	p.Y += s.DY
}

//ecs:system phase=fixed
func strike(e ecs.Entity, p Position, s Shot, ships targetsQuery, hits *ecs.EventWriter[Hit], cmd *ecs.Commands) {
	for t := range ships.All() {
		if dx, dy := t.Position.X-p.X, t.Position.Y-p.Y; t.Ship.Player != s.Player && dx*dx+dy*dy <= reach*reach {
			hits.Send(Hit{s.Player})
			cmd.Despawn(e)
		}
	}
	if p.X < 0 || p.X > width {
		cmd.Despawn(e)
	}
}

//ecs:system phase=fixed
func tally(hits ecs.EventReader[Hit], score *Score) {
	for h := range hits.All() {
		score[h.Player]++
	}
}
