package transform_test

import (
	"fmt"
	"log"
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

func Example() {
	w := ecs.NewWorld()
	ship := w.Spawn(transform.Transform2D{Local: transform.Local2D{Position: transform.Vec2{X: 10}, Rotation: math.Pi / 2}})
	turret := w.Spawn(transform.Transform2D{Local: transform.Local2D{Position: transform.Vec2{X: 2}}}, ecs.ChildOf{Target: ship})

	// A game has uses=transform in its own schedule instead.
	app, err := ecs.NewApp(w, transform.Schedule)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	if err := app.Update(0); err != nil {
		log.Fatal(err)
	}
	at, _ := ecs.Get[transform.World2D](w, turret)
	fmt.Printf("%.1f\n", at.Origin)
	// Output: {10.0 2.0}
}
