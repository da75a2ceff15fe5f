package racy

import (
	"bufio"
	"bytes"
	"io"
	"log"
	"log/slog"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:resource
type Camera struct{ X, Zoom, Tilt, Roll, Shake float32 }

//ecs:resource
type Console struct{ Text, Records, Copies, Late bytes.Buffer }

//ecs:resource
type Map struct{ Tiles []uint32 }

//ecs:resource
type Score struct{ N int64 }

//ecs:component
type Follow struct{ Target *Pos }

//ecs:component
type Scorer struct{ Total *int64 }

var (
	camera *Camera
	zoom   func() float32
	view   struct{ tilt *float32 }
	roll   *float32
	shake  atomic.Pointer[float32]
	player *Pos
	looked *Pos
	tiles  []uint32
)

func Wire(w *ecs.World, e ecs.Entity) {
	camera = ecs.Resource[Camera](w) // want `function Wire keeps a pointer into Camera in package variable camera, through which system Project reads it while system Pan may write it`
	c := ecs.Resource[Camera](w)
	zoom = func() float32 { return c.Zoom } // want `keeps a pointer into Camera in package variable zoom`
	view.tilt = &c.Tilt                     // want `keeps a pointer into Camera in package variable view`
	shake.Store(&c.Shake)                   // want `keeps a pointer into Camera in package variable shake`
	sort.Sort(&engine{camera: c})

	w.Spawn(Follow{ecs.Mut[Pos](w, e)})        // want `keeps a pointer into Pos in Follow, which system Chase follows, though storage moves`
	player = ecs.Mut[Pos](w, e)                // want `keeps a pointer into Pos in package variable player`
	looked = ecs.NewLookupRW[Pos](w).Mut(e)    // want `keeps a pointer into Pos in package variable looked`
	w.Spawn(Scorer{&ecs.Resource[Score](w).N}) // want `keeps a pointer into Score in Scorer, through which system Earn writes it while system Rank may read it`

	console := ecs.Resource[Console](w)
	log.SetOutput(&console.Text)                                          // want `makes a logger write to Console, so system \w+ writes it by logging while system Show may read it`
	slog.SetDefault(slog.New(slog.NewTextHandler(&console.Records, nil))) // want `makes a logger write to Console`

	log.SetOutput(io.MultiWriter(io.Discard, &console.Copies)) // want `makes a logger write to Console`
	log.SetOutput(bufio.NewWriter(&console.Late))              // want `makes a logger write to Console`
}

// An engine's methods are called only through an interface.
type engine struct{ camera *Camera }

func (e *engine) Len() int           { return 2 }
func (e *engine) Less(_, _ int) bool { return false }
func (e *engine) Swap(_, _ int) {
	roll = &e.camera.Roll // want `function engine.Swap keeps a pointer into Camera in package variable roll`
}

//ecs:system phase=startup exclusive
func Load(m *Map) {
	m.Tiles = make([]uint32, 9)
	tiles = m.Tiles // want `system Load shares package variable tiles with Map, where system Dig writes it while system Project may read it`
}

//ecs:system
func Dig(m *Map) { m.Tiles[0]++ }

//ecs:system
func Pan(c *Camera) {
	c.X++
	c.Zoom++
	c.Tilt++
	c.Roll++
	c.Shake++
}

//ecs:system
func Project(p Pos) {
	_ = camera.X + *view.tilt + *roll + *shake.Load() + player.X + looked.X + float32(tiles[0])
	_ = zoom()
}

//ecs:system
func Chase(f Follow) { _ = f.Target.X }

//ecs:system
func Earn(s *Scorer) { *s.Total++ }

//ecs:system
func Rank(s Score) {}

//ecs:system
func Chatter() { log.Print("hello") }

//ecs:system readonly=c
func Show(c *Console) { _ = c.Text.Len() + c.Copies.Len() + c.Late.Len() }

var (
	alive, born int64
	counters    = &struct{ hits int32 }{}
)

//ecs:system
func Count(p Pos) {
	if alive < 9 { // want `system Count reads package variable alive without sync/atomic while its other workers may write it atomically`
		atomic.AddInt64(&alive, 1)
	}
	atomic.AddInt64(&born, 1)
	atomic.AddInt32(&counters.hits, 1)
}

//ecs:system
func Census() {
	_ = born + 1          // want `reads package variable born without sync/atomic while system Count may write it`
	_ = counters.hits + 1 // want `reads package variable counters without sync/atomic`
}

type Mesh struct{ Uses int }

var (
	mu     sync.Mutex
	meshes = map[string]*Mesh{}
)

//ecs:trust guarded by mu
func mesh(name string) *Mesh {
	mu.Lock()
	defer mu.Unlock()
	if meshes[name] == nil {
		meshes[name] = new(Mesh)
	}
	return meshes[name]
}

//ecs:system
func Draw(p Pos) {
	mesh("orc").Uses++ // want `system Draw writes memory behind package variable meshes, which a trusted function returned`
}
