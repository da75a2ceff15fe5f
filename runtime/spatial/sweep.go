package spatial

import "math"

// A sweep goes through the buckets of the cells in a box, a run along X at a time.
// It offers every point in the box, and others that share a bucket with one of its cells.
type sweep struct {
	// first and end bound the present run in the sorted points.
	first, end int32
	// repeats is set if two of the cells may have one bucket. A point then counts only where it is at home.
	repeats bool
	// allPoints is set if the box has more cells than the table. There is then one run, of all the points.
	allPoints bool

	table     table
	starts    []int32
	shift     int32 // of the present tile; without repeats there is only one
	low, high cell
	run, rest cell // where the present run starts, and the next
}

// open readies s for the box between two corners.
func (s *sweep) open(t table, starts []int32, low, high Vec3) {
	if len(starts) == 0 || !(low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z) {
		s.rest.z, s.high.z = 1, 0
		return
	}
	s.table, s.starts = t, starts
	s.low, _ = t.cellAt(low.X, low.Y, low.Z)
	s.high, _ = t.cellAt(high.X, high.Y, high.Z)
	s.rest = s.low
	x, y, z := int64(s.high.x-s.low.x), int64(s.high.y-s.low.y), int64(s.high.z-s.low.z)
	s.allPoints = min((x+1)*(y+1), math.MaxInt32)*(z+1) > int64(t.size)
	tile := t.tile(s.low)
	s.repeats = !s.allPoints && ((x|y|z)>>(t.bits&31) != 0 || tile != t.tile(s.high))
	s.shift = shiftOf(tile)
}

// A depth says whether a search reaches along Z.
type depth bool

const (
	flat depth = false
	deep depth = true
)

// openAround readies s for a box that holds all within radius of a centre, whatever rounding does to a distance.
func (s *sweep) openAround(t table, starts []int32, centre Vec3, radius float32, d depth) {
	r := float32(radius*(1+0x1p-20)) + 0x1p-70
	if !(radius >= 0) {
		r = float32(math.NaN())
	} else if radius > 0x1p63 { // its square may be infinite, and so hold any point
		r = float32(math.Inf(1))
	}
	low, high := Vec3{centre.X - r, centre.Y - r, 0}, Vec3{centre.X + r, centre.Y + r, 0}
	if d == deep {
		low.Z, high.Z = centre.Z-r, centre.Z+r
	}
	s.open(t, starts, low, high)
}

// next moves to the next run that has points, and reports whether there is one.
func (s *sweep) next() bool {
	if s.allPoints && s.rest.z <= s.high.z {
		s.first, s.end, s.rest.z = 0, s.starts[len(s.starts)-2], s.high.z+1
		return true
	}
	for s.rest.z <= s.high.z {
		c := s.rest
		last := min(s.high.x, c.x|(1<<(s.table.bits&31)-1))
		switch {
		case last < s.high.x:
			s.rest.x = last + 1
		case c.y < s.high.y:
			s.rest.x, s.rest.y = s.low.x, c.y+1
		default:
			s.rest = cell{s.low.x, s.low.y, c.z + 1}
		}
		if s.repeats {
			s.shift = shiftOf(s.table.tile(c))
		}
		bucket := s.table.bucket(c, s.shift)
		s.first, s.end = s.starts[bucket], s.starts[bucket+last-c.x+1]
		if s.first < s.end {
			s.run = c
			return true
		}
	}
	return false
}

// atHome reports whether a point of the present run is in one of that run's own cells.
func (s *sweep) atHome(x, y, z float32) bool {
	c, _ := s.table.cellAt(x, y, z)
	return c.y == s.run.y && c.z == s.run.z && (c.x^s.run.x)>>s.table.bits == 0
}

// A nearest is a search for the nearest point. It sweeps ever wider boxes, until none can hold a nearer one.
type nearest struct {
	sweep
	radius float32 // of the present box
	square float64 // of the distance to beat; a float32 would overflow for far-off points
	found  int32   // the place of the best so far in the sorted points, or -1
	added  int32   // and its place in the order of adding
}

func newNearest(reach float32) nearest {
	n := nearest{radius: -1, square: float64(reach) * float64(reach), found: -1, added: math.MaxInt32}
	n.allPoints = !(reach >= 0)
	return n
}

// widen opens the next box, and reports whether one is needed.
func (n *nearest) widen(t table, starts []int32, centre Vec3, d depth) bool {
	limit := float32(math.Sqrt(n.square))
	finite := squared(0, centre.X)+squared(0, centre.Y)+squared(0, centre.Z) < math.MaxFloat64
	if n.allPoints || n.radius >= limit || len(starts) == 0 || !finite {
		return false
	}
	n.radius = min(max(2*n.radius, 0.5/t.scale), limit)
	n.openAround(t, starts, centre, n.radius, d)
	return true
}

// beats reports whether a point is nearer than the best so far, or as near and added earlier.
func (n *nearest) beats(square float64, added int32) bool {
	return square < n.square || square == n.square && added < n.added
}

// squared returns the square of the way from a to b.
func squared(a, b float32) float64 {
	d := float64(b) - float64(a)
	return float64(d * d)
}
