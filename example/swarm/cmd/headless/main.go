//go:generate go tool ecsgen

// Headless lets the bot play Swarm with no window, as fast as it can, and prints how it goes.
//
//ecs:schedule Headless uses=bot,sim,transform strict
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"time"

	_ "github.com/ecsgen/ecsgen/example/swarm/bot"
	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
	_ "github.com/ecsgen/ecsgen/runtime/transform"
)

type config struct {
	seed           uint64
	horde, seconds float64
	workers        int
}

func main() {
	var c config
	flag.Uint64Var(&c.seed, "seed", 1, "decides the walls and the waves")
	flag.Float64Var(&c.horde, "horde", 1, "scales the number of enemies")
	flag.Float64Var(&c.seconds, "seconds", sim.Dawn, "how much of the game to play")
	flag.IntVar(&c.workers, "workers", runtime.GOMAXPROCS(0), "how many goroutines run systems")
	path := flag.String("save", "", "save the game to this `file` at the end, for the window to load")
	flag.Parse()
	w, err := play(c, os.Stdout)
	if err == nil && *path != "" {
		err = save.WriteFile(*path, w)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// play returns the world as it is when the game or the time is over.
func play(c config, out io.Writer) (*ecs.World, error) {
	w := ecs.NewWorld(ecs.Seed(c.seed))
	sim.Start(w, float32(c.horde))
	app, err := ecs.NewApp(w, Headless, ecs.Workers(c.workers))
	if err != nil {
		return nil, err
	}
	defer app.Close()

	game := ecs.Resource[sim.Game](w)
	for end := float32(c.seconds); !ecs.State[sim.Mode](w).Over() && game.Clock < end; {
		start, frames := time.Now(), 0
		for until := min(game.Clock+30, end); !ecs.State[sim.Mode](w).Over() && game.Clock < until; frames++ {
			if err := app.Update(sim.Frame); err != nil {
				return nil, err
			}
		}
		hero, _ := sim.NewHeroQuery(w).Single()
		fmt.Fprintf(out, "%3.0f s: %5d enemies, %6d kills, level %2d, health %3d, %v a frame\n",
			game.Clock, sim.NewEnemiesQuery(w).Len(), game.Kills, ecs.Resource[sim.Level](w).Number,
			hero.Health.Points, (time.Since(start) / time.Duration(frames)).Round(time.Microsecond))
	}
	return w, nil
}
