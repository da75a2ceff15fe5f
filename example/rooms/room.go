package main

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

const (
	width = 100 // of a room, which is square
	mice  = 300 // in each at the start
)

//ecs:component
type Position struct{ X, Y float32 }

//ecs:component
type Velocity struct{ X, Y float32 }

//ecs:component
type Mouse struct{}

// Player walks east through the rooms. Its bag is its child, and so goes with it.
//
//ecs:component
type Player struct{ Bag ecs.Entity }

//ecs:component
type Bag struct{ Mice int }

// Door holds the players that have reached the east wall.
//
//ecs:resource
type Door struct{ Leaving []ecs.Entity }

//ecs:resource transient
type Nearby struct{ spatial.Grid2D[ecs.Entity] }

//ecs:query with=Mouse
type Mice struct {
	Entity   ecs.Entity
	Position Position
}

//ecs:system phase=startup
func Infest(r *ecs.Rand, cmd *ecs.Commands) {
	for range mice {
		cmd.Spawn(Mouse{}, Position{r.Float32() * width, r.Float32() * width}, Velocity{r.Float32() - 0.5, r.Float32() - 0.5})
	}
}

//ecs:system
func Move(p *Position, v Velocity, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

//ecs:system
func (n *Nearby) Index(all MiceQuery, pool *job.Pool) {
	for m := range all.All() {
		n.Add(m.Position, m.Entity)
	}
	n.Build(pool, 4)
}

//ecs:system readonly=nearby
func Catch(pl Player, p Position, nearby *Nearby, bags ecs.LookupRW[Bag], cmd *ecs.Commands) {
	for _, mouse := range nearby.Within(p, 2) {
		cmd.Despawn(mouse)
		bags.Mut(pl.Bag).Mice++
	}
}

//ecs:system with=Player
func Leave(e ecs.Entity, p *Position, door *Door) {
	if p.X >= width {
		p.X -= width
		door.Leaving = append(door.Leaving, e)
	}
}
