package apart

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:buffer
type Waypoint struct{ X float32 }

//ecs:buffer
type Landmark struct{ X float32 }

//ecs:component
type Bag struct {
	Items []uint8         `ecs:"owned"`
	Spare []uint8         `ecs:"owned"`
	Tags  map[uint8]uint8 `ecs:"owned"`
}

func (b *Bag) add(item uint8) { b.Items = append(b.Items, item) }

//ecs:bundle
type Pedlar struct {
	Pos Pos
	Bag Bag
}

//ecs:resource
type Level struct {
	Patrol ecs.Buffer[Waypoint]
	Sights ecs.Buffer[Landmark]
	Items  []uint8
}

//ecs:query
type Guards struct {
	Route *ecs.Buffer[Waypoint]
	Bag   *Bag
}

var (
	beat   = ecs.BufferOf(Waypoint{})
	pouch  = Bag{Items: []uint8{1}, Tags: map[uint8]uint8{}}
	pedlar = Pedlar{Bag: pouch}
)

func Equip(w *ecs.World) {
	a, b := w.Spawn(pouch, beat), w.Spawn(pedlar)
	ecs.Set(w, a, Bag{Items: pouch.Items})
	ecs.Mut[Bag](w, a).Items = slices.Clone(pouch.Items)
	ecs.Mut[Bag](w, b).Items = slices.Clone(pouch.Items)
	route, _ := ecs.Get[ecs.Buffer[Waypoint]](w, a)
	*ecs.Mut[ecs.Buffer[Waypoint]](w, b) = route
	for g := range NewGuardsQuery(w).All() {
		*g.Route = ecs.BufferOf(Waypoint{})
		g.Bag.Tags = map[uint8]uint8{}
	}
}

//ecs:system
func Appraise(p Pos) { _ = float32(pouch.Items[0]+pouch.Tags[0]) + beat.At(0).X }

//ecs:system parallel
func Wear(b *Bag, route *ecs.Buffer[Waypoint]) {
	b.Items[0]++
	b.Tags[0]++
	route.Set(0, Waypoint{})
}

//ecs:system
func Repack(b *Bag) {
	b.Items, b.Spare = b.Spare[:0], b.Items
	b.Items = append(b.Items, pouch.Items...)
	copied := *b
	copied.Tags = nil
	*b = copied
}

//ecs:system
func Restart(e ecs.Entity, route *ecs.Buffer[Waypoint], b Bag, level Level, cmd *ecs.Commands) {
	route.Clear()
	route.Append(level.Patrol.Items()...)
	longer := *route
	longer.Append(Waypoint{})
	*route = longer
	ecs.Set(cmd, e, level.Patrol)
	cmd.Spawn(b)
	cmd.Spawn(Pedlar{Bag: Bag{Items: b.Items, Spare: level.Items}})
}

//ecs:system
func Sightsee(sights *ecs.Buffer[Landmark], level Level) { *sights = level.Sights }

//ecs:system
func Stock(q GuardsQuery, level *Level) {
	for g := range q.All() {
		var route ecs.Buffer[Waypoint]
		for range 3 {
			route.Append(Waypoint{})
		}
		*g.Route = route
		g.Bag.Items = append(g.Bag.Items, 1)
		g.Bag.Items = slices.DeleteFunc(g.Bag.Items, func(item uint8) bool { return item == 0 })
		g.Bag.add(2)
		level.Items = append(level.Items[:0], g.Bag.Items...)
	}
}

//ecs:system
func Trade(bags []Bag) {
	bags[0].Items, bags[1].Items = bags[1].Items, bags[0].Items
	for i := range bags {
		var items []uint8
		for item := range uint8(3) {
			items = append(items, item)
		}
		bags[i].Spare = items
	}
}

type grids struct{ Now, Next, Last []float64 }

func (g *grids) step(pool *job.Pool) {
	job.For(pool, g.Next, 0, g, func(g *grids, first int, part []float64) { part[0] = g.Now[first+1] })
}

//ecs:resource
type Climate struct{ Heat, Wind, Rain, Snow, Fog, Hail grids }

//ecs:system
func Diffuse(c *Climate, pool *job.Pool) {
	c.Heat.step(pool)
	c.Wind.step(pool)
	c.Rain.step(pool)
	c.Snow.step(pool)
	c.Fog.step(pool)
	c.Hail.step(pool)
}

func exchanged(a, b []float64) (_, _ []float64) { return b, a }

//ecs:system
func Commit(c *Climate) {
	c.Heat.Now, c.Heat.Next = c.Heat.Next, c.Heat.Now
	c.Wind.Last, c.Wind.Now, c.Wind.Next = c.Wind.Now, c.Wind.Next, c.Wind.Last
	c.Rain.Now = c.Rain.Next
	c.Rain.Next = make([]float64, len(c.Rain.Now))
	copy(c.Snow.Now, c.Snow.Next)
	c.Fog.Now, c.Fog.Next = exchanged(c.Fog.Now, c.Fog.Next)
}

func Freeze(w *ecs.World, n int) {
	cells := make([]float64, 2*n)
	ecs.Resource[Climate](w).Hail = grids{Now: cells[:n], Next: cells[n:]}
}
