package main

import (
	"math"
	"math/rand/v2"

	"github.com/ecsgen/ecsgen/bench/params"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

var paramRows = []row{
	{"particles: jitter by Rand, fade, 1% despawned and replaced, simd", "plain system", few, particles(false), particles(true)},
	{"N-body over a query, simd", "plain system", 2000, attracting(), attracting(params.Vectorised{})},
}

// particles times whole frames, so both sides also pay for despawning and for spawning again.
func particles(vectorised bool) func(int) side {
	return func(n int) side {
		w, r := ecs.NewWorld(), rand.New(rand.NewPCG(1, 2))
		spawn := func(count int, left func(int) float32) {
			spark := func(i int) params.Particle { return params.Particle{Spark: params.Spark{Left: left(i)}} }
			if vectorised {
				ecs.SpawnN(w, count, func(i int) params.VectorParticle { return params.VectorParticle{Particle: spark(i)} })
			} else {
				ecs.SpawnN(w, count, spark)
			}
		}
		spawn(n, func(int) float32 { return float32(1 + r.IntN(params.Lifetime)) })
		s := running(w, params.Schedule, 1, func() (sum float64) {
			// The numbers of Rand go by the system's name, so only the fading is alike.
			for row := range params.NewSparksQuery(w).All() {
				sum += float64(row.Spark.Alpha)
			}
			return sum
		})
		frame := s.run
		s.run = func() {
			frame()
			spawn(n-w.Len(), func(int) float32 { return params.Lifetime })
		}
		return s
	}
}

func attracting(tags ...any) func(int) side {
	return func(n int) side {
		w, r := ecs.NewWorld(), rand.New(rand.NewPCG(1, 2))
		es := table(n, func(int) ecs.Entity {
			return w.Spawn(append(tags, params.Position{X: 100 * r.Float32(), Y: 100 * r.Float32()}, params.Velocity{}, params.Mass{Kg: 1 + r.Float32()})...)
		})
		speed := func(v params.Velocity) float64 { return math.Hypot(float64(v.X), float64(v.Y)) }
		return running(w, params.Schedule, 1, sumOf(w, es, speed))
	}
}
