package job_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/ecsgen/ecsgen/runtime/job"
)

// churn takes about 10 ns an element, waiting on arithmetic rather than memory.
func churn(_ none, _ int, part []uint64) {
	x := part[0]
	for i := range part {
		for range 8 {
			x = x*6364136223846793005 + 1
		}
		part[i] = x
	}
}

func benchPools(b *testing.B, step func(p *job.Pool)) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprintf("workers=%d", workers), func(b *testing.B) {
			p := job.NewPool(workers)
			defer p.Close()
			b.ReportAllocs()
			for b.Loop() {
				step(p)
			}
		})
	}
}

// BenchmarkSmallLoop has about 10 µs of work in all.
func BenchmarkSmallLoop(b *testing.B) {
	s := make([]uint64, 1024)
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			churn(none{}, 0, s)
		}
	})
	benchPools(b, func(p *job.Pool) { job.For(p, s, 128, none{}, churn) })
	b.Run("waitgroup", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var wg sync.WaitGroup
			wg.Go(func() { churn(none{}, 0, s[:512]) })
			wg.Go(func() { churn(none{}, 512, s[512:]) })
			wg.Wait()
		}
	})
}

func BenchmarkSort(b *testing.B) {
	shuffled, s := randomKeys(50000, 1<<30), make([]keyed, 50000)
	b.Run("slices", func(b *testing.B) {
		for b.Loop() {
			copy(s, shuffled)
			slices.SortStableFunc(s, func(x, y keyed) int { return byKey(1, x, y) })
		}
	})
	benchPools(b, func(p *job.Pool) {
		copy(s, shuffled)
		job.Sort(p, s, 1, byKey)
	})
}

func BenchmarkGroup(b *testing.B) {
	var m job.Multimap
	s := randomKeys(50000, 1<<16)
	benchPools(b, func(p *job.Pool) { job.Group(p, &m, s, 1<<16, none{}, keyOf) })
}
