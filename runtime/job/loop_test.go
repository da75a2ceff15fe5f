package job_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/job"
)

type none = struct{}

// lengths straddle the sizes at which the loops cut their input.
var lengths = []int{0, 1, 2, 9, 65, 2047, 2048, 2049, 4097, 6144, 11000}

func addIndex(extra, first int, part []int) {
	for i := range part {
		part[i] += first + i + extra
	}
}

func sum(_ none, _ int, part []int) (total int) {
	for _, v := range part {
		total += v
	}
	return total
}

func add(a, b int) int { return a + b }

func TestForVisitsEachElementOnce(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		for _, n := range lengths {
			for _, size := range []int{0, 1, 7, math.MaxInt} {
				got, want := make([]int, n), make([]int, n)
				job.For(p, got, size, 5, addIndex)
				addIndex(5, 0, want)
				require.True(t, slices.Equal(want, got), "%d elements in parts of %d", n, size)
			}
		}
	})
}

func TestReduceMergesTheSamePartsInOrder(t *testing.T) {
	describe := func(_ none, first int, part []byte) [][3]int { return [][3]int{{first, len(part), cap(part)}} }
	join := func(a, b [][3]int) [][3]int { return append(a, b...) }
	eachPool(t, func(t *testing.T, p *job.Pool) {
		assert.Equal(t, [][3]int{{0, 4, 4}, {4, 4, 4}, {8, 2, 2}}, job.Reduce(p, make([]byte, 10, 20), 4, none{}, describe, join))
		assert.Len(t, job.Reduce(p, make([]byte, 640), 0, none{}, describe, join), 64)
		assert.Nil(t, job.Reduce(p, nil, 0, none{}, describe, join))
	})
}

type keyed struct{ key, index int }

func randomKeys(n, keys int) []keyed {
	r := rand.New(rand.NewPCG(uint64(n), uint64(keys)))
	s := make([]keyed, n)
	for i := range s {
		s[i] = keyed{r.IntN(keys), i}
	}
	return s
}

func byKey(sign int, a, b keyed) int { return sign * cmp.Compare(a.key, b.key) }
func keyOf(_ none, item keyed) int   { return item.key }

func TestSortIsStable(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		for _, n := range lengths {
			for _, keys := range []int{1, 5, 1 << 30} {
				got := randomKeys(n, keys)
				want := slices.Clone(got)
				for _, sign := range []int{1, -1} {
					job.Sort(p, got, sign, byKey)
					slices.SortStableFunc(want, func(a, b keyed) int { return byKey(sign, a, b) })
					require.True(t, slices.Equal(want, got), "%d elements with %d keys", n, keys)
				}
			}
		}
	})
}

func TestSortLosesNothingToABadComparison(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		original := randomKeys(20000, 100)
		s := slices.Clone(original)
		require.NotNil(t, failureOf(func() {
			job.Sort(p, s, none{}, func(_ none, a, b keyed) int {
				if a.index-b.index > 10000 {
					explode()
				}
				return a.key - b.key
			})
		}))
		require.True(t, slices.Equal(original, s))
		job.Sort(p, s, none{}, func(_ none, a, b keyed) int { return (a.key*7+b.index)%3 - 1 })
		slices.SortFunc(s, func(a, b keyed) int { return a.index - b.index })
		require.True(t, slices.Equal(original, s))
	})
}

func TestGroupMatchesAMap(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		var m job.Multimap
		assert.Empty(t, m.Bucket(0))
		for _, n := range lengths {
			for _, buckets := range []int{1, 31, 32, 33, 1024, 5001} {
				s := randomKeys(n, buckets)
				want := map[int][]int32{}
				for i, item := range s {
					want[item.key] = append(want[item.key], int32(i))
				}
				job.Group(p, &m, s, buckets, none{}, keyOf)
				require.Equal(t, buckets, m.Buckets())
				for k := -1; k <= buckets; k++ {
					if !slices.Equal(want[k], m.Bucket(k)) {
						require.Equal(t, want[k], m.Bucket(k), "bucket %d of %d, %d elements", k, buckets, n)
					}
				}
			}
		}
		job.Group(p, &m, nil, 0, none{}, keyOf)
		assert.Zero(t, m.Buckets())
	})
}

