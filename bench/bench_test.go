package main

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/bench/game"
	"github.com/ecsgen/ecsgen/bench/game/vector"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// TestBothSidesDoTheSameWork keeps a row from winning by doing less.
func TestBothSidesDoTheSameWork(t *testing.T) {
	for _, r := range rows() {
		var results [2]float64
		for i, setUp := range []func(int) side{r.baseline, r.subject} {
			s := setUp(min(r.entities, 9000))
			for range 3 {
				s.run()
			}
			results[i] = s.result()
			s.finish()
		}
		// Where the compiler fuses multiplications and additions, only the flat loops do.
		assert.InDelta(t, results[0], results[1], math.Abs(results[0])*1e-6, r.name)
	}
}

// BenchmarkRows is for profiling one side of a row.
func BenchmarkRows(b *testing.B) {
	for _, r := range rows() {
		for name, setUp := range map[string]func(int) side{"baseline": r.baseline, "ecsgen": r.subject} {
			b.Run(fmt.Sprintf("%s/%d/%s", r.name, r.entities, name), func(b *testing.B) {
				s := setUp(r.entities)
				defer s.finish()
				s.run()
				b.ReportAllocs()
				for b.Loop() {
					s.run()
				}
			})
		}
	}
}

func TestASteadyGameAllocatesNothing(t *testing.T) {
	for _, plan := range []*ecs.Plan{game.Schedule, vector.Schedule} {
		for workers := 1; workers <= 2; workers++ {
			s := playing(plan, workers)(gameSize)
			for range 300 {
				s.run()
			}
			assert.Zero(t, testing.AllocsPerRun(100, s.run), "%s on %d workers", plan.Name, workers)
			s.finish()
		}
	}
}
