package racy

import (
	"container/list"
	"fmt"
	"log"
	"maps"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type Effect interface{ tick() }

type Poison struct{ Left int8 }

func (p *Poison) tick() { p.Left-- }

//ecs:component
type Status struct{ Effect Effect }

//ecs:buffer
type Slot struct{ Item *Item }

type Item struct{ Uses uint16 }

//ecs:resource
type Shop struct {
	Stock  map[string]*Item
	Orders *list.List
}

//ecs:resource
type Clock struct{ Ticks uint64 }

//ecs:resource
type Hooks struct{ now func() uint64 }

//ecs:component
type Timer struct{ At uint64 }

// history is a logger's writer that has no lock.
type history struct{}

func (history) Write(p []byte) (int, error) {
	lines++
	return len(p), nil
}

var (
	venom   = &Poison{}
	sword   = &Item{}
	catalog = map[string]*Item{"axe": {}}
	orders  = list.New()
	lines   int
	logger  = log.New(history{}, "", 0) // want `makes a logger write to package variable lines`
	wolf    Stats
)

func init() { wolf.Resist = make([]float32, 1) }

func newOf[T any](template T) T { return template }

func Furnish(w *ecs.World) {
	w.Spawn(Status{venom})             // want `shares package variable venom with Status`
	w.Spawn(ecs.BufferOf(Slot{sword})) // want `shares package variable sword with ecs.Buffer\[Slot\]`
	w.Spawn(newOf(wolf))               // want `shares package variable wolf with Stats`

	shop := ecs.Resource[Shop](w)
	shop.Stock = maps.Clone(catalog) // want `shares package variable catalog with Shop, .*store a deep copy`
	shop.Orders = orders             // want `shares package variable orders with Shop`

	clock := ecs.Resource[Clock](w)
	ecs.Resource[Hooks](w).now = func() uint64 { return clock.Ticks } // want `keeps a pointer into Clock in Hooks`
}

//ecs:system
func Browse() {
	fmt.Println(venom.Left, sword.Uses, catalog["axe"].Uses, orders.Len(), lines, wolf.Resist)
}

//ecs:system
func Trace() { logger.Print("hello") }

//ecs:system phase=post
func Tick(c *Clock) { c.Ticks++ }

//ecs:system phase=post
func Stamp(t *Timer, h Hooks) { t.At = h.now() }

//ecs:system
func Fester(s *Status) { s.Effect.tick() }

//ecs:system
func Use(slots *ecs.Buffer[Slot]) { slots.At(0).Item.Uses++ }

//ecs:system
func Sell(s *Shop) {
	s.Stock["axe"].Uses++
	s.Orders.PushBack(1)
}
