package refused

import (
	"fmt"
	"math"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/internal/kernel/lower/testdata/refused/other"
	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Body struct {
	X, Y   float32
	N      int32
	Name   string
	Next   *Body
	Trail  []float32
	Many   [100]float32
	Huge   [2000]float32
	Secret other.Secret
}

//ecs:component
type Pos struct{ X, Y float32 }

//ecs:component
type Grid [64][64]float32

//ecs:component shared
type Team struct{ N int32 }

//ecs:resource
type Env struct {
	List  []float32
	Map   map[int32]float32
	Func  func() float32
	Shape interface{ Area() float32 }
}

var (
	counter float32
	home    *Pos
)

//ecs:system simd
func Calls(p *Pos, env Env) {
	fmt.Println(p.X)                      // want: it calls fmt.Println, but it is not guarded
	p.X = float32(math.Erf(float64(p.Y))) // want: math.Erf, which has no exact vector form
	p.X = env.Func()                      // want: env.Func, which is not known before it runs
	p.X = env.Shape.Area()                // want: Area through an interface
	p.X = tagged(p.X)                     // want: tagged.go has a build constraint
	p.X = forever(p.X)                    // want: forever is recursive
	p.X = other.Scaled(p.X)               // want: it reads other.scale
	_ = time.Now()                        // want: not among the few functions of time
	println()                             // want: it calls println
	_ = Pos.length                        // want: the method expression Pos.length
}

func forever(x float32) float32 { return forever(x) }
func (p Pos) length() float32   { return p.X }

//ecs:system simd
func Types(b *Body, env Env) {
	b.Name = "x"             // want: it assigns a value of type string
	b.N = int32(len(b.Name)) // want: it uses a value of type string
	b.X = b.Next.X           // want: it follows a pointer (*Body)
	b.X = b.Trail[0]         // want: a slice ([]float32) that is not a resource's
	b.X = env.Map[b.N]       // want: a value of type map[int32]float32
	_, _ = env.Map[b.N]      // want: a map, a channel or an interface
	b.X = env.List[1:2:3][0] // want: a slice's capacity
	b.X = []float32{2: 1}[0] // want: it makes a []float32
	b.X = b.Many[b.N]        // want: an array of over 64 elements
	b.X = b.Secret.Get()     // want: the field x, which package other does not export
	b.X = any(b.Y).(float32) // want: which has no vector form
	_ = string(b.N)          // want: it converts int32 to string
	huge := b.Huge           // want: too many elements
	b.X = huge[0]            // not again
	list := env.List
	list = b.Trail
	b.X = list[0]                   // want: a slice ([]float32) that is not a resource's
	if b.Next == nil || b.N == 10 { // want: a value of type *Body
		return
	}
}

//ecs:system simd
func Writes(b *Body, p Pos, env *Env, t ecs.Time) {
	p.X = 1         // want: it writes Pos, which it declares read-only; take p *Pos
	env.List[0] = 1 // want: it writes a slice of Env
	counter++       // want: it writes the package variable counter
	home.X = 1      // want: it writes through a pointer in home
	t.Delta = 0     // want: it writes t, which is read-only
}

//ecs:system simd
func Statements(p *Pos, env Env) {
	defer p.length()    // want: it uses defer
	go p.length()       // want: a goroutine or a channel
	for range env.Map { // want: a value of type map
	}
	switch env.Shape.(type) { // want: it switches on a type
	}
	switch {
	case p.X < 0:
		goto end // want: it uses goto
	}
end:
}

//ecs:system simd
func Unsafe(p *Pos) {
	p.X = float32(unsafe.Sizeof(p)) // want: it uses unsafe.Sizeof
}

//ecs:system simd
func Vast(g *Grid) {
	for i := range g {
		for j := range g[i] { // want: makes too much code
			x := g[i][j]
			g[i][j] = x*x*x*x*x*x*x + 1
		}
	}
}

//ecs:system simd
func Scratch(p *Pos, a *arena.Arena) {
	a.Reset() // want: it uses an arena
}

//ecs:system simd
func UnusedArena(p *Pos, _ *arena.Arena) {} // want: it takes an arena

//ecs:system simd
func Chunk(p []Pos) {} // want: it takes slices

//ecs:system simd
func Once(t ecs.Time) {} // want: nothing that differs between entities

//ecs:system simd
func OnlyShared(t Team) {} // want: nothing that differs between entities

//ecs:system simd
func Fails(p *Pos) error { return nil } // want: it returns an error

//ecs:system simd
func RangesIntoIndex(p *Pos) {
	var i int
	var seen [2]float32
	for i, seen[i] = range func(yield func(int, float32) bool) { yield(1, p.X) } { // want: assigns to both i and seen[i]
	}
	p.Y = seen[0]
}

//ecs:system simd
func Deep(p *Pos) {
	p.X = outer(p.X) // want: math.Erf
}

func outer(x float32) float32 { return inner(x) }

func inner(x float32) float32 {
	return float32(math.Erf(float64(x)))
}
