//go:generate go tool ecsgen

// Swarm is a survival game: hold out for five minutes against tens of thousands of enemies.
//
//ecs:schedule Window uses=keys,sim,transform,view
//ecs:schedule Demo uses=keys,bot,sim,transform,view
package main

import (
	"flag"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	_ "github.com/ecsgen/ecsgen/example/swarm/bot"
	_ "github.com/ecsgen/ecsgen/example/swarm/keys"
	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/example/swarm/view"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	_ "github.com/ecsgen/ecsgen/runtime/transform"
)

var (
	seed  = flag.Uint64("seed", 0, "decides the walls and the waves; 0 picks one")
	horde = flag.Float64("horde", 1, "scales the number of enemies")
	demo  = flag.Bool("demo", false, "let the bot play")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *seed == 0 {
		*seed = rand.Uint64()
	}
	schedule := Window
	if *demo {
		schedule = Demo
	}
	w := ecs.NewWorld(ecs.Seed(*seed))
	sim.Start(w, float32(*horde))
	app, err := ecs.NewApp(w, schedule)
	if err != nil {
		return err
	}
	defer app.Close()

	stop, err := startInspector(app)
	if err != nil {
		return err
	}
	defer stop()

	ebiten.SetWindowTitle("Swarm")
	ebiten.SetWindowSize(view.Width, view.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return ebiten.RunGame(&game{world: w, app: app, slot: newSlot()})
}
