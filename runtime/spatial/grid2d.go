package spatial

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Vec2 is a point in the plane. Any struct with just these fields can be given or
// received as one, with no conversion.
type Vec2 = struct{ X, Y float32 }

// A Grid2D holds points in the plane, each with a value. The zero grid is empty.
// Searches only read it, and see the points of the last Build.
type Grid2D[T any] struct {
	// Span matters only to users of [Bucket2D]. Two cells that are fewer than Span cells from
	// each other, and from the origin, along every axis never share a bucket.
	// The most is 4,096. With 0, Build chooses by the number of points.
	Span int

	points points[Vec2, T]
}

// Add adds a point for the next Build.
func (g *Grid2D[T]) Add(at Vec2, value T) { g.points.add(at, value) }

// AddAll2D adds each of some points to g, with the value at the same index. For the
// columns of a chunk it is faster than Add. It panics if the two differ in length.
func AddAll2D[P ~Vec2, T any](g *Grid2D[T], at []P, values []T) {
	room := g.points.extend(len(at), values)
	for i, p := range at[:len(room)] {
		room[i] = Vec2(p)
	}
}

// Build replaces the grid's points by those added since the last Build, on all the pool's
// workers. Searches are fastest when cellSize is from one to two times their radius.
// It panics, and changes nothing, if that is not a positive length or Span is out of range.
func (g *Grid2D[T]) Build(pool *job.Pool, cellSize float32) {
	g.points.build(pool, newTable(2, cellSize, g.Span, len(g.points.added)), bucket2D, gather[Vec2])
}

// Len returns the number of points that the last Build was given.
func (g *Grid2D[T]) Len() int { return len(g.points.sorted) }

// Within yields the points at most radius from centre, and their values.
// A point with a NaN in it is never found, by this or any other search.
func (g *Grid2D[T]) Within(centre Vec2, radius float32) iter.Seq2[Vec2, T] {
	return func(yield func(Vec2, T) bool) {
		order, starts := g.points.members.Flat()
		var s sweep
		s.openAround(g.points.table, starts, Vec3{centre.X, centre.Y, 0}, radius, flat)
		for square := float32(radius * radius); s.next(); {
			for i, p := range g.points.sorted[s.first:s.end] {
				x, y := p.X-centre.X, p.Y-centre.Y
				if float32(x*x)+float32(y*y) <= square && (!s.repeats || s.atHome(p.X, p.Y, 0)) &&
					!yield(p, g.points.values[order[int(s.first)+i]]) {
					return
				}
			}
		}
	}
}

// InBox yields the points from low to high, both included, and their values.
func (g *Grid2D[T]) InBox(low, high Vec2) iter.Seq2[Vec2, T] {
	return func(yield func(Vec2, T) bool) {
		order, starts := g.points.members.Flat()
		var s sweep
		for s.open(g.points.table, starts, Vec3{low.X, low.Y, 0}, Vec3{high.X, high.Y, 0}); s.next(); {
			for i, p := range g.points.sorted[s.first:s.end] {
				inside := low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y
				if inside && (!s.repeats || s.atHome(p.X, p.Y, 0)) && !yield(p, g.points.values[order[int(s.first)+i]]) {
					return
				}
			}
		}
	}
}

// Nearest returns the point nearest to centre, if one is at most reach away, which may be infinite.
// Of several as near, it returns the first added. If accept is not nil, only points
// whose value it accepts count; it may be asked about a value more than once.
func (g *Grid2D[T]) Nearest(centre Vec2, reach float32, accept func(T) bool) (at Vec2, value T, ok bool) {
	order, starts := g.points.members.Flat()
	n := newNearest(reach)
	for n.widen(g.points.table, starts, Vec3{centre.X, centre.Y, 0}, flat) {
		for n.next() {
			for i := n.first; i < n.end; i++ {
				p := g.points.sorted[i]
				square := squared(centre.X, p.X) + squared(centre.Y, p.Y)
				if n.beats(square, order[i]) && (accept == nil || accept(g.points.values[order[i]])) {
					n.square, n.found, n.added = square, i, order[i]
				}
			}
		}
	}
	if n.found < 0 {
		return at, value, false
	}
	return g.points.sorted[n.found], g.points.values[n.added], true
}

// Buckets returns how many buckets the last Build sorted the points into.
func (g *Grid2D[T]) Buckets() int { return g.points.members.Buckets() }

// Bucket2D returns the bucket of p's cell in any grid of that cell size and Span, which must not be 0.
// It is for keeping something for each cell, such as a sum. A simd system may call it.
func Bucket2D(p Vec2, cellSize float32, span int) int { return bucket2D(tableOf(2, cellSize, span), p) }

// InBucket yields the points in a bucket, and their values, in the order added.
func (g *Grid2D[T]) InBucket(bucket int) iter.Seq2[Vec2, T] {
	return func(yield func(Vec2, T) bool) {
		order, starts := g.points.members.Flat()
		if bucket < 0 || bucket >= len(starts)-1 {
			return
		}
		for i := starts[bucket]; i < starts[bucket+1]; i++ {
			if !yield(g.points.sorted[i], g.points.values[order[i]]) {
				return
			}
		}
	}
}
