//go:generate go tool ecsgen

// Package frames tests how apps run systems, through generated code.
package frames

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Most systems here do nothing until a test spawns their component.

// Log is what the systems have to tell.
//
//ecs:resource
type Log []string

func (l *Log) add(args ...any) { *l = append(*l, fmt.Sprint(args...)) }

// Clock asks each phase to log its time.
//
//ecs:component
type Clock struct{}

func (l *Log) time(phase string, t ecs.Time) {
	l.add(fmt.Sprintf("%s %v %v %v f%d t%d", phase, t.Step, t.Delta, t.Elapsed, t.Frame, t.Tick))
}

//ecs:system phase=draw
func logDraw(_ Clock, l *Log, t ecs.Time) { l.add("draw ", t.Alpha) }

//ecs:system phase=post
func logPost(_ Clock, l *Log) { l.add("post") }

//ecs:system
func logUpdate(_ Clock, l *Log, t ecs.Time) { l.time("update", t) }

//ecs:system phase=fixed
func logFixed(_ Clock, l *Log, t ecs.Time) { l.time("fixed", t) }

//ecs:system phase=pre
func logPre(_ Clock, l *Log) { l.add("pre") }

//ecs:system phase=startup
func logStartup(_ Clock, l *Log, t ecs.Time) { l.time("startup", t) }

// Seed spawns a Sprout.
//
//ecs:component
type Seed struct{ N int }

// Sprout is what a Seed spawns.
//
//ecs:component
type Sprout struct{ N int }

// Sprouts is the sprouts.
//
//ecs:query
type Sprouts struct {
	Entity ecs.Entity
	Sprout Sprout
}

//ecs:system
func sow(s Seed, cmd *ecs.Commands) { ecs.Spawn(cmd, Sprout(s)) }

// Counting asks for the number of sprouts to be logged.
//
//ecs:component
type Counting struct{}

//ecs:system
func countBefore(_ Counting, q SproutsQuery, l *Log) { l.add("before ", q.Len()) }

// Fuse makes burn fail.
//
//ecs:component
type Fuse struct {
	Panic bool
	Error int
}

// ErrBurnt is what burn returns and panics with.
var ErrBurnt = errors.New("burnt")

//ecs:system
func burn(f Fuse) error {
	if f.Panic {
		panic(ErrBurnt)
	}
	if f.Error != 0 {
		return fmt.Errorf("%w %d", ErrBurnt, f.Error)
	}
	return nil
}

//ecs:system sync
func countAfter(_ Counting, q SproutsQuery, l *Log) { l.add("after ", q.Len()) }

// Early is Seed and Fuse for the startup phase.
//
//ecs:component
type Early struct{ Fail bool }

//ecs:system phase=startup
func sowEarly(_ Early, cmd *ecs.Commands) { ecs.Spawn(cmd, Sprout{}) }

//ecs:system phase=startup
func failEarly(e Early) error {
	if e.Fail {
		return ErrBurnt
	}
	return nil
}

// Arrivals counts the calls that have reached meet.
var Arrivals atomic.Int32

// meet waits for a second call, which can only come from another worker.
func meet() bool {
	Arrivals.Add(1)
	for deadline := time.Now().Add(20 * time.Second); Arrivals.Load() < 2; runtime.Gosched() {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Left is written by meetLeft.
//
//ecs:component
type Left struct{ Wait, Met bool }

// Right is written by meetRight.
//
//ecs:component
type Right Left

//ecs:system
func meetLeft(l *Left) { l.Met = l.Wait && meet() }

//ecs:system
func meetRight(r *Right) { r.Met = r.Wait && meet() }

// Hook is what an exclusive system calls.
//
//ecs:resource
type Hook struct {
	World func(*ecs.World)
	Row   func()
}

//ecs:system phase=post
func hookWorld(w *ecs.World, h Hook) {
	if h.World != nil {
		h.World(w)
	}
}

//ecs:system phase=post exclusive
func hookRow(_ Sprout, h Hook) {
	if h.Row != nil {
		h.Row()
	}
}

// Sum is added up by tally.
//
//ecs:resource
type Sum struct {
	Total float32
	Parts []float32
}

// Merge adds a chunk's sum, and notes it.
func (s *Sum) Merge(part Sum) {
	s.Total += part.Total
	s.Parts = append(s.Parts, part.Total)
}

// Weight is what tally adds up.
//
//ecs:component enableable
type Weight float32

//ecs:system reduce=s
func tally(w Weight, s *Sum) { s.Total += float32(w) }

// Bounds is the heaviest Weight in a chunk.
//
//ecs:component chunk
type Bounds struct{ Max Weight }

// Scale is shared.
//
//ecs:component shared
type Scale float32

//ecs:system readonly=ws
func measure(ws []Weight, b *Bounds, scale Scale) {
	for _, w := range ws {
		b.Max = max(b.Max, w*Weight(scale))
	}
}

// Dice is rolled in each phase.
//
//ecs:component
type Dice struct{ Update, Other, Fixed uint64 }

//ecs:system
func roll(d *Dice, r *ecs.Rand) { d.Update = r.Uint64() }

//ecs:system
func rollOther(d *Dice, r *ecs.Rand) { d.Other = r.Uint64() }

//ecs:system phase=fixed
func rollFixed(d *Dice, r *ecs.Rand) { d.Fixed = r.Uint64() }

// Scratch uses an arena.
//
//ecs:component
type Scratch struct{ Dirty bool }

//ecs:system
func scribble(s *Scratch, a *arena.Arena) {
	notes := arena.Alloc[int](a, 100)
	s.Dirty = s.Dirty || notes[7] != 0
	notes[7] = 1
}
