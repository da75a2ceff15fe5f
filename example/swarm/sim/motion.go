package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Position is a place in the arena.
//
//ecs:component
type Position struct{ Vec }

// Velocity is in pixels a second.
//
//ecs:component
type Velocity struct{ Vec }

// Body is a circle that walls stop.
//
//ecs:component
type Body struct{ Radius float32 }

// Life is how many seconds a short-lived entity has left.
//
//ecs:component
type Life struct{ Seconds float32 }

// Slide drops the part of a velocity that leads into a wall.
//
//ecs:system readonly=arena after=Walk,Jostle,Attract
func Slide(v *Velocity, p Position, b Body, arena *Arena, t ecs.Time) {
	if arena.Wall(TileAt(Vec{p.X + v.X*t.Delta + ahead(v.X, b), p.Y})) {
		v.X = 0
	}
	if arena.Wall(TileAt(Vec{p.X + v.X*t.Delta, p.Y + v.Y*t.Delta + ahead(v.Y, b)})) {
		v.Y = 0
	}
}

// ahead returns the offset of a body's leading edge along one axis.
func ahead(speed float32, b Body) float32 {
	if speed < 0 {
		return -b.Radius
	}
	return b.Radius
}

// Move advances everything that has a velocity.
//
//ecs:system simd after=Slide
func Move(p *Position, v Velocity, t ecs.Time) { p.Vec = p.Add(v.Scale(t.Delta)) }

// Expire ends an entity whose life is over.
//
//ecs:system phase=post
func Expire(e ecs.Entity, l *Life, t ecs.Time, cmd *ecs.Commands) {
	l.Seconds -= t.Delta
	if l.Seconds <= 0 {
		cmd.Despawn(e)
	}
}
