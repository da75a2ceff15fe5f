// Package waves has callbacks whose arguments lead to shared memory.
package waves

import "github.com/ecsgen/ecsgen/runtime/ecs"

type Art struct{ Width int }

//ecs:component
type Look struct {
	Art  *Art
	Drop func(*ecs.Commands)
}

//ecs:callback
type Spawner func(*ecs.Commands)

//ecs:callback
type Dresser func(*Look)

//ecs:component
type Wave struct {
	Spawn Spawner
	Dress Dresser
}

//ecs:system
func Release(w Wave, cmd *ecs.Commands) { w.Spawn(cmd) }

//ecs:system
func Dress(l *Look, w Wave) { w.Dress(l) }

//ecs:callback
type Stretcher func(*Look)

//ecs:component
type Rack struct{ Stretch Stretcher }

//ecs:system
func Stretch(l Look, r Rack) {
	own := Look{Art: l.Art}
	r.Stretch(&own)
}
