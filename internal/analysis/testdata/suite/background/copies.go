package background

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component
type Heat struct{ Degrees int }

//ecs:bundle
type Flame struct{ Heat }

//ecs:bundle
type Candle struct {
	Flame
	Fuse
}

//ecs:bundle
type Unlit struct{ Fuse }

//ecs:query
type Heats struct{ Heat *Heat }

//ecs:system
func CopiesInLoop(w *ecs.World, pool *job.Pool) {
	var e ecs.Entity
	for c := range NewHeatsQuery(w).Chunks() {
		job.For(pool, c.Heat(), 1, w, func(w *ecs.World, _ int, part []Heat) {
			part[0].Degrees++
			ecs.Get[Unlit](w, e)
			ecs.Get[Candle](w, e)       // want `reads Candle in a parallel loop that writes its parts`
			ecs.NewWorld().Import(w, e) // want `reads any component in a parallel loop`
			w.Checksum()                // want `reads any component in a parallel loop`
			for range w.Components(e) { // want `reads any component in a parallel loop`
			}
		})
	}
	job.For(pool, make([]int, 9), 1, w, func(w *ecs.World, _ int, part []int) {
		for range w.Components(e) {
			part[0]++
		}
	})
}
