package ecs_test

import (
	"fmt"
	"log"
	"time"

	"github.com/ecsgen/ecsgen/example/tour/screens"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func ExampleSetState() {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, screens.Schedule)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	ecs.SetState(w, screens.Level)
	for range 3 {
		if err := app.Update(time.Second / 60); err != nil {
			log.Fatal(err)
		}
		fmt.Println(ecs.State[screens.Screen](w) == screens.Level, w.Len())
	}
	// Output:
	// true 1
	// true 1
	// an enemy took 2 steps
	// false 0
}

// March has in=Level.
func ExampleApp_TryRun() {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, screens.Schedule)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	fmt.Println(app.TryRun(screens.March))

	ecs.SetState(w, screens.Level)
	if err := app.ApplyStates(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(app.TryRun(screens.March))
	// Output:
	// false <nil>
	// true <nil>
}
