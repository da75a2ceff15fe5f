package spatial_test

import (
	"fmt"
	"hash/fnv"
	"iter"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

type (
	vec2 = spatial.Vec2
	vec3 = spatial.Vec3
)

var (
	inf = float32(math.Inf(1))
	nan = float32(math.NaN())
)

func newPool(t testing.TB, workers int) *job.Pool {
	p := job.NewPool(workers)
	t.Cleanup(p.Close)
	return p
}

// scatters are ways to draw a coordinate, for cells of about 1.
var scatters = map[string]func(*rand.Rand) float32{
	"dense":   func(r *rand.Rand) float32 { return float32(r.IntN(800)-400) / 100 },
	"whole":   func(r *rand.Rand) float32 { return float32(r.IntN(41) - 20) },
	"wide":    func(r *rand.Rand) float32 { return float32(r.IntN(20000)-3000) / 100 },
	"lattice": func(r *rand.Rand) float32 { return float32(r.IntN(9)*1024 + r.IntN(3)) },
	"far":     func(r *rand.Rand) float32 { return float32(1<<24 - 20 + r.IntN(60)) },
	"wild": func(r *rand.Rand) float32 {
		return []float32{nan, inf, -inf, 1e30, -1e30, 3e38, 1e-30, -1e-30, 0, 1, -1, 2.5, math.Float32frombits(r.Uint32())}[r.IntN(13)]
	},
}

var radii = []float32{0, 0.3, 1, 2, 5, 17, 1500, 1e19, 1e31, inf, -1, nan}

func values[P any](found iter.Seq2[P, int]) (all []int) {
	for _, i := range found {
		all = append(all, i)
	}
	slices.Sort(all)
	return all
}

// A bruteForce answers by looking at every point.
type bruteForce []vec3

func (b bruteForce) where(holds func(vec3) bool) (all []int) {
	for i, p := range b {
		if holds(p) {
			all = append(all, i)
		}
	}
	return all
}

func finite(p vec3) bool {
	return math.Abs(float64(p.X))+math.Abs(float64(p.Y))+math.Abs(float64(p.Z)) < math.MaxFloat64
}

func (b bruteForce) within(c vec3, radius float32) []int {
	return b.where(func(p vec3) bool {
		x, y, z := p.X-c.X, p.Y-c.Y, p.Z-c.Z
		return radius >= 0 && float32(x*x)+float32(y*y)+float32(z*z) <= float32(radius*radius)
	})
}

func (b bruteForce) inBox(low, high vec3) []int {
	return b.where(func(p vec3) bool {
		return low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y && low.Z <= p.Z && p.Z <= high.Z
	})
}

func (b bruteForce) nearest(c vec3, reach float32, accept func(int) bool) (found int, ok bool) {
	best := float64(reach) * float64(reach)
	for i, p := range b {
		x, y, z := float64(p.X)-float64(c.X), float64(p.Y)-float64(c.Y), float64(p.Z)-float64(c.Z)
		square := float64(x*x) + float64(y*y) + float64(z*z)
		if reach >= 0 && finite(c) && (square < best || square == best && !ok) && (accept == nil || accept(i)) {
			found, best, ok = i, square, true
		}
	}
	return found, ok
}

func TestSearchesAgreeWithBruteForce(t *testing.T) {
	pool := newPool(t, 1)
	for name, scatter := range scatters {
		rng := rand.New(rand.NewPCG(1, uint64(len(name))))
		draw := func() vec3 { return vec3{scatter(rng), scatter(rng), scatter(rng)} }
		flatten := func(p vec3) (vec2, vec3) { return vec2{p.X, p.Y}, vec3{p.X, p.Y, 0} }
		var plane spatial.Grid2D[int]
		var space spatial.Grid3D[int]
		hits := 0
		for _, n := range []int{0, 1, 30, 1500, 7} {
			var flat, deep bruteForce
			for i := range n {
				p := draw()
				at, inPlane := flatten(p)
				plane.Add(at, i)
				space.Add(p, i)
				flat, deep = append(flat, inPlane), append(deep, p)
			}
			plane.Build(pool, []float32{1, 0.7, 3}[n%3])
			space.Build(pool, []float32{1, 0.7, 3}[n%3])
			require.Equal(t, [2]int{n, n}, [2]int{plane.Len(), space.Len()})
			for i := range 10 * len(radii) {
				c, r := draw(), radii[i%len(radii)]
				c2, cFlat := flatten(c)
				about := fmt.Sprintf("%s, %d points, at %v, radius %v", name, n, c, r)
				if finite(c) {
					require.Equal(t, flat.within(cFlat, r), values(plane.Within(c2, r)), about)
					require.Equal(t, deep.within(c, r), values(space.Within(c, r)), about)
					hits += len(deep.within(c, min(r, 5)))
				}

				high := vec3{c.X + r, c.Y + radii[rng.IntN(6)], c.Z + radii[rng.IntN(6)]}
				high2, highFlat := flatten(high)
				require.Equal(t, flat.inBox(cFlat, highFlat), values(plane.InBox(c2, high2)), about)
				require.Equal(t, deep.inBox(c, high), values(space.InBox(c, high)), about)

				for _, accept := range []func(int) bool{nil, func(i int) bool { return i%5 == 1 }} {
					want, wantOK := flat.nearest(cFlat, r, accept)
					_, got, ok := plane.Nearest(c2, r, accept)
					require.Equal(t, fmt.Sprint(want, wantOK), fmt.Sprint(got, ok), about)
					want, wantOK = deep.nearest(c, r, accept)
					at, got, ok := space.Nearest(c, r, accept)
					require.Equal(t, fmt.Sprint(want, wantOK), fmt.Sprint(got, ok), about)
					require.True(t, !ok || at == deep[want], about)
				}
			}
		}
		assert.Positive(t, hits, name)
	}
}

func TestAddAllAddsAsAddDoes(t *testing.T) {
	type position vec2
	var plane spatial.Grid2D[int]
	var space spatial.Grid3D[int]
	plane.Add(vec2{1, 1}, 1)
	spatial.AddAll2D(&plane, []position{{2, 2}, {9, 9}}, []int{2, 9})
	spatial.AddAll2D[position](&plane, nil, nil)
	spatial.AddAll3D(&space, []vec3{{2, 2, 2}, {2, 2, 9}}, []int{2, 9})
	assert.PanicsWithValue(t, "spatial: given 1 points and 0 values; give a value for each point", func() { spatial.AddAll3D(&space, []vec3{{}}, nil) })
	plane.Build(newPool(t, 1), 1)
	space.Build(newPool(t, 1), 1)
	assert.Equal(t, []int{1, 2}, values(plane.Within(vec2{}, 5)))
	assert.Equal(t, []int{2}, values(space.Within(vec3{}, 5)))
	assert.Equal(t, [2]int{3, 2}, [2]int{plane.Len(), space.Len()})
}

func TestAGridThatWasNeverBuiltIsEmpty(t *testing.T) {
	var g spatial.Grid2D[int]
	g.Add(vec2{}, 1)
	assert.Empty(t, values(g.Within(vec2{}, inf)))
	assert.Empty(t, values(g.InBox(vec2{-1, -1}, vec2{1, 1})))
	assert.Empty(t, values(g.InBucket(0)))
	_, _, ok := g.Nearest(vec2{}, inf, nil)
	assert.False(t, ok)
}

func fill(g *spatial.Grid3D[int], n int, scatter func(*rand.Rand) float32) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range n {
		g.Add(vec3{scatter(rng), scatter(rng), scatter(rng)}, i)
	}
}

