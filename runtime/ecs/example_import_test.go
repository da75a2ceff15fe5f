package ecs_test

import (
	"fmt"

	"github.com/ecsgen/ecsgen/example/tour"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func ExampleWorld_Import() {
	lobby, room := ecs.NewWorld(), ecs.NewWorld()
	party := lobby.Spawn()
	player := lobby.Spawn(tour.Position{X: 1}, ecs.ChildOf{Target: party})
	lobby.Spawn(tour.Position{X: 2}, ecs.ChildOf{Target: player})

	arrived := room.Import(lobby, player)
	lobby.Despawn(player)
	fmt.Println(lobby.Len(), room.Len(), ecs.Has[ecs.ChildOf](room, arrived))
	// Output: 1 2 false
}

func ExampleWorld_Components() {
	w := ecs.NewWorld()
	for c := range w.Components(w.Spawn(tour.Velocity{X: 1}, tour.Position{Y: 2})) {
		fmt.Printf("%T%+[1]v\n", c)
	}
	// Output:
	// tour.Position{X:0 Y:2}
	// tour.Velocity{X:1 Y:0}
}
