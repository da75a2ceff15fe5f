package inspect_test

import (
	"log"
	"time"

	"github.com/ecsgen/ecsgen/generated/boids"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/inspect"
)

func ExampleListen() {
	app, err := ecs.NewApp(ecs.NewWorld(), boids.Schedule)
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	server, err := inspect.Listen(app, ":7070")
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	log.Println("inspector at", server.URL())

	for range time.Tick(time.Second / 60) {
		if err := app.Update(time.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
}
