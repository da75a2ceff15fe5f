package sim

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// The spatial hash wraps round every 32 cells along each axis, so two cells share
// a bucket only if they are at least 256 units apart, which only strays ever are.
const (
	cellSize = 8
	side     = 32
	buckets  = side * side * side
)

func bucket(p Position) int {
	along := func(x float32) int { return int(math.Floor(float64(x/cellSize))) & (side - 1) }
	return (along(p.X)*side+along(p.Y))*side + along(p.Z)
}

// Grid holds, for each school, the average boid of each cell.
//
//ecs:resource
type Grid struct{ layers [Schools]layer }

type layer struct {
	census census
	cells  []cell // by bucket; only those with boids are up to date
}

// A census is a school's boids, and which of them are in each bucket.
type census struct {
	positions []Position
	headings  []Heading
	members   job.Multimap
}

type cell struct{ centre, heading Vec }

// Survey sorts the boids into cells, and averages each cell.
//
//ecs:system
func (g *Grid) Survey(boids BoidsQuery, pool *job.Pool) {
	for i := range g.layers {
		c := &g.layers[i].census
		c.positions, c.headings = c.positions[:0], c.headings[:0]
	}
	for chunk := range boids.Chunks() {
		c := &g.layers[chunk.School().ID].census
		c.positions = append(c.positions, chunk.Position()...)
		c.headings = append(c.headings, chunk.Heading()...)
	}
	for i := range g.layers {
		l := &g.layers[i]
		if l.cells == nil {
			l.cells = make([]cell, buckets)
		}
		job.Group(pool, &l.census.members, l.census.positions, buckets, struct{}{},
			func(_ struct{}, p Position) int { return bucket(p) })
		job.For(pool, l.cells, 0, l.census, average)
	}
}

func average(c census, first int, cells []cell) {
	for k := range cells {
		members := c.members.Bucket(first + k)
		if len(members) == 0 {
			continue
		}
		var positions, headings Vec
		for _, i := range members {
			positions = positions.Add(Vec(c.positions[i]))
			headings = headings.Add(Vec(c.headings[i]))
		}
		share := 1 / float32(len(members))
		cells[k] = cell{centre: positions.Scale(share), heading: headings.Scale(share)}
	}
}
