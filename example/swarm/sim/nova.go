package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

const novaSpeed = 520

// Pulse sets off a nova every few seconds.
//
//ecs:component
type Pulse struct {
	Charge float32 // seconds since the last
}

// Nova is a ring that grows until its radius is Reach, and hurts what it passes.
//
//ecs:component
type Nova struct {
	Radius, Reach float32
	Points        int32
}

// Throb sets off the player's nova, once the kit has one.
//
//ecs:system before=Move
func Throb(pulse *Pulse, p Position, kit Kit, t ecs.Time, cmd *ecs.Commands) {
	pulse.Charge += t.Delta
	if pulse.Charge >= 4 && kit.Nova > 0 {
		pulse.Charge = 0
		cmd.Spawn(Nova{Reach: 90 + 20*float32(kit.Nova), Points: 1 + kit.Nova}, p)
	}
}

// Blast grows a nova.
//
//ecs:system readonly=grid before=Move
func Blast(e ecs.Entity, n *Nova, p Position, grid *Grid, t ecs.Time, cmd *ecs.Commands, out *ecs.EventWriter[Damage]) {
	const overlap = 3 // so that no enemy steps through the ring between two frames
	inner := n.Radius - overlap
	n.Radius += novaSpeed * t.Delta
	for at, enemy := range grid.Within(p.Vec, n.Radius) {
		if p.Sub(at).Len() >= inner {
			out.Send(Damage{Target: enemy.Entity, Points: n.Points})
		}
	}
	if n.Radius >= n.Reach {
		cmd.Despawn(e)
	}
}
