package sim

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

const (
	agility = 2 // how fast a boid turns to the heading that it wishes, per second
	escape  = 4 // how many times harder it turns from an obstacle
)

// Steer turns a boid away from an obstacle that is near. Otherwise it turns to
// swim as its cell does, away from the cell's centre, and to the nearest target.
//
//ecs:system simd readonly=grid,marks
func Steer(h *Heading, p Position, s School, grid *Grid, marks *Landmarks, t ecs.Time) {
	at, heading := Vec(p), Vec(*h)
	var wish Vec
	if way, square := nearest(at, marks.Obstacles); square < s.Wariness*s.Wariness {
		wish = way.Resize(-escape)
	} else {
		c := grid.layers[s.ID].cells[spatial.Bucket3D(p, cellSize, span)]
		way, _ = nearest(at, marks.Targets)
		wish = c.heading.Sub(heading).Resize(s.Alignment).
			Add(at.Sub(c.centre).Resize(s.Separation)).
			Add(way.Resize(s.Pursuit)).
			Resize(1)
	}
	if turned := heading.Add(wish.Sub(heading).Scale(agility * t.Delta)).Resize(1); turned != (Vec{}) {
		*h = Heading(turned)
	}
}

// Swim moves a boid along its heading.
//
//ecs:system simd
func Swim(p *Position, h Heading, s School, t ecs.Time) {
	step := s.Speed * t.Delta
	p.X += h.X * step
	p.Y += h.Y * step
	p.Z += h.Z * step
}
