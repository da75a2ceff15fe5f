package sim

import (
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

// Two cells share a bucket only if one is 256 units from the other or from the origin, as only strays ever are.
const (
	cellSize = 8
	span     = 32
)

// Grid holds, for each school, the average boid of each cell.
//
//ecs:resource
type Grid struct{ layers [Schools]layer }

type layer struct {
	boids spatial.Grid3D[Heading]
	cells []cell // by bucket; only those with boids are up to date
}

type cell struct{ centre, heading Vec }

// Survey sorts the boids into cells, and averages each cell.
//
//ecs:system
func (g *Grid) Survey(boids BoidsQuery, pool *job.Pool) {
	for chunk := range boids.Chunks() {
		spatial.AddAll3D(&g.layers[chunk.School().ID].boids, chunk.Position(), chunk.Heading())
	}
	for i := range g.layers {
		l := &g.layers[i]
		l.boids.Span = span
		l.boids.Build(pool, cellSize)
		if l.cells == nil {
			l.cells = make([]cell, l.boids.Buckets())
		}
		job.For(pool, l.cells, 0, &l.boids, average)
	}
}

func average(boids *spatial.Grid3D[Heading], first int, cells []cell) {
	for k := range cells {
		var positions, headings Vec
		var count float32
		for p, h := range boids.InBucket(first + k) {
			positions, headings, count = positions.Add(p), headings.Add(Vec(h)), count+1
		}
		if count > 0 {
			cells[k] = cell{centre: positions.Scale(1 / count), heading: headings.Scale(1 / count)}
		}
	}
}
