package racy

import (
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

type grids struct{ Now, Next []float64 }

func (g *grids) step(pool *job.Pool) {
	job.For(pool, g.Next, 0, g, func(g *grids, first int, part []float64) { part[0] = g.Now[first+1] })
}

//ecs:resource
type Climate struct{ Heat, Wind, Rain grids }

//ecs:system
func Diffuse(c *Climate, pool *job.Pool) {
	c.Heat.step(pool)
	c.Wind.step(pool)
	c.Rain.step(pool)
}

//ecs:system
func Commit(c *Climate) {
	c.Heat.Now = c.Heat.Next // want `system Commit makes Climate.Heat.Now share memory with Climate.Heat.Next, so the parallel loop of system Diffuse reads what its other calls write`
}

//ecs:system
func HalfSwap(c *Climate) {
	c.Wind.Now = c.Wind.Next // want `makes Climate.Wind.Now share memory with Climate.Wind.Next`
	c.Wind.Next = c.Wind.Now
}

func Flood(w *ecs.World) {
	cells := make([]float64, 9)
	ecs.Resource[Climate](w).Rain = grids{cells, cells} // want `function Flood makes Climate.Rain.Now share memory with Climate.Rain.Next`
}

//ecs:system
func Tally(pool *job.Pool) {
	var n int64
	job.For(pool, make([]int, 9), 0, &n, func(n *int64, _ int, _ []int) {
		if *n < 5 { // want `reads memory that the calls share without sync/atomic in a parallel loop`
			atomic.AddInt64(n, 1)
		}
	})
}
