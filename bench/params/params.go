// Package params has systems that take more than components, each plain and as a kernel.
package params

//go:generate go tool ecsgen

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Position is where a particle or a body is.
//
//ecs:component
type Position struct{ X, Y float32 }

// Velocity is how it moves.
//
//ecs:component
type Velocity struct{ X, Y float32 }

// Spark is a particle's frames to live, and its brightness.
//
//ecs:component
type Spark struct{ Left, Alpha float32 }

// Lifetime is how many frames a particle lives.
const Lifetime = 100

// Mass makes a body attract the others.
//
//ecs:component
type Mass struct{ Kg float32 }

// Vectorised gives an entity to the kernels.
//
//ecs:component
type Vectorised struct{}

// Particle is all that a particle is made of.
//
//ecs:bundle
type Particle struct {
	Position Position
	Velocity Velocity
	Spark    Spark
}

// VectorParticle is one for the kernel.
//
//ecs:bundle
type VectorParticle struct {
	Particle   Particle
	Vectorised Vectorised
}

// Sparks is all the particles.
//
//ecs:query
type Sparks struct{ Spark Spark }

//ecs:system without=Vectorised
func drift(e ecs.Entity, p *Position, v *Velocity, s *Spark, r *ecs.Rand, t ecs.Time, cmd *ecs.Commands) {
	v.X += (r.Float32() - 0.5) * t.Delta
	v.Y += (r.Float32() - 0.5) * t.Delta
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
	s.Left--
	s.Alpha = s.Left / Lifetime
	if s.Left <= 0 {
		cmd.Despawn(e)
	}
}

//ecs:system with=Vectorised simd
func driftVector(e ecs.Entity, p *Position, v *Velocity, s *Spark, r *ecs.Rand, t ecs.Time, cmd *ecs.Commands) {
	drift(e, p, v, s, r, t, cmd)
}

//ecs:query
type bodies struct {
	Position Position
	Mass     Mass
}

//ecs:system with=Mass without=Vectorised
func attract(v *Velocity, p Position, all bodiesQuery, t ecs.Time) {
	for b := range all.All() {
		dx, dy := b.Position.X-p.X, b.Position.Y-p.Y
		square := dx*dx + dy*dy + 0.01
		k := b.Mass.Kg * t.Delta / (square * float32(math.Sqrt(float64(square))))
		v.X += dx * k
		v.Y += dy * k
	}
}

//ecs:system with=Mass,Vectorised simd
func attractVector(v *Velocity, p Position, all bodiesQuery, t ecs.Time) { attract(v, p, all, t) }
