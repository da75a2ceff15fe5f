//ecs:defaults phase=draw
package view

import (
	"math"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

type look struct {
	sprite sprite
	tint   tint
}

var (
	enemyLooks = [...]look{sim.Mite: {bug, red}, sim.Hunter: {dart, yellow}, sim.Brute: {skull, violet}}
	lootLooks  = [...]look{sim.Gem: {gem, green}, sim.Heart: {heart, white}, sim.Bomb: {bomb, cyan}}
)

// Enemies draws the swarm. The faster an enemy moves, the brighter it is.
//
//ecs:system
func (c *Canvas) Enemies(e sim.Enemy, p sim.Position, v sim.Velocity, b sim.Body) {
	l := enemyLooks[e.Kind]
	c.place(l.sprite, p.Vec, v.Vec, b.Radius*1.3, l.tint.fade(0.6+0.4*min(v.Len()/e.Speed, 1)))
}

// Pickups draws the loot, which fades in its last seconds.
//
//ecs:system
func (c *Canvas) Pickups(item sim.Pickup, p sim.Position, life sim.Life) {
	l, radius := lootLooks[item.Loot], float32(13)
	if item.Loot == sim.Gem {
		radius = 7
	}
	c.place(l.sprite, p.Vec, sim.Vec{}, radius, l.tint.fade(min(life.Seconds/3, 1)))
}

// Sparks draws what is left of the dead.
//
//ecs:system
func (c *Canvas) Sparks(s sim.Spark, p sim.Position, life sim.Life) {
	c.place(glow, p.Vec, sim.Vec{}, 3+30*life.Seconds, enemyLooks[s.Kind].tint)
}

// Bullets draws the bullets.
//
//ecs:system with=sim.Bullet
func (c *Canvas) Bullets(p sim.Position, v sim.Velocity) {
	c.place(glow, p.Vec, sim.Vec{}, 14, cyan)
	c.place(dart, p.Vec, v.Vec, 5, white)
}

// Novas draws each ring as a string of lights.
//
//ecs:system
func (c *Canvas) Novas(n sim.Nova, p sim.Position) {
	for arc := float32(0); arc < 2*math.Pi*n.Radius; arc += 7 {
		c.place(glow, p.Add(sim.Polar(arc/n.Radius, n.Radius)), sim.Vec{}, 18, cyan.fade(1.1-n.Radius/n.Reach*0.6))
	}
}

// Blades draws each blade where package transform has put it.
//
//ecs:system with=sim.Blade
func (c *Canvas) Blades(world transform.World2D, g sim.Game) {
	c.place(star, sim.Vec(world.Origin), sim.Polar(g.Clock*14, 1), sim.BladeRadius, cyan)
}

// Player draws the player, red just after a bite.
//
//ecs:system
func (c *Canvas) Player(pl sim.Player, p sim.Position) {
	halo := cyan.fade(0.5)
	if pl.Shield > 0 {
		halo = red
		c.box(0, 0, Width, Height, red.fade(pl.Shield*0.3))
	}
	c.place(glow, p.Vec, sim.Vec{}, 56, halo)
	c.place(ship, p.Vec, pl.Facing, 17, white)
}
