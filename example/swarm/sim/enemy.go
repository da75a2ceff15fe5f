package sim

import "github.com/ecsgen/ecsgen/runtime/ecs"

// A Kind is a species of enemy.
type Kind uint8

// The kinds.
const (
	Mite   Kind = iota // runs straight at the player, and piles up behind walls
	Hunter             // is fast, and finds its way round walls
	Brute              // is slow and tough
)

// Traits is what all enemies of a kind have in common.
type Traits struct {
	Radius, Speed float32
	Health, Bite  int32
}

// Species holds the traits of each Kind.
var Species = [...]Traits{
	Mite:   {Radius: 4, Speed: 52, Health: 1, Bite: 3},
	Hunter: {Radius: 6, Speed: 110, Health: 5, Bite: 6},
	Brute:  {Radius: largest, Speed: 46, Health: 130, Bite: 15},
}

const largest = 14 // the greatest radius of an enemy

// Enemy marks what chases the player.
//
//ecs:component
type Enemy struct {
	Kind  Kind
	Speed float32
}

// Creature is the components that every enemy has.
//
//ecs:bundle
type Creature struct {
	Enemy    Enemy
	Position Position
	Velocity Velocity
	Body     Body
	Health   Health
	Crowd    Crowd
}

// Enemies is all of the swarm.
//
//ecs:query
type Enemies struct {
	Entity   ecs.Entity
	Position Position
	Enemy    Enemy
}

// Hatch makes an enemy. Its might scales the speed of its kind, and by its square the health.
func Hatch(to ecs.Editor, kind Kind, at Vec, might float32) ecs.Entity {
	traits := Species[kind]
	health := max(int32(float32(traits.Health)*might*might), 1)
	e := ecs.Spawn(to, Creature{
		Enemy:    Enemy{Kind: kind, Speed: traits.Speed * might},
		Position: Position{at},
		Body:     Body{traits.Radius},
		Health:   Health{health, health},
	})
	if kind == Hunter {
		ecs.Set(to, e, Tracker{})
	}
	return e
}

// Chase heads straight for the player, eight enemies at a time.
//
//ecs:system simd
func Chase(v *Velocity, p Position, e Enemy, q Quarry) { v.Vec = q.Sub(p.Vec).Resize(e.Speed) }
