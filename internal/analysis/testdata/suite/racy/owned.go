package racy

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:buffer
type Waypoint struct{ X float32 }

//ecs:component
type Bag struct {
	Items []uint8         `ecs:"owned"`
	Tags  map[uint8]uint8 `ecs:"owned"`
	Plain []uint8
}

//ecs:resource
type Level struct {
	Patrol ecs.Buffer[Waypoint]
	Items  []uint8
	Last   Bag
}

//ecs:event
type Dropped struct{ Bag Bag }

//ecs:query
type Guards struct {
	Route *ecs.Buffer[Waypoint]
	Bag   *Bag
}

var (
	beat  = ecs.BufferOf(Waypoint{})
	pouch = Bag{Items: []uint8{1}}
)

//ecs:system
func Drift(route *ecs.Buffer[Waypoint]) { route.Set(0, Waypoint{}) }

//ecs:system
func Restart(route *ecs.Buffer[Waypoint], level Level) {
	*route = level.Patrol // want `system Restart makes an entity share the elements of its ecs.Buffer\[Waypoint\] with Level; copy them with Clear and Append`
	*route = beat         // want `with package variable beat`
}

//ecs:system
func Remember(route *ecs.Buffer[Waypoint], level *Level) {
	b := ecs.BufferOf(Waypoint{})
	*route = b // want `share the elements of its ecs.Buffer\[Waypoint\] with Level`
	level.Patrol = b
}

//ecs:system
func Hoist(q GuardsQuery) {
	route, items := ecs.BufferOf(Waypoint{}), make([]uint8, 1)
	for g := range q.All() {
		*g.Route = route    // want `with other entities`
		g.Bag.Items = items // want `makes an entity share an owned field of Bag with other entities; store a clone`
	}
}

//ecs:system
func HoistChunk(routes []ecs.Buffer[Waypoint]) {
	route := ecs.BufferOf(Waypoint{})
	for i := range routes {
		routes[i] = route // want `with other entities`
	}
}

//ecs:system
func Carry(bags []Bag) {
	var items []uint8
	for i := range bags {
		if i == 0 {
			items = make([]uint8, 1)
		}
		bags[i].Items = items // want `with other entities`
	}
}

//ecs:system
func Lend(b *Bag, level *Level, out *ecs.EventWriter[Dropped]) {
	level.Items = b.Items // want `shares an owned field of Bag with Level, though its elements belong to the entity`
	level.Last = *b       // want `shares an owned field of Bag with Level`
	out.Send(Dropped{*b}) // want `shares an owned field of Bag with Dropped`
}

//ecs:system
func Borrow(b *Bag, level Level) {
	b.Items = level.Items // want `share an owned field of Bag with Level`
}

//ecs:system
func Reset(b *Bag) {
	*b = pouch // want `share an owned field of Bag with package variable pouch`
}

//ecs:system
func Loosen(b *Bag) {
	b.Plain = b.Items // want `shares an owned field of Bag with Bag`
}

//ecs:system
func Imitate(bags []Bag) {
	bags[0].Tags = bags[1].Tags // want `share an owned field of Bag with another entity`
}

func Equip(w *ecs.World, a, b ecs.Entity) {
	ecs.Mut[Bag](w, a).Items = pouch.Items // want `function Equip makes an entity share an owned field of Bag with package variable pouch`
	route := ecs.BufferOf(Waypoint{})
	*ecs.Mut[ecs.Buffer[Waypoint]](w, a) = route
	*ecs.Mut[ecs.Buffer[Waypoint]](w, b) = route // want `with another entity`
}

func EquipAll(w *ecs.World) {
	tags := map[uint8]uint8{}
	for g := range NewGuardsQuery(w).All() {
		g.Bag.Tags = tags // want `with other entities`
	}
}

func Twin(w *ecs.World, a, b ecs.Entity) {
	*ecs.Mut[Bag](w, a) = *ecs.Mut[Bag](w, b) // want `with another entity`
}
