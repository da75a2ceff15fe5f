package rejected

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"

	. "suite/game"
)

//ecs:system
func LoopMovesReader(w *ecs.World, pool *job.Pool) {
	hits := ecs.NewEventReader[Hit](w)
	job.For(pool, make([]int, 8), 1, 0, func(_, _ int, part []int) {
		for range hits.All() { // want `in a parallel loop`
			part[0]++
		}
	})
}
