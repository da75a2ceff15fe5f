package sim

import (
	"math/rand/v2"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Populate spawns n boids in two schools, two targets and an obstacle.
func Populate(w *ecs.World, n int) {
	r := rand.New(rand.NewPCG(1, 2))
	direction := func() Vec {
		return Vec{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Resize(1)
	}
	spawn := func(n int, home Vec, s School) {
		ecs.SpawnN(w, n, func(int) Boid {
			return Boid{Position(home.Add(direction().Scale(25 * r.Float32()))), Heading(direction()), s}
		})
	}
	spawn(n/2, Vec{X: -55}, School{ID: 0, Alignment: 1, Separation: 1, Pursuit: 2, Wariness: 30, Speed: 25})
	spawn(n-n/2, Vec{X: 55}, School{ID: 1, Alignment: 1.5, Separation: 2, Pursuit: 2, Wariness: 30, Speed: 25})

	w.Spawn(Target{}, Position{}, Orbit{U: Vec{X: -65}, V: Vec{Y: 35, Z: 20}, Rate: 0.35})
	w.Spawn(Target{}, Position{}, Orbit{U: Vec{X: 65}, V: Vec{Y: -35, Z: 20}, Rate: 0.35})
	w.Spawn(Obstacle{}, Position{}, Orbit{U: Vec{Y: 30}, V: Vec{X: -50}, Rate: -0.3})
}
