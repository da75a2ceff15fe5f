package sim

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

// An Occupant is an enemy as the grid knows it.
type Occupant struct {
	Entity ecs.Entity
	Kind   Kind
}

// Grid finds the enemies near a point. It is rebuilt at the start of each
// frame, so saves leave it out.
//
//ecs:resource transient
type Grid struct{ spatial.Grid2D[Occupant] }

// Index sorts the enemies into cells, on all workers.
//
//ecs:system phase=pre
func (g *Grid) Index(enemies EnemiesQuery, pool *job.Pool) {
	for e := range enemies.All() {
		g.Add(e.Position.Vec, Occupant{e.Entity, e.Enemy.Kind})
	}
	g.Build(pool, 12)
}

// Touching yields the enemies whose bodies overlap a circle.
func (g *Grid) Touching(p Vec, radius float32) iter.Seq2[Vec, Occupant] {
	return func(yield func(Vec, Occupant) bool) {
		for at, o := range g.Within(p, radius+largest) {
			if p.Sub(at).Len() < radius+Species[o.Kind].Radius && !yield(at, o) {
				return
			}
		}
	}
}
