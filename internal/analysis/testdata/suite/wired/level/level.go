// Package level has set-up code, and no declarations.
package level

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/wired/sim"
)

func Build(w *ecs.World) {
	w.Spawn(sim.Troll) // want `function Build shares package variable sim.Troll with sim.Stats, where system sim.Buff writes it`
}

func Add(w *ecs.World, resist []float32) { w.Spawn(sim.Stats{Resist: resist}) }