func TestOrderIsTheSameAtAnyWorkerCount(t *testing.T) {
	digest := func(workers int) uint64 {
		var g spatial.Grid3D[int]
		fill(&g, 20000, scatters["wide"])
		g.Build(newPool(t, workers), 4)
		h := fnv.New64()
		for _, radius := range []float32{30, inf} {
			for _, i := range g.Within(vec3{100, 100, 100}, radius) {
				fmt.Fprint(h, i, " ")
			}
		}
		return h.Sum64()
	}
	want := digest(1)
	assert.Equal(t, want, digest(2))
	assert.Equal(t, want, digest(8))
}

// No pattern may pile distinct cells into few buckets, since every search there reads them all.
func TestPatternsSpreadOverTheBuckets(t *testing.T) {
	const n = 1 << 14
	for name, place := range map[string]func(i float32) vec2{
		"line":     func(i float32) vec2 { return vec2{0, i} },
		"diagonal": func(i float32) vec2 { return vec2{i, i} },
		"lattice":  func(i float32) vec2 { return vec2{float32(int(i)%128) * 4096, float32(int(i)/128) * 4096} },
		"far off":  func(i float32) vec2 { return vec2{i * 1e30, -i * 1e20} },
	} {
		g := spatial.Grid2D[int]{Span: 128}
		for i := range n {
			g.Add(place(float32(i)), i)
			g.Add(vec2{nan, float32(i)}, -1)
		}
		g.Build(newPool(t, 1), 1)
		for i := range n {
			members := values(g.InBucket(spatial.Bucket2D(place(float32(i)), 1, g.Span)))
			require.Contains(t, members, i, name)
			require.Less(t, len(members), 24, name)
		}
	}
}

