package spatial

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// points holds a grid's points of type P, and their values.
type points[P, T any] struct {
	// What the next build will hold, in the order added.
	added       []P
	addedValues []T

	table   table
	sorted  []P          // by bucket, and within one in the order added
	values  []T          // in the order added, as a search reads only those of the points that it finds
	members job.Multimap // from a place in sorted to that in values
	older   int          `ecs:"transient"` // how many values of the build before the last lie in the memory of addedValues
	slack   int32        `ecs:"transient"` // builds in a row that left most of the memory unused
}

func (s *points[P, T]) add(at P, value T) {
	s.added = append(s.added, at)
	s.addedValues = append(s.addedValues, value)
}

// extend adds the values of n points, and returns the room for those, which the caller fills.
func (s *points[P, T]) extend(n int, values []T) []P {
	if n != len(values) {
		panic(fmt.Sprintf("spatial: given %d points and %d values; give a value for each point", n, len(values)))
	}
	first := len(s.added)
	s.added = slices.Grow(s.added, n)[:first+n]
	s.addedValues = append(s.addedValues, values...)
	return s.added[first:]
}

// A gathering is what it takes to put points in the order of their buckets.
type gathering[P any] struct {
	added []P
	order []int32
}

func gather[P any](g gathering[P], first int, part []P) {
	for i, from := range g.order[first : first+len(part)] {
		part[i] = g.added[from]
	}
}

// gatherPart is how many points are worth handing to a worker.
const gatherPart = 1024

// build sorts the added points. It is handed gather because naming that in generic code would allocate a closure.
func (s *points[P, T]) build(pool *job.Pool, t table, bucket func(table, P) int, gather func(gathering[P], int, []P)) {
	n := len(s.added)
	s.countSlack()
	if s.slack >= slackBuilds {
		s.trim(pool)
	}
	job.Group(pool, &s.members, s.added, int(t.buckets()), t, bucket)
	if cap(s.sorted) < n {
		s.sorted = make([]P, n, cap(s.added))
	}
	s.table, s.sorted = t, s.sorted[:n]
	order, _ := s.members.Flat()
	job.For(pool, s.sorted, gatherPart, gathering[P]{s.added, order}, gather)

	// Values that have been dropped must keep nothing alive. Most of the older ones have just been overwritten.
	clear(s.addedValues[n:min(max(n, s.older), cap(s.addedValues))])
	s.older = len(s.values)
	s.values, s.addedValues, s.added = s.addedValues, s.values[:0], s.added[:0]
	if cap(s.addedValues) < cap(s.values) { // or the second frame would grow it all over again
		s.addedValues = make([]T, 0, cap(s.values))
	}
}

const (
	// slackBuilds is how long room for many more points is kept unused.
	slackBuilds = 128
	// slackPoints is how much room is never worth giving back.
	slackPoints = 4096
)

// countSlack counts the build that is about to be made, if it leaves most of the memory unused.
func (s *points[P, T]) countSlack() {
	s.slack++
	if cap(s.added) <= 4*len(s.added)+slackPoints {
		s.slack = 0
	}
}

// trim gives back all memory but what the added points need. It leaves no slice nil: checksums
// tell nil from empty, and a restored grid trims at other times than the one that was saved.
func (s *points[P, T]) trim(pool *job.Pool) {
	*s = points[P, T]{
		added: append([]P{}, s.added...), addedValues: append([]T{}, s.addedValues...),
		sorted: []P{}, values: []T{},
	}
	job.Group(pool, &s.members, []int{0}, 1, 0, func(int, int) int { return 0 })
}
