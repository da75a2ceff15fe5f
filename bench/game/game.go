//go:generate go tool ecsgen

// Package game is the shape of a real game, for the benchmarks: 40 small systems
// over 60 archetypes, with a hundredth of the entities replaced each frame.
package game

import "github.com/ecsgen/ecsgen/runtime/ecs"

// The components.
type (
	//ecs:component
	Pos struct{ X, Y float32 }
	//ecs:component
	Vel struct{ X, Y float32 }
	//ecs:component
	Life struct {
		Frames int32
		Seed   uint32
	}
	//ecs:component
	Force struct{ X, Y float32 }
	//ecs:component
	Mass struct{ Kg float32 }
	//ecs:component
	Goal struct{ X, Y float32 }
	//ecs:component
	Heading struct{ X, Y float32 }
	//ecs:component
	Cooldown struct{ Seconds float32 }
	//ecs:component
	Spin struct{ Angle, Rate float32 }
	//ecs:component
	Scale struct{ X, Y float32 }
	//ecs:component
	Health struct{ Now, Max float32 }
	//ecs:component
	Shield struct{ Now, Max float32 }
	//ecs:component
	Energy struct{ Joules float32 }
	//ecs:component
	Heat struct{ Degrees float32 }
	//ecs:component
	Tint struct{ R, G, B, A float32 }
	//ecs:component
	Trail struct{ X, Y float32 }
)

// Every entity is a Body. Its kind has a bit for each of the other bundles.
type (
	//ecs:bundle
	Body struct {
		Pos
		Vel
		Life
	}
	//ecs:bundle
	Physics struct {
		Force
		Mass
	}
	//ecs:bundle
	Weapon struct {
		Goal
		Heading
		Cooldown
	}
	//ecs:bundle
	Shape struct {
		Spin
		Scale
	}
	//ecs:bundle
	Armour struct {
		Health
		Shield
	}
	//ecs:bundle
	Engine struct {
		Energy
		Heat
	}
	//ecs:bundle
	Look struct {
		Tint
		Trail
	}
)

// The bits of a kind.
const (
	HasPhysics = 1 << iota
	HasWeapon
	HasShape
	HasArmour
	HasEngine
	HasLook
)

const (
	kinds    = 60
	lifetime = 100 // frames
)

// What a new entity gets.
var (
	NewPhysics = Physics{Mass: Mass{1}}
	NewWeapon  = Weapon{Goal: Goal{50, 50}, Cooldown: Cooldown{0.25}}
	NewShape   = Shape{Spin{Rate: 5}, Scale{1, 1}}
	NewArmour  = Armour{Health{98, 100}, Shield{10, 50}}
	NewEngine  = Engine{Energy{10}, Heat{20}}
	NewLook    = Look{Tint: Tint{1, 1, 1, 1}}
)

// FirstLife returns the life of the i'th entity that a game starts with.
func FirstLife(i int) Life {
	return Life{Frames: int32(i%lifetime + 1), Seed: Life{Seed: uint32(i)}.Successor().Seed}
}

// Successor returns the life of the entity that replaces l's.
func (l Life) Successor() Life {
	seed := (l.Seed + 1) * 0x9e3779b1
	return Life{Frames: lifetime, Seed: seed ^ seed>>15}
}

// Kind returns which bundles the entity has.
func (l Life) Kind() uint32 { return l.Seed % kinds }

// Body returns the entity's first state.
func (l Life) Body() Body {
	return Body{Pos{float32(l.Seed >> 8 % 100), float32(l.Seed >> 16 % 100)}, Vel{float32(l.Seed>>24%9) - 2, 1}, l}
}

// Populate gives w its first n entities.
func Populate(w *ecs.World, n int) {
	for i := range n {
		spawn(w, FirstLife(i))
	}
}

func spawn(to ecs.Editor, l Life) {
	e, kind := ecs.Spawn(to, l.Body()), l.Kind()
	if kind&HasPhysics != 0 {
		ecs.Set(to, e, NewPhysics)
	}
	if kind&HasWeapon != 0 {
		ecs.Set(to, e, NewWeapon)
	}
	if kind&HasShape != 0 {
		ecs.Set(to, e, NewShape)
	}
	if kind&HasArmour != 0 {
		ecs.Set(to, e, NewArmour)
	}
	if kind&HasEngine != 0 {
		ecs.Set(to, e, NewEngine)
	}
	if kind&HasLook != 0 {
		ecs.Set(to, e, NewLook)
	}
}

// Sum adds up the numbers of all entities.
func Sum(w *ecs.World) (sum float64) {
	for e := range newEntitiesQuery(w).All() {
		sum += total(get[Body](w, e.Entity), get[Physics](w, e.Entity), get[Weapon](w, e.Entity),
			get[Shape](w, e.Entity), get[Armour](w, e.Entity), get[Engine](w, e.Entity), get[Look](w, e.Entity))
	}
	return sum
}

//ecs:query with=Life
type entities struct{ Entity ecs.Entity }

func get[T any, P ecs.Component[T]](w *ecs.World, e ecs.Entity) T {
	value, _ := ecs.Get[T, P](w, e)
	return value
}

func total(b Body, p Physics, w Weapon, s Shape, a Armour, e Engine, l Look) (sum float64) {
	for _, x := range [...]float32{
		b.Pos.X, b.Pos.Y, b.Vel.X, b.Vel.Y, float32(b.Frames), p.X, p.Y, p.Kg,
		w.Goal.X, w.Goal.Y, w.Heading.X, w.Heading.Y, w.Seconds, s.Angle, s.Rate, s.X, s.Y,
		a.Health.Now, a.Shield.Now, e.Joules, e.Degrees, l.R, l.G, l.B, l.A, l.X, l.Y,
	} {
		sum += float64(x)
	}
	return sum
}
