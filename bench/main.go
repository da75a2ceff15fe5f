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

	"github.com/ecsgen/ecsgen/bench/internal/timing"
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
	return slices.Concat(gameRows, loopRows, callRows, paramRows, backEnds, sizeRows(), spriteRows, structureRows, frameRows)
}

func main() {
	pattern := flag.String("run", "", "run only the rows whose names match this `regexp`")
	samples := flag.Int("samples", 31, "how many turns each side has")
	tracing := flag.Bool("trace", false, "time nothing, and run each row for instructions.sh")
	flag.Parse()
	wanted, err := regexp.Compile(*pattern)
	if err != nil || *samples < 1 {
		log.Fatal("bench: -run takes a regular expression, and -samples at least 1")
	}
	chosen := slices.DeleteFunc(rows(), func(r row) bool { return !wanted.MatchString(r.name) })
	if *tracing {
		for _, r := range chosen {
			trace(r)
		}
		return
	}
	fmt.Printf("%s %s/%s, GOMAXPROCS %d\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	fmt.Println("| Work | Entities | ns each | Baseline | ns each | Times as fast | Allocations a run |")
	fmt.Println("|---|--:|--:|---|--:|--:|--:|")
	for _, r := range chosen {
		base, subject := r.baseline(r.entities), r.subject(r.entities)
		b, s := timing.InTurns(base.run, subject.run, *samples)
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
