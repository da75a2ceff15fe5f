package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

const (
	gunReach     = 380
	bulletSpeed  = 560
	bulletRadius = 5
)

// Gun fires by itself.
//
//ecs:component
type Gun struct {
	Reload float32 // seconds until the next volley
}

// Bullet goes through enemies until it is spent.
//
//ecs:component
type Bullet struct {
	Hits int32 // how many it has left
}

//ecs:bundle
type shot struct {
	Bullet   Bullet
	Position Position
	Velocity Velocity
	Life     Life
}

// Fire shoots a fan of bullets at the nearest enemy.
//
//ecs:system readonly=grid before=Move
func Fire(gun *Gun, p Position, kit Kit, grid *Grid, t ecs.Time, cmd *ecs.Commands) {
	gun.Reload -= t.Delta
	if gun.Reload > 0 {
		return
	}
	target, _, ok := grid.Nearest(p.Vec, gunReach, nil)
	if !ok {
		return
	}
	gun.Reload = 1 / float32(4+kit.Gun)
	for i := range kit.Gun {
		angle := Vec(target).Sub(p.Vec).Angle() + 0.12*(float32(i)-float32(kit.Gun-1)/2)
		ecs.Spawn(cmd, shot{Bullet{2 + kit.Gun/2}, p, Velocity{Polar(angle, bulletSpeed)}, Life{0.8}})
	}
}

// Strike hurts what a bullet touches. A wall stops the bullet.
//
//ecs:system readonly=grid,arena before=Move
func Strike(e ecs.Entity, b *Bullet, p Position, grid *Grid, arena *Arena, cmd *ecs.Commands, out *ecs.EventWriter[Damage]) {
	for _, enemy := range grid.Touching(p.Vec, bulletRadius) {
		out.Send(Damage{Target: enemy.Entity, Points: 2})
		b.Hits--
		if b.Hits == 0 {
			break
		}
	}
	if b.Hits == 0 || arena.Wall(TileAt(p.Vec)) {
		cmd.Despawn(e)
	}
}
