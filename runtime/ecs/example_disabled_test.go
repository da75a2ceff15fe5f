package ecs_test

import (
	"fmt"

	"github.com/ecsgen/ecsgen/example/tour"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Move skips the entity in the first frame, and moves it in the second.
func ExampleDisabled() {
	w := ecs.NewWorld()
	e := w.Spawn(tour.Position{}, tour.Velocity{X: 1}, ecs.Disabled{})
	app, frame := tour.Start(w)
	defer app.Close()
	frame()
	fmt.Println(ecs.Get[tour.Position](w, e))
	ecs.Remove[ecs.Disabled](w, e)
	frame()
	fmt.Println(ecs.Get[tour.Position](w, e))
	// Output:
	// {0 0} true
	// {1 0} true
}
