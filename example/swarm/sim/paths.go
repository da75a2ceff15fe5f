package sim

import (
	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/request"
)

// routesPerFrame bounds the cost of pathfinding, however many hunters there are.
const routesPerFrame = 64

// A Route is the first few tiles of a shortest way to the player.
type Route struct {
	Tiles [8]Tile
	Len   uint8
}

// Tracker makes an enemy find its way round walls.
//
//ecs:component
type Tracker struct {
	Route  Route
	Ticket request.Ticket
}

// Paths holds the requests for a route from a tile.
//
//ecs:resource
type Paths struct {
	request.Queue[Tile, Route]
	steps distances `ecs:"transient"`
}

// Open lets the routes of hunters that have died lapse.
//
//ecs:system phase=startup
func (p *Paths) Open() { p.Keep = 2 }

// Ask collects a hunter's route when it is ready, and asks for the next.
//
//ecs:system
func Ask(t *Tracker, p Position, paths *Paths) {
	route, status := paths.Take(t.Ticket)
	if status == request.Ready {
		t.Route = route
	}
	if status != request.Pending {
		t.Ticket = paths.Submit(TileAt(p.Vec))
	}
}

// Answer serves the oldest requests as one batch. They all lead to the player,
// so they share one search, and each route is then traced on any worker.
//
//ecs:system readonly=arena
func (p *Paths) Answer(q Quarry, arena *Arena, pool *job.Pool) {
	p.ServeBatch(routesPerFrame, func(batch []request.Item[Tile, Route]) {
		p.steps.flood(arena, TileAt(q.Vec))
		job.For(pool, batch, 16, &p.steps, func(steps *distances, _ int, part []request.Item[Tile, Route]) {
			for i := range part {
				part[i].Result = steps.descend(part[i].Request)
			}
		})
	})
}

// Follow turns a hunter to the tile after the one of its route that it is
// nearest to. At the route's end it leaves the hunter to Chase.
//
//ecs:system after=Chase
func Follow(v *Velocity, t Tracker, p Position, e Enemy) {
	tiles := t.Route.Tiles[:t.Route.Len]
	next, least := 0, float32(Width)
	for i, tile := range tiles {
		if d := tile.Centre().Sub(p.Vec).Len(); d < least {
			next, least = i+1, d
		}
	}
	if next < len(tiles) {
		v.Vec = tiles[next].Centre().Sub(p.Vec).Resize(e.Speed)
	}
}
