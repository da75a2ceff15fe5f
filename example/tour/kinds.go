package tour

import "github.com/ecsgen/ecsgen/runtime/ecs"

// Stunned is switched on and off without moving its entity.
//
//ecs:component enableable
type Stunned struct{}

// Team is stored once for all its members.
//
//ecs:component shared
type Team struct{ Name string }

// Members can be narrowed to one team.
//
//ecs:query
type Members struct {
	Team Team
	Pos  Position
}

// Reach is the largest X in a chunk.
//
//ecs:component chunk
type Reach struct{ X float32 }

// Measure is a chunk system, and so may write a chunk component.
//
//ecs:system readonly=ps
func Measure(ps []Position, r *Reach) {
	r.X = ps[0].X
	for _, p := range ps {
		r.X = max(r.X, p.X)
	}
}

// Waypoint is an element of a route.
//
//ecs:buffer inline=4
type Waypoint struct{ X, Y float32 }

// Patrol jumps to the next waypoint.
//
//ecs:system
func Patrol(p *Position, route *ecs.Buffer[Waypoint]) {
	if route.Len() > 0 {
		*p = Position(route.At(0))
		route.RemoveAt(0)
	}
}

// Hunts is a relation. It goes when its target dies.
//
//ecs:relation
type Hunts struct{ Target ecs.Entity }

// Likes is a relation with any number of targets.
//
//ecs:relation many
type Likes struct {
	Target ecs.Entity
	Much   int
}

// Fear is how many hunt an entity.
//
//ecs:component
type Fear int

// Worry asks who points at an entity.
//
//ecs:system
func Worry(e ecs.Entity, f *Fear, hunters ecs.Related[Hunts]) { *f = Fear(hunters.Len(e)) }