func TestBadArguments(t *testing.T) {
	p := job.NewPool(1)
	var m job.Multimap
	job.Group(p, &m, []keyed{{key: 1}}, 2, none{}, keyOf)
	assert.ErrorContains(t, failureOf(func() { job.Group(p, &m, []keyed{{}, {key: 4}}, 4, none{}, keyOf) }),
		"element 1 has key 4, but there are 4 buckets")
	assert.Equal(t, []int32{0}, m.Bucket(1))
	assert.Panics(t, func() { job.Group(p, &m, nil, -1, none{}, keyOf) })
	assert.PanicsWithValue(t, "job: the part size is -1; give a positive one, or 0 for the default",
		func() { job.For(p, nil, -1, 0, addIndex) })
	assert.PanicsWithValue(t, "job: a loop was given a nil pool; NewPool(1) makes one that starts no goroutine",
		func() { job.For(nil, nil, 0, 0, addIndex) })
}

func TestContextMustNotOverlapTheSlice(t *testing.T) {
	type context struct {
		_    [1000]int
		one  *int
		rows [2][]int
	}
	p, s := job.NewPool(1), make([]int, 30)
	run := func(ctx context) (message any) {
		defer func() { message = recover() }()
		job.For(p, s[10:20], 0, ctx, func(context, int, []int) {})
		return nil
	}
	assert.Nil(t, run(context{one: &s[20], rows: [2][]int{s[:10], s[15:15]}}))
	assert.Contains(t, run(context{one: &s[19]}), "ctx.one overlaps")
	assert.Contains(t, run(context{rows: [2][]int{1: s[:11]}}), "ctx.rows[1] overlaps")
}

func TestEarliestPanicWinsAndOtherPartsRun(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		s := make([]int, 100)
		failure := failureOf(func() {
			job.For(p, s, 1, none{}, func(_ none, first int, part []int) {
				part[0] = 1
				if first%30 == 29 {
					panic(first)
				}
			})
		})
		assert.Equal(t, 29, failure.Value)
		assert.Equal(t, 100, job.Reduce(p, s, 0, none{}, sum, add))
	})
}

func TestGoexitInAPartLeavesThePoolUsable(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		var caller sync.WaitGroup
		caller.Go(func() {
			defer func() { _ = recover() }()
			job.For(p, make([]int, 50), 1, none{}, func(none, int, []int) { runtime.Goexit() })
			t.Error("For returned")
		})
		caller.Wait()
		assert.Equal(t, 3, job.Reduce(p, []int{1, 2}, 1, none{}, sum, add))
	})
}

func TestNestedLoopsFromManyCallers(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		piece := func(int) {
			rows := make([][40]int, 6)
			total := job.Reduce(p, rows, 1, p, func(p *job.Pool, _ int, part [][40]int) int {
				job.For(p, part[0][:], 3, 1, addIndex)
				runtime.Gosched()
				return job.Reduce(p, part[0][:], 7, none{}, sum, add)
			}, add)
			assert.Equal(t, 6*40*41/2, total)
		}
		var callers sync.WaitGroup
		for range 40 {
			callers.Go(func() { piece(0) })
			p.Schedule(func() { piece(0) })
		}
		(&stages{pool: p, width: 4, total: 200, piece: piece}).drive()
		callers.Wait()
	})
}

func TestDriveHelpsALoopOnAnotherWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(2)
		defer p.Close()
		var pieces, parts sync.WaitGroup
		var met atomic.Int32
		pieces.Add(2)
		parts.Add(2)
		(&stages{pool: p, width: 2, total: 2, piece: func(worker int) {
			pieces.Done()
			pieces.Wait()
			if worker == 1 {
				job.For(p, make([]int, 2), 1, none{}, func(none, int, []int) {
					parts.Done()
					parts.Wait()
					met.Add(1)
				})
			}
		}}).drive()
		assert.EqualValues(t, 2, met.Load())
	})
}

func TestSteadyLoopsAllocateNothing(t *testing.T) {
	eachPool(t, func(t *testing.T, p *job.Pool) {
		numbers, items := make([]int, 5000), randomKeys(5000, 99)
		var m job.Multimap
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			job.For(p, numbers, 0, items, func(items []keyed, first int, part []int) { part[0] = items[first].key })
			job.Reduce(p, numbers, 0, none{}, sum, add)
			job.Sort(p, items, 1, byKey)
			job.Group(p, &m, items, 99, none{}, keyOf)
		}))
	})
}

func TestFinishedLoopsKeepNothingAlive(t *testing.T) {
	type item = *[64]byte
	p, s := job.NewPool(1), []item{new([64]byte)}
	target := weak.Make(s[0])
	job.For(p, s, 0, s[0], func(item, int, []item) {})
	job.Reduce(p, s, 0, s[0], func(ctx item, _ int, _ []item) item { return ctx }, func(a, _ item) item { return a })
	job.Sort(p, s, s[0], func(_, _, _ item) int { return 0 })
	job.Group(p, new(job.Multimap), s, 1, s[0], func(_, _ item) int { return 0 })
	runtime.GC()
	assert.Nil(t, target.Value())
	p.Close()
}
