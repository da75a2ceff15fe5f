package steady

import (
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"slices"
	"sort"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"

	. "suite/game"
	"suite/util"
)

var count atomic.Int32

type vec struct{ x float32 }

func (a vec) add(b vec) vec {
	return vec{a.x + b.x}
}
func (a vec) scale(k float32) vec { return vec{a.x * k} }

func late(Tally) bool {
	return time.Now().IsZero() // want `run condition late reads the clock`
}

//ecs:system
func Dice(p *Pos) {
	p.X = rand.Float32() // want `uses the global random numbers`
}

//ecs:system
func Atomic(l *Life) {
	*l = Life(count.Add(1)) // want `uses sync/atomic`
}

//ecs:system
func Workers(t *Tally, pool *job.Pool) {
	t.N = pool.Workers() // want `number of workers`
}

//ecs:system
func MapRange(b Bag, t *Tally) {
	for _, n := range b.Counts { // want `ranges over a map`
		t.N = n
	}
}

//ecs:system
func MapKeys(b Bag, l *Level) {
	l.Names[0] = slices.Collect(maps.Keys(b.Counts))[0] // want `ranges over a map`
}

//ecs:system
func Fused(p *Pos, v Vel, t ecs.Time) {
	p.X += v.X * t.Delta // want `not rounded`
}

//ecs:system
func FusedThroughField(p *Pos, v *Vel) {
	v.X *= 0.5
	p.X -= v.X // want `not rounded`
}

//ecs:system
func FusedThroughCalls(p *Pos, t ecs.Time) {
	p.X = vec{p.X}.add(vec{p.Y}.scale(t.Delta)).x // want `not rounded`
}

//ecs:system
func FusedInLibrary(p *Pos, t ecs.Time) {
	*p = Pos(util.Vec(*p).Add(util.Vec(*p).Scale(t.Delta))) // want `not rounded`
}

//ecs:system exclusive
func Exclusive(t *Tally) {
	t.N = time.Now().Second() // want `reads the clock`
}

//ecs:system if=late
func Conditional(l Life) {

}

//ecs:system
func Rounded(p *Pos, v Vel, t ecs.Time) {
	p.X += float32(v.X * t.Delta)
}

//ecs:system
func RoundedLater(p *Pos, v Vel, t ecs.Time) {
	d := v.X * t.Delta
	p.X += float32(d)
}

//ecs:system
func Unscaled(p *Pos, v Vel) {
	p.X = vec{p.X}.add(vec{v.X}).x
}

//ecs:system
func Damped(v *Vel, t *Tally) {
	v.X *= 0.5
	t.N += t.N * 2
}

//ecs:system simd
func Kernel(p *Pos, v Vel, t ecs.Time) {
	p.X += v.X * t.Delta
}

//ecs:system
func Seeded(p *Pos, r *ecs.Rand) {
	p.X = r.Float32()
	log.Print(p)
}

//ecs:system
func SortedKeys(b Bag, l *Level) {
	l.Names[0] = slices.Sorted(maps.Keys(b.Counts))[0]
}

//ecs:system
func CollectedKeys(b Bag, l *Level) {
	var keys []string
	for k := range b.Counts {
		keys = append(keys, k)
	}
	sort.Strings(keys)
	l.Names[0] = keys[0]
}

//ecs:system phase=draw exclusive
func ShowClock(p Pos) {
	fmt.Println(time.Now())
}
