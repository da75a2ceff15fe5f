package sim

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Body is what every sprite has.
//
//ecs:bundle
type Body struct {
	Position Position
	Velocity Velocity
	Color    Color
	Sprite   Sprite
	Record   Record
}

// Populate fills w with white movers and coloured obstacles.
func Populate(w *ecs.World, movers, obstacles int, r *ecs.Rand) {
	ecs.SpawnN(w, movers, func(int) Body { return NewMover(r) })
	for range obstacles {
		w.Spawn(NewObstacle(r), Obstacle{})
	}
}

// NewMover returns a white sprite anywhere in the field.
func NewMover(r *ecs.Rand) Body {
	return Body{
		Position: within(r, 1),
		Velocity: heading(r, 0.5, 0.7),
		Color:    Color{1, 1, 1},
		Sprite:   Sprite{Scale: 1, Index: r.Int32N(5)},
	}
}

// NewObstacle returns a slow, coloured sprite in the middle fifth of the field.
func NewObstacle(r *ecs.Rand) Body {
	return Body{
		Position: within(r, 0.2),
		Velocity: heading(r, 0.1, 0.2),
		Color:    Color{r.Float32(), r.Float32(), r.Float32()},
		Sprite:   Sprite{Scale: 2, Index: 5},
	}
}

func between(r *ecs.Rand, low, high float32) float32 { return low + (high-low)*r.Float32() }

func within(r *ecs.Rand, share float32) Position {
	return Position{share * between(r, -HalfWidth, HalfWidth), share * between(r, -HalfHeight, HalfHeight)}
}

func heading(r *ecs.Rand, slowest, fastest float32) Velocity {
	sin, cos := math.Sincos(2 * math.Pi * r.Float64())
	speed := between(r, slowest, fastest)
	return Velocity{speed * float32(cos), speed * float32(sin)}
}
