//go:generate go tool ecsgen

// Package tour declares the types and systems that the examples of package ecs
// use, a file for each topic. A system does nothing until an example spawns what it needs.
package tour

import (
	"log"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Start returns an app for the tour's systems, and a function that runs a frame of one second.
func Start(w *ecs.World, options ...ecs.Option) (app *ecs.App, frame func()) {
	app, err := ecs.NewApp(w, Schedule, options...)
	if err != nil {
		log.Fatal(err)
	}
	return app, func() {
		if err := app.Update(time.Second); err != nil {
			log.Fatal(err)
		}
	}
}

// Position is where an entity is.
//
//ecs:component
type Position struct{ X, Y float32 }

// Velocity is in units a second.
//
//ecs:component
type Velocity struct{ X, Y float32 }

// Ship is a bundle.
//
//ecs:bundle
type Ship struct {
	Position
	Velocity
}

// Movers is a query.
//
//ecs:query
type Movers struct {
	Entity ecs.Entity
	Pos    *Position
	Vel    Velocity
}

// Menu is a resource.
//
//ecs:resource
type Menu struct{ Open bool }

// Paused is a run condition.
func Paused(m Menu) bool { return m.Open }

// Move runs for each entity that is not stunned, unless the game is paused.
//
//ecs:system without=Stunned if=!Paused
func Move(p *Position, v Velocity, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

// Gun fires once a frame.
//
//ecs:component
type Gun struct{ Last ecs.Entity }

// Fire spawns a shot, and has the gun remember it. The handle is provisional,
// so it goes through the commands, which replace it by the real one.
//
//ecs:system
func Fire(e ecs.Entity, _ Gun, p Position, cmd *ecs.Commands) {
	shot := ecs.Spawn(cmd, Ship{p, Velocity{X: 10}})
	ecs.Set(cmd, e, Gun{Last: shot})
}

// Follower stays where its leader is.
//
//ecs:component
type Follower struct {
	Leader ecs.Entity
	At     Position
}

// Follow reads another entity's component.
//
//ecs:system
func Follow(f *Follower, positions ecs.Lookup[Position]) {
	if p, ok := positions.Get(f.Leader); ok {
		f.At = p
	}
}

// Mass is what Weigh adds up.
//
//ecs:component
type Mass float32

// Cargo is the sum of all masses.
//
//ecs:resource
type Cargo struct{ Total Mass }

// Merge adds the sum of one chunk.
func (c *Cargo) Merge(part Cargo) { c.Total += part.Total }

// Weigh writes a resource, yet runs on all workers.
//
//ecs:system reduce=cargo
func Weigh(m Mass, cargo *Cargo) { cargo.Total += m }

// Die shows a number from 1 to 6.
//
//ecs:component
type Die int

// Roll gives the same numbers at any number of workers.
//
//ecs:system
func Roll(d *Die, r *ecs.Rand) { *d = Die(1 + r.IntN(6)) }

// Body has a height at the last two fixed steps, and one between them to draw.
//
//ecs:component
type Body struct{ Before, Now, Shown float32 }

// Rise runs at a fixed rate.
//
//ecs:system phase=fixed
func Rise(b *Body, t ecs.Time) { b.Before, b.Now = b.Now, b.Now+t.Delta }

// Blend runs once a frame.
//
//ecs:system
func Blend(b *Body, t ecs.Time) { b.Shown = b.Before + (b.Now-b.Before)*t.Alpha }
