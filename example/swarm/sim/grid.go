package sim

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

const (
	cellSize           = 16
	gridCols, gridRows = Width / cellSize, Height / cellSize
)

// An Occupant is an enemy as the grid knows it.
type Occupant struct {
	Entity ecs.Entity
	At     Vec
	Kind   Kind
}

// Grid finds the enemies near a point. It is rebuilt at the start of each
// frame, so saves leave it out.
//
//ecs:resource transient
type Grid struct {
	all   []Occupant
	cells job.Multimap // indices into all
}

// cell returns the column and row under p, or the nearest.
func cell(p Vec) (x, y int) {
	return min(max(int(p.X/cellSize), 0), gridCols-1), min(max(int(p.Y/cellSize), 0), gridRows-1)
}

// Index sorts the enemies into cells, on all workers.
//
//ecs:system phase=pre
func (g *Grid) Index(enemies EnemiesQuery, pool *job.Pool) {
	g.all = g.all[:0]
	for e := range enemies.All() {
		g.all = append(g.all, Occupant{e.Entity, e.Position.Vec, e.Enemy.Kind})
	}
	job.Group(pool, &g.cells, g.all, gridCols*gridRows, struct{}{}, func(_ struct{}, o Occupant) int {
		x, y := cell(o.At)
		return y*gridCols + x
	})
}

// Within yields the enemies whose centres are within radius of p.
func (g *Grid) Within(p Vec, radius float32) iter.Seq[Occupant] {
	return func(yield func(Occupant) bool) {
		left, top := cell(p.Sub(Vec{radius, radius}))
		right, bottom := cell(p.Add(Vec{radius, radius}))
		for y := top; y <= bottom; y++ {
			for x := left; x <= right; x++ {
				for _, i := range g.cells.Bucket(y*gridCols + x) {
					d := g.all[i].At.Sub(p)
					if d.X*d.X+d.Y*d.Y < radius*radius && !yield(g.all[i]) {
						return
					}
				}
			}
		}
	}
}

// Touching yields the enemies whose bodies overlap a circle.
func (g *Grid) Touching(p Vec, radius float32) iter.Seq[Occupant] {
	return func(yield func(Occupant) bool) {
		for o := range g.Within(p, radius+largest) {
			if o.At.Sub(p).Len() < radius+Species[o.Kind].Radius && !yield(o) {
				return
			}
		}
	}
}

// Nearest returns the place of the enemy nearest to p, if one is within reach.
func (g *Grid) Nearest(p Vec, reach float32) (at Vec, ok bool) {
	for o := range g.Within(p, reach) {
		if d := o.At.Sub(p).Len(); d < reach {
			at, reach, ok = o.At, d, true
		}
	}
	return at, ok
}
