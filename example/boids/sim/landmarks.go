package sim

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Target marks what boids swim towards.
//
//ecs:component
type Target struct{}

// Obstacle marks what boids flee.
//
//ecs:component
type Obstacle struct{}

// Orbit moves an entity round the origin, on the ellipse with half axes U and V.
//
//ecs:component
type Orbit struct {
	U, V Vec
	Rate float64 // radians a second
}

// Circle moves the targets and obstacles.
//
//ecs:system
func Circle(p *Position, o Orbit, t ecs.Time) {
	sin, cos := math.Sincos(o.Rate * t.Elapsed)
	*p = Position(o.U.Scale(float32(cos)).Add(o.V.Scale(float32(sin))))
}

//ecs:query with=Target
type targets struct{ Position Position }

//ecs:query with=Obstacle
type obstacles struct{ Position Position }

// Landmarks lists where the targets and obstacles are in this frame.
//
//ecs:resource
type Landmarks struct{ Targets, Obstacles []Vec }

// Locate fills the lists, which are quicker for every boid to search than a query.
//
//ecs:system
func (l *Landmarks) Locate(targets targetsQuery, obstacles obstaclesQuery) {
	l.Targets, l.Obstacles = l.Targets[:0], l.Obstacles[:0]
	for t := range targets.All() {
		l.Targets = append(l.Targets, Vec(t.Position))
	}
	for o := range obstacles.All() {
		l.Obstacles = append(l.Obstacles, Vec(o.Position))
	}
}

// nearest returns the way from p to the nearest of points, and the square of its
// length, which is huge if there are none.
func nearest(p Vec, points []Vec) (way Vec, square float32) {
	square = math.MaxFloat32
	for _, point := range points {
		if w := point.Sub(p); w.Square() < square {
			way, square = w, w.Square()
		}
	}
	return way, square
}
