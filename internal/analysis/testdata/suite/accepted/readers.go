package accepted

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"

	. "suite/game"
)

//ecs:system
func LoopWithItsOwnReader(w *ecs.World, pool *job.Pool) {
	job.For(pool, make([]int, 8), 1, 0, func(_, _ int, part []int) {
		for range ecs.NewEventReader[Hit](w).All() {
			part[0]++
		}
	})
}

//ecs:system
func LoopWithTheSystemsReader(hits ecs.EventReader[Hit], pool *job.Pool) {
	job.For(pool, make([]int, 8), 1, 0, func(_, _ int, part []int) {
		for range hits.All() {
			part[0]++
		}
	})
}
