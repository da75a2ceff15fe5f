// Command hooked shares memory by way of registries, decoders and wrapped writers.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"log"
	"os"
	"slices"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/hooked/assets"
	"suite/hooked/registry"
	"suite/hooked/stock"
)

//ecs:resource
type Board struct {
	Resist, Drops, Decoded, Tiles, Made []float32
	Zoom                                float32
}

//ecs:resource
type Level struct{ Cloned, Forgotten []float32 }

//ecs:resource
type Console struct{ Text bytes.Buffer }

//ecs:component
type Trail struct{ Points []float32 }

//ecs:component
type Outline struct{ Points []float32 }

var (
	drops          = []float32{1}
	decoded, other []float32
	zoom           *float32
	first          = Level{[]float32{1}, []float32{1}}
	circle, line   = []float32{1}, []float32{1}
	prefab         = []any{Outline{circle}}
	lined          = []any{Trail{line}}
)

type orc struct{}

func (orc) Drops() []float32 { return drops }

func init() {
	registry.Add(orc{})
	registry.OnStart(func(w *ecs.World) {
		zoom = &ecs.Resource[Board](w).Zoom // want `keeps a pointer into Board in package variable zoom`
	})
}

func decode(text string) (numbers []float32) {
	if err := json.Unmarshal([]byte(text), &numbers); err != nil {
		log.Fatal(err)
	}
	return numbers
}

func main() {
	w := ecs.NewWorld()
	b := ecs.Resource[Board](w)
	b.Resist = stock.Base              // want `shares package variable assets.Orc with Board`
	b.Drops = registry.First().Drops() // want `shares package variable drops with Board`
	b.Made = stock.Makers["troll"]()   // want `shares package variable stock.Troll with Board`

	numbers := decode("[1]")
	b.Decoded, decoded = numbers, numbers // want `shares package variable decoded with Board`
	b.Tiles, other = decode("[2]"), decode("[3]")

	level := ecs.Resource[Level](w)
	*level = first // want `shares package variable first with Level, where system Erode writes it`
	level.Cloned = slices.Clone(first.Cloned)

	w.Spawn(prefab...)
	w.Spawn(lined...) // want `shares package variable line with Trail`

	text := bufio.NewWriter(&ecs.Resource[Console](w).Text)
	log.SetOutput(io.MultiWriter(os.Stderr, text)) // want `makes a logger write to Console`
}

//ecs:system
func Dig(b *Board, level *Level, t *Trail) {
	b.Resist[0]++
	b.Drops[0]++
	b.Decoded[0]++
	b.Tiles[0]++
	b.Made[0]++
	b.Zoom++
	level.Cloned[0]++
	t.Points[0]++
}

//ecs:system
func Erode(level *Level) { level.Forgotten[0]++ }

//ecs:system
func Watch() {
	log.Print(assets.Orc.Resist[0] + drops[0] + decoded[0] + other[0] + *zoom)
	log.Print(first.Cloned[0] + first.Forgotten[0] + circle[0] + line[0] + stock.Troll[0])
}

//ecs:system readonly=c
func Show(c *Console) { _ = c.Text.Len() }

var (
	mu    sync.Mutex
	kills int
)

//ecs:trust guarded by mu
func score(n int) int {
	mu.Lock()
	defer mu.Unlock()
	kills += n
	return kills
}

//ecs:system
func Hit() { score(1) }

//ecs:system
func Tally() {
	_ = score(0) + 1
	_ = kills + 1 // want `system Tally reads package variable kills without a lock while system Hit may write it under one`
}

//ecs:system phase=post
func TallyLater() { _ = kills + 1 }
