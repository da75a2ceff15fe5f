// Package apart is like racy, but whatever is shared is only read, or is used in turn.
package apart

import (
	"bytes"
	"log"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Pos struct{ X float32 }

type Kind struct{ Speed float32 }

//ecs:component
type Stats struct {
	Resist []float32
	Kind   *Kind
	Drops  map[string]int
}

//ecs:resource
type Camera struct{ X, Zoom float32 }

//ecs:resource
type Config struct{ Gravity float32 }

//ecs:resource
type Console struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (c *Console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text.Write(p)
}

var (
	orc     = &Kind{}
	goblin  = Stats{Resist: []float32{1}, Kind: orc, Drops: map[string]int{}}
	unread  = Stats{Resist: []float32{1}}
	later   = Stats{Resist: []float32{1}}
	ordered = Stats{Resist: []float32{1}}
	config  *Config
	camera  *Camera
	unused  *Pos
	levels  [][]float32
)

// A Game is for an engine to drive. No system can reach it.
type Game struct {
	camera *Camera
	player *Pos
}

var game Game

func (g *Game) Update() { g.camera.X = g.player.X }

func grid() []float32 { return slices.Clone(goblin.Resist) }

func Populate(w *ecs.World) {
	own := goblin
	own.Resist, own.Drops = slices.Clone(own.Resist), maps.Clone(own.Drops)
	e := w.Spawn(Pos{}, own)
	w.Spawn(Stats{Resist: grid(), Kind: orc})
	levels = append(levels, grid())
	w.Spawn(unread)
	w.Spawn(later)
	w.Spawn(ordered)

	config, camera, unused = ecs.Resource[Config](w), ecs.Resource[Camera](w), ecs.Mut[Pos](w, e)
	game = Game{ecs.Resource[Camera](w), ecs.Mut[Pos](w, e)}
	log.SetOutput(ecs.Resource[Console](w))
}

//ecs:system phase=startup
func Breed(cmd *ecs.Commands) { cmd.Spawn(unread) }

//ecs:system
func Buff(s *Stats) {
	s.Resist[0] += s.Kind.Speed + unread.Resist[0]
	s.Drops["gold"]++
}

//ecs:system
func Pan(c *Camera) { c.X++ }

//ecs:system
func Watch(p Pos) {
	_ = goblin.Resist[0] + orc.Speed + config.Gravity + camera.Zoom + levels[0][0]
	_ = goblin.Drops["gold"] + len(unread.Resist)
	log.Print(p)
}

//ecs:system phase=post
func WatchLater(p Pos) { _ = later.Resist[0] + camera.X }

//ecs:system after=Buff
func WatchInTurn(p Pos) { _ = ordered.Resist[0] + 1 }

var (
	alive, born int64
	limits      struct{ seen, most int64 }
)

//ecs:system
func Count(p Pos) {
	if atomic.LoadInt64(&alive) < limits.most {
		atomic.AddInt64(&alive, 1)
		atomic.AddInt64(&limits.seen, 1)
	}
}

//ecs:system
func Bear() { atomic.StoreInt64(&born, born+1) }

//ecs:system phase=post
func Census() { _ = alive + born }

var (
	mu      sync.Mutex
	kinds   = map[string]*Kind{}
	scratch = sync.Pool{New: func() any { return new(Kind) }}
)

//ecs:trust guarded by mu
func kind(name string) *Kind {
	mu.Lock()
	defer mu.Unlock()
	if kinds[name] == nil {
		kinds[name] = new(Kind)
	}
	return kinds[name]
}

//ecs:trust a pool is safe
func borrow() *Kind { return scratch.Get().(*Kind) }

//ecs:system
func Draw(p Pos) { borrow().Speed = kind("orc").Speed }
