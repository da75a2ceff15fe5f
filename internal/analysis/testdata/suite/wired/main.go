package main

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"

	"suite/wired/data"
	"suite/wired/level"
	"suite/wired/sim"
)

func main() {
	w := ecs.NewWorld()
	level.Build(w)
	level.Add(w, data.Tables["goblin"])    // want `function main shares package variable data.Base with sim.Stats`
	sim.View = ecs.Resource[sim.Camera](w) // want `keeps a pointer into sim.Camera in package variable sim.View`
}
