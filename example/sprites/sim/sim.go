//go:generate go tool ecsgen -out ../../../generated/sprites

// Package sim is a field of sprites that move, bounce off obstacles and take
// their colour. The workload is that of Aras Pranckevičius's 2018 lecture on
// data-oriented design.
package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

const (
	// HalfWidth and HalfHeight are how far the field reaches from its middle.
	HalfWidth, HalfHeight = 80, 50
	// Reach is how close a mover may come to an obstacle.
	Reach = 1.3
	// Zoom scales the field to the units of a Record.
	Zoom = 0.05
)

// Position is a place in the field.
//
//ecs:component
type Position struct{ X, Y float32 }

// Velocity is in field units a second.
//
//ecs:component
type Velocity struct{ X, Y float32 }

// Color has channels from 0 to 1.
//
//ecs:component
type Color struct{ R, G, B float32 }

// Sprite is which picture an entity shows, and how large.
//
//ecs:component
type Sprite struct {
	Scale float32
	Index int32
}

// Record is what a renderer needs of one sprite. A column of them is ready to upload.
//
//ecs:component
type Record struct{ X, Y, Scale, R, G, B, Index float32 }

// Obstacle marks what movers bounce off.
//
//ecs:component
type Obstacle struct{}

// A Hazard is where an obstacle is this frame.
type Hazard struct {
	At    Position
	Color Color
}

// Hazards lists the obstacles, so that Avoid can read them as one slice.
//
//ecs:resource
type Hazards struct{ List []Hazard }

// Obstacles is the obstacles.
//
//ecs:query with=Obstacle
type Obstacles struct {
	At    Position
	Color Color
}

// Records is every sprite's record.
//
//ecs:query
type Records struct{ Record Record }

// MoveObstacles is Move for the obstacles. Moving them first leaves Move, Avoid
// and Fill next to each other, so that they run chunk by chunk.
//
//ecs:system with=Obstacle
func MoveObstacles(p *Position, v *Velocity, t ecs.Time) { Move(p, v, t) }

// Survey notes where the obstacles are.
//
//ecs:system
func (h *Hazards) Survey(q ObstaclesQuery) {
	h.List = h.List[:0]
	for o := range q.All() {
		h.List = append(h.List, Hazard(o))
	}
}

// Move advances a sprite, and turns it back at the edge of the field.
//
//ecs:system without=Obstacle simd
func Move(p *Position, v *Velocity, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
	if p.X < -HalfWidth {
		p.X, v.X = -HalfWidth, -v.X
	} else if p.X > HalfWidth {
		p.X, v.X = HalfWidth, -v.X
	}
	if p.Y < -HalfHeight {
		p.Y, v.Y = -HalfHeight, -v.Y
	} else if p.Y > HalfHeight {
		p.Y, v.Y = HalfHeight, -v.Y
	}
}

// Avoid bounces a mover off each obstacle that it is too close to.
//
//ecs:system without=Obstacle simd
func Avoid(p *Position, v *Velocity, c *Color, hazards Hazards, t ecs.Time) {
	for _, h := range hazards.List {
		dx, dy := p.X-h.At.X, p.Y-h.At.Y
		if dx*dx+dy*dy < Reach*Reach {
			v.X, v.Y = -v.X, -v.Y
			p.X += v.X * t.Delta * 1.1
			p.Y += v.Y * t.Delta * 1.1
			*c = h.Color
		}
	}
}

// Fill writes a sprite's record.
//
//ecs:system simd
func Fill(r *Record, p Position, c Color, s Sprite) {
	*r = Record{p.X * Zoom, p.Y * Zoom, s.Scale * Zoom, c.R, c.G, c.B, float32(s.Index)}
}
