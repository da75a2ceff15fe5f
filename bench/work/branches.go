package work

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Gravity is what bounce3 falls by, in a second.
const Gravity = 10

//ecs:system simd
func bounce3(p *Pos3, v *Vel3, t ecs.Time) {
	v.Y -= Gravity * t.Delta
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
	p.Z += v.Z * t.Delta
	if p.Y < 0 {
		p.Y, v.Y = -p.Y, -v.Y
	}
}

//ecs:system simd
func chase3(v *Vel3, p Pos3, g Goal, t ecs.Time) {
	v.X += (g.X - p.X) * t.Delta
	v.Y += (g.Y - p.Y) * t.Delta
	v.Z += (g.Z - p.Z) * t.Delta
	if square := v.X*v.X + v.Y*v.Y + v.Z*v.Z; square > g.Speed*g.Speed {
		k := g.Speed / float32(math.Sqrt(float64(square)))
		v.X, v.Y, v.Z = v.X*k, v.Y*k, v.Z*k
	}
}
