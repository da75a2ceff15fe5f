// Package timing compares two ways of doing the same work, on a machine whose speed drifts.
package timing

import (
	"runtime"
	"slices"
	"time"
)

// sampleTime is about how long one turn lasts.
const sampleTime = 10 * time.Millisecond

// InTurns returns the median nanoseconds of a run of a and of b.
func InTurns(a, b func(), samples int) (float64, float64) {
	runtime.GC()
	sides := [2]func(){a, b}
	var times [2][]float64
	var runs [2]int
	for i, run := range sides {
		for start := time.Now(); time.Since(start) < 5*sampleTime; runs[i]++ {
			run()
		}
		runs[i] = max(2, runs[i]/5)
	}
	for range samples {
		for i, run := range sides {
			run() // brings the data back into the cache, and wakes the workers
			start := time.Now()
			for range runs[i] {
				run()
			}
			times[i] = append(times[i], float64(time.Since(start))/float64(runs[i]))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	return times[0][samples/2], times[1][samples/2]
}
