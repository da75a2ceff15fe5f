package spatial

import (
	"iter"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Vec3 is a point in space. Any struct with just these fields can be given or
// received as one, with no conversion.
type Vec3 = struct{ X, Y, Z float32 }

// A Grid3D holds points in space, each with a value. The zero grid is empty.
// Searches only read it, and see the points of the last Build.
type Grid3D[T any] struct {
	// Span matters only to users of [Bucket3D]. Two cells that are fewer than Span cells from
	// each other, and from the origin, along every axis never share a bucket.
	// The most is 256. With 0, Build chooses by the number of points.
	Span int

	points points[Vec3, T]
}

// Add adds a point for the next Build.
func (g *Grid3D[T]) Add(at Vec3, value T) { g.points.add(at, value) }

// AddAll3D adds each of some points to g, with the value at the same index. For the
// columns of a chunk it is faster than Add. It panics if the two differ in length.
func AddAll3D[P ~Vec3, T any](g *Grid3D[T], at []P, values []T) {
	room := g.points.extend(len(at), values)
	for i, p := range at[:len(room)] {
		room[i] = Vec3(p)
	}
}

// Build replaces the grid's points by those added since the last Build, on all the pool's
// workers. Searches are fastest when cellSize is from one to two times their radius.
// It panics, and changes nothing, if that is not a positive length or Span is out of range.
func (g *Grid3D[T]) Build(pool *job.Pool, cellSize float32) {
	g.points.build(pool, newTable(3, cellSize, g.Span, len(g.points.added)), bucket3D, gather[Vec3])
}

// Len returns the number of points that the last Build was given.
func (g *Grid3D[T]) Len() int { return len(g.points.sorted) }

// Within yields the points at most radius from centre, and their values.
// A point with a NaN in it is never found, by this or any other search.
func (g *Grid3D[T]) Within(centre Vec3, radius float32) iter.Seq2[Vec3, T] {
	return func(yield func(Vec3, T) bool) {
		order, starts := g.points.members.Flat()
		var s sweep
		s.openAround(g.points.table, starts, centre, radius, deep)
		for square := float32(radius * radius); s.next(); {
			for i, p := range g.points.sorted[s.first:s.end] {
				x, y, z := p.X-centre.X, p.Y-centre.Y, p.Z-centre.Z
				if float32(x*x)+float32(y*y)+float32(z*z) <= square && (!s.repeats || s.atHome(p.X, p.Y, p.Z)) &&
					!yield(p, g.points.values[order[int(s.first)+i]]) {
					return
				}
			}
		}
	}
}

// InBox yields the points from low to high, both included, and their values.
func (g *Grid3D[T]) InBox(low, high Vec3) iter.Seq2[Vec3, T] {
	return func(yield func(Vec3, T) bool) {
		order, starts := g.points.members.Flat()
		var s sweep
		for s.open(g.points.table, starts, low, high); s.next(); {
			for i, p := range g.points.sorted[s.first:s.end] {
				inside := low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y && low.Z <= p.Z && p.Z <= high.Z
				if inside && (!s.repeats || s.atHome(p.X, p.Y, p.Z)) && !yield(p, g.points.values[order[int(s.first)+i]]) {
					return
				}
			}
		}
	}
}

// Nearest returns the point nearest to centre, if one is at most reach away, which may be infinite.
// Of several as near, it returns the first added. If accept is not nil, only points
// whose value it accepts count; it may be asked about a value more than once.
func (g *Grid3D[T]) Nearest(centre Vec3, reach float32, accept func(T) bool) (at Vec3, value T, ok bool) {
	order, starts := g.points.members.Flat()
	n := newNearest(reach)
	for n.widen(g.points.table, starts, centre, deep) {
		for n.next() {
			for i := n.first; i < n.end; i++ {
				p := g.points.sorted[i]
				square := squared(centre.X, p.X) + squared(centre.Y, p.Y) + squared(centre.Z, p.Z)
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
func (g *Grid3D[T]) Buckets() int { return g.points.members.Buckets() }

// Bucket3D returns the bucket of p's cell in any grid of that cell size and Span, which must not be 0.
// It is for keeping something for each cell, such as a sum. A simd system may call it.
func Bucket3D(p Vec3, cellSize float32, span int) int { return bucket3D(tableOf(3, cellSize, span), p) }

// InBucket yields the points in a bucket, and their values, in the order added.
func (g *Grid3D[T]) InBucket(bucket int) iter.Seq2[Vec3, T] {
	return func(yield func(Vec3, T) bool) {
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