func TestCellsWithinTheSpanHaveBucketsOfTheirOwn(t *testing.T) {
	g := spatial.Grid3D[int]{Span: 6}
	g.Build(newPool(t, 1), 2)
	for _, corner := range []int{-5, -3, 0} {
		seen := map[int]bool{}
		for i := range 6 * 6 * 6 {
			k := spatial.Bucket3D(vec3{float32(2 * (corner + i%6)), float32(2 * (corner + i/6%6)), float32(2*(corner+i/36) + 1)}, 2, g.Span)
			require.Less(t, k, g.Buckets())
			seen[k] = true
		}
		assert.Len(t, seen, 6*6*6)
	}
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	pool := newPool(t, 1)
	var g spatial.Grid3D[int]
	g.Add(vec3{}, 7)
	for _, size := range []float32{0, -1, nan, inf} {
		assert.PanicsWithValue(t, fmt.Sprintf("spatial: the cell size is %v; give a positive length, about that of the usual search's radius", size),
			func() { g.Build(pool, size) })
	}
	g.Span = 257
	assert.PanicsWithValue(t, "spatial: Span is 257; give a number of cells up to 256, or 0 to leave it to the grid", func() { g.Build(pool, 1) })
	g.Span = 0
	g.Build(pool, 1)
	assert.Equal(t, []int{7}, values(g.Within(vec3{}, 1)))
}

func TestAWarmGridAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		pool := newPool(t, workers)
		var plane spatial.Grid2D[*int]
		var space spatial.Grid3D[string]
		found, self := 0, new(int)
		assert.Zero(t, testing.AllocsPerRun(5, func() {
			for i := range 10000 {
				plane.Add(vec2{float32(i % 100), float32(i / 100)}, nil)
				space.Add(vec3{float32(i % 100), float32(i / 100), 0}, "")
			}
			plane.Build(pool, 2)
			space.Build(pool, 2)
			for range plane.Within(vec2{9, 9}, 3) {
				for range space.InBox(vec3{}, vec3{2, 2, 2}) {
					found++
				}
			}
			for range space.Within(vec3{9, 9, 0}, 3) {
				for range plane.InBox(vec2{}, vec2{2, 2}) {
					found++
				}
			}
			plane.Nearest(vec2{}, inf, func(p *int) bool { return p != self })
		}))
		assert.Equal(t, 6*2*29*9, found)
	}
}

func TestMemoryFollowsThePoints(t *testing.T) {
	heap := func() int {
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	var g spatial.Grid3D[int]
	fill(&g, 200_000, scatters["wide"])
	pool := newPool(t, 1)
	g.Build(pool, 1)
	full := heap()
	for range 130 {
		fill(&g, 10, scatters["dense"])
		g.Build(pool, 1)
		require.Len(t, values(g.Within(vec3{}, 100)), 10)
	}
	assert.Greater(t, full-heap(), 200_000*(12+12+8+8+4))
	runtime.KeepAlive(&g)
}

// A restored grid has less spare memory than the one that was saved, and must still have the same checksum.
func TestGivingMemoryBackChangesNoSavedState(t *testing.T) {
	pool := newPool(t, 1)
	for _, left := range []int{0, 5} {
		var roomy, tight spatial.Grid3D[int]
		build := func(g *spatial.Grid3D[int], n int) string {
			fill(g, n, scatters["dense"])
			g.Build(pool, 1)
			return transientFields.ReplaceAllString(fmt.Sprintf("%#v", *g), "")
		}
		build(&roomy, 5000)
		build(&tight, 1)
		for i := range 140 {
			require.Equal(t, build(&tight, left), build(&roomy, left), "build %d", i)
		}
	}
}

var transientFields = regexp.MustCompile(`(older|slack):\d+`)

// crowd returns n points with about eight within 1 of each.
func crowd(n int) []vec2 {
	rng, side := rand.New(rand.NewPCG(5, 6)), float32(math.Sqrt(float64(n)*math.Pi/8))
	points := make([]vec2, n)
	for i := range points {
		points[i] = vec2{rng.Float32() * side, rng.Float32() * side}
	}
	return points
}

func BenchmarkGrid(b *testing.B) {
	points := crowd(100_000)
	var g spatial.Grid2D[int32]
	build := func(pool *job.Pool) {
		for i, p := range points {
			g.Add(p, int32(i))
		}
		g.Build(pool, 1)
	}
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("build/workers=", workers), func(b *testing.B) {
			for pool := newPool(b, workers); b.Loop(); {
				build(pool)
			}
		})
	}
	build(newPool(b, 1))
	b.Run("within", func(b *testing.B) {
		var sum int32
		for i := 0; b.Loop(); i++ {
			sum += sumWithin(&g, points[i%len(points)])
		}
	})
	b.Run("nearest", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			self := int32(i % len(points))
			g.Nearest(points[self], inf, func(v int32) bool { return v != self })
		}
	})
}

func sumWithin(g *spatial.Grid2D[int32], p vec2) (sum int32) {
	for _, v := range g.Within(p, 1) {
		sum += v
	}
	return sum
}
