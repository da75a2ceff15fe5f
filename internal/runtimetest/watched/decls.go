//go:generate go tool ecsgen

// Package watched is a small game for testing timings, traces and the inspector.
package watched

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Position is where an entity is.
//
//ecs:component
type Position struct{ X, Y float32 }

// Velocity is how it moves.
//
//ecs:component
type Velocity struct{ X, Y float32 }

// Health is what it can take.
//
//ecs:component
type Health struct{ HP int32 }

// Frozen is a tag.
//
//ecs:component
type Frozen struct{}

// Shield can be disabled.
//
//ecs:component enableable
type Shield struct{ Up bool }

// Team is shared.
//
//ecs:component shared
type Team uint8

// Waypoint is a buffer's element.
//
//ecs:buffer inline=2
type Waypoint struct{ X, Y float32 }

// Likes has many targets.
//
//ecs:relation many
type Likes struct {
	Target ecs.Entity
	Much   int
}

// Label has a method that an inspector must not call.
//
//ecs:component
type Label string

// String panics.
func (Label) String() string { panic("String was called") }

// Mover is the common entity.
//
//ecs:bundle
type Mover struct {
	Position Position
	Velocity Velocity
	Health   Health
}

// Score counts the turns of some systems.
//
//ecs:resource
type Score struct{ Updates, Steps, Wounds int }

// Screen counts the draws.
//
//ecs:resource
type Screen struct{ Draws int }

// Script tells direct what to do.
//
//ecs:resource
type Script struct {
	Fail, Panic bool
	Spawns      int
}

// Tangle holds all that is awkward to show.
//
//ecs:resource
type Tangle struct {
	Self    *Tangle
	Table   map[int]int
	List    []int
	Any     any
	Func    func()
	Text    string
	Wait    time.Duration
	When    time.Time
	Hero    ecs.Entity
	private complex64
	Hits    atomic.Uint32
	Ready   atomic.Bool
	Inbox   struct {
		sync.Mutex
		Letters int
	}
	Huge [300][300]int16
}

//ecs:system phase=startup
func begin(t *Tangle) { t.Ready.Store(true) }

//ecs:system phase=fixed
func tick(s *Score) { s.Steps++ }

// The next three are kernels, and so take turns chunk by chunk.

//ecs:system without=Frozen simd
func move(p *Position, v Velocity, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

//ecs:system simd
func bounce(p Position, v *Velocity) {
	if p.X*v.X > 1e6 {
		v.X = -v.X
	}
}

//ecs:system simd
func drag(v *Velocity) { v.Y *= 0.999 }

//ecs:system
func count(s *Score) { s.Updates++ }

//ecs:system changed=Health
func wounded(_ Health, s *Score) { s.Wounds++ }

// ErrScripted is how direct fails.
var ErrScripted = errors.New("as scripted")

//ecs:system phase=post
func direct(s Script, cmd *ecs.Commands) error {
	for range s.Spawns {
		ecs.Spawn(cmd, Frozen{})
	}
	if s.Panic {
		panic(ErrScripted)
	}
	if s.Fail {
		return ErrScripted
	}
	return nil
}

//ecs:system phase=draw
func paint(s *Screen) { s.Draws++ }

// Markup is text that a careless page would run.
const Markup = `<img src=x onerror="document.title='owned'"><script>document.title='owned'</script>`

// NewWorld returns a world of so many movers, whose HP counts from 0, and then a
// hero with one of each kind of component.
func NewWorld(movers int) (w *ecs.World, hero ecs.Entity) {
	w = ecs.NewWorld()
	ecs.SpawnN(w, movers, func(i int) Mover {
		return Mover{Position{X: float32(i)}, Velocity{X: 1, Y: 2}, Health{int32(i)}}
	})
	hero = w.Spawn(Position{1.5, 0.1}, Frozen{}, Shield{true}, Team(2), Label(Markup), ecs.BufferOf(Waypoint{1, 2}, Waypoint{3, 4}, Waypoint{5, 6}))
	ecs.SetEnabled[Shield](w, hero, false)
	t := ecs.Resource[Tangle](w)
	t.Self, t.Any, t.Table, t.List, t.Hero = t, t, map[int]int{}, make([]int, 7), hero
	t.Text, t.Wait, t.When = Markup, 1500*time.Millisecond, time.Unix(86400, 0)
	t.private = 1i
	t.Hits.Store(5)
	return w, hero
}
