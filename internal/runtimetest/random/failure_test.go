package random

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

var errInjected = errors.New("injected")

// injectFailures has a few systems fail in one of the first three frames: by an error, a panic
// or Goexit; and in their condition, before their work or after it.
func injectFailures(plan *ecs.Plan, rng *rand.Rand) {
	nodes := slices.Concat(plan.Fixed, plan.Update)
	// Goexit on the caller hides any other failure, where on another worker it is a panic.
	exitFrame := 1 + rng.Uint64N(3)
	for range 4 {
		at := rng.IntN(len(nodes))
		s := nodes[at].System
		// An interleaved system that waits for this one would have run on some rows.
		s.Pure = s.Pure && (at+1 == len(nodes) || !nodes[at+1].System.Pure)
		frame, panics, run := 1+rng.Uint64N(3), rng.IntN(2) == 0, s.Run
		fail := func(c *ecsimpl.Call) error {
			switch {
			case c.Time().Frame != frame:
				return nil
			case frame == exitFrame:
				runtime.Goexit()
			case panics:
				panic(errInjected)
			}
			return errInjected
		}
		// Which rows a split system has written when it fails does depend on the workers.
		writesRows := s.Split && slices.ContainsFunc(s.Rows.Columns, func(t ecsimpl.Term) bool { return t.Write })
		switch when := rng.IntN(3); {
		case when == 0 && s.If == nil:
			panics, s.Pure = true, false
			s.If, s.IfTakesTime = func(c *ecsimpl.Call) bool { return fail(c) == nil }, true
		case when == 1 && !writesRows:
			s.Run = func(c *ecsimpl.Call) error { return errors.Join(run(c), fail(c)) }
		default:
			s.Run = func(c *ecsimpl.Call) error {
				if err := fail(c); err != nil {
					return err
				}
				return run(c)
			}
		}
	}
}

// failureOf runs a frame, and returns the first line of its error or panic, and the world's checksum.
func failureOf(w *ecs.World, app *ecs.App) string {
	const exited = "it called runtime.Goexit"
	result := make(chan string)
	go func() {
		said := exited
		defer func() {
			if r := recover(); r != nil && !strings.Contains(fmt.Sprint(r), exited) {
				said, _, _ = strings.Cut(fmt.Sprint(r), "\n")
			}
			result <- said
		}()
		said = fmt.Sprint(app.Update(frameTime))
	}()
	return fmt.Sprint(<-result, " ", w.Checksum())
}
