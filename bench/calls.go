package main

import (
	"math"
	"math/rand/v2"

	"github.com/ecsgen/ecsgen/bench/maths"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// The row for another module's helpers is in the module libraries.
var callRows = []row{
	{"direction from an angle, by sine and cosine, float32, simd", "plain system", few, faces(), faces(maths.Vectorised{})},
}

func faces(tags ...any) func(int) side {
	return func(n int) side {
		w, r := ecs.NewWorld(), rand.New(rand.NewPCG(1, 2))
		es := table(n, func(int) ecs.Entity {
			return w.Spawn(append(tags, maths.Direction{}, maths.Heading(2*math.Pi*r.Float32()))...)
		})
		weight := func(d maths.Direction) float64 { return math.Abs(float64(d.X + 2*d.Y)) }
		return running(w, maths.Schedule, 1, sumOf(w, es, weight))
	}
}
