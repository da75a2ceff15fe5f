//go:build unix

package main

import (
	"io"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// BenchmarkRooms reports the processor time of a room's tick, among 200, on all threads together.
func BenchmarkRooms(b *testing.B) {
	const rooms, ticks = 200, 400
	used := func() int64 {
		var u syscall.Rusage
		require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &u))
		return u.Utime.Nano() + u.Stime.Nano()
	}
	measure := func(b *testing.B, workers ecs.Option) {
		start := used()
		for b.Loop() {
			require.NoError(b, serve(io.Discard, rooms, ticks, workers))
		}
		b.ReportMetric(float64(used()-start)/float64(b.N*rooms*ticks), "cpu-ns/tick")
	}
	b.Run("one worker each", func(b *testing.B) { measure(b, ecs.Workers(1)) })
	b.Run("one pool", func(b *testing.B) {
		pool := job.NewPool(0)
		defer pool.Close()
		measure(b, ecs.Pool(pool))
	})
}
