// Sprites moves a million sprites among twenty obstacles, and prints how long a frame takes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/example/internal/live"
	"github.com/ecsgen/ecsgen/example/sprites/sim"
	"github.com/ecsgen/ecsgen/generated/sprites"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

type config struct {
	movers, frames, workers int
	png, inspect            string
}

const obstacles = 20

func main() {
	var c config
	flag.IntVar(&c.movers, "movers", 1_000_000, "how many sprites move")
	flag.IntVar(&c.frames, "frames", 300, "how many frames of 1/60 second to run")
	flag.IntVar(&c.workers, "workers", runtime.GOMAXPROCS(0), "how many goroutines run systems")
	flag.StringVar(&c.png, "png", "", "write the last frame to this `file`")
	flag.StringVar(&c.inspect, "inspect", "", live.Usage)
	flag.Parse()
	if err := run(c, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "sprites:", err)
		os.Exit(1)
	}
}

func run(c config, out io.Writer) error {
	if c.movers < 0 || c.frames < 1 {
		return errors.New("-movers must be at least 0, and -frames at least 1")
	}
	if c.inspect != "" && c.png != "" {
		return errors.New("-inspect runs until interrupted, and writes no picture; leave out -png")
	}
	w := ecs.NewWorld()
	sim.Populate(w, c.movers, obstacles, ecs.NewRand(1))
	app, err := ecs.NewApp(w, sprites.Schedule, ecs.Workers(c.workers))
	if err != nil {
		return err
	}
	defer app.Close()
	if c.inspect != "" {
		return live.Run(context.Background(), app, c.inspect, out)
	}

	times := make([]time.Duration, c.frames)
	for i := range times {
		start := time.Now()
		if err := app.Update(time.Second / 60); err != nil {
			return err
		}
		times[i] = time.Since(start).Round(time.Microsecond)
	}
	slices.Sort(times)
	fmt.Fprintf(out, "movers %d, obstacles %d, workers %d, frames %d\n", c.movers, obstacles, app.Workers(), c.frames)
	fmt.Fprintf(out, "frame time: median %v, fastest %v, slowest %v\n", times[len(times)/2], times[0], times[len(times)-1])
	if c.png == "" {
		return nil
	}
	return writePNG(c.png, w)
}
