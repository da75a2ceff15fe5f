// Bench prints how fast ecsgen is beside a baseline, mostly a hand-written loop
// over flat slices. The two sides of a row are timed in turns, and the ratio is
// that of their medians.
//
//	go run ./bench [-run regexp] [-samples n]
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// A row compares two ways of doing the same work.
type row struct {
	name     string
	against  string // what the baseline is
	entities int    // that one run handles
	baseline func(n int) side
	subject  func(n int) side
}

// A side is one way, set up.
type side struct {
	run func()
	// result sums up the state, so that a test can see that both sides did the same work.
	result func() float64
	close  func()
}

func (s side) finish() {
	if s.close != nil {
		s.close()
	}
}

func rows() []row {
	backEnds, _ := backEndRows()
	return slices.Concat(gameRows, loopRows, backEnds, sizeRows(), spriteRows, structureRows, frameRows)
}

func main() {
	pattern := flag.String("run", "", "run only the rows whose names match this `regexp`")
	samples := flag.Int("samples", 31, "how many turns each side has")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil || *samples < 1 {
		log.Fatal("bench: -run takes a regular expression, and -samples at least 1")
	}
	fmt.Printf("%s %s/%s, GOMAXPROCS %d\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	fmt.Println("| Work | Entities | ns each | Baseline | ns each | Times as fast | Allocations a run |")
	fmt.Println("|---|--:|--:|---|--:|--:|--:|")
	for _, r := range rows() {
		if !wanted.MatchString(r.name) {
			continue
		}
		base, subject := r.baseline(r.entities), r.subject(r.entities)
		b, s := inTurns(base.run, subject.run, *samples)
		n := float64(r.entities)
		fmt.Printf("| %s | %d | %.3g | %s | %.3g | %.2f | %d |\n", r.name, r.entities, s/n, r.against, b/n, b/s, allocations(subject.run))
		base.finish()
		subject.finish()
	}
	_, leftOut := backEndRows()
	for _, what := range leftOut {
		fmt.Printf("\nLeft out: %s.\n", what)
	}
}

// sampleTime is about how long one turn lasts.
const sampleTime = 10 * time.Millisecond

// inTurns returns the median nanoseconds of a run of a and of b.
func inTurns(a, b func(), samples int) (float64, float64) {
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

func allocations(run func()) uint64 {
	const runs = 10
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range runs {
		run()
	}
	runtime.ReadMemStats(&after)
	return (after.Mallocs - before.Mallocs) / runs
}
