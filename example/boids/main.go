// Boids simulates two schools of fish without a window, and prints the time that
// a frame took and a checksum of the result, which no worker count changes.
//
//	go run ./example/boids -gif boids.gif
package main

import (
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/ecsgen/ecsgen/example/boids/sim"
	"github.com/ecsgen/ecsgen/example/internal/live"
	"github.com/ecsgen/ecsgen/generated/boids"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const (
	frameRate = 60
	step      = time.Second / frameRate
)

type options struct {
	boids, frames, workers int
	gif, inspect           string
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("boids: ")
	var o options
	flag.IntVar(&o.boids, "n", 50000, "number of boids")
	flag.IntVar(&o.frames, "frames", 600, "number of frames, of 1/60 s each")
	flag.IntVar(&o.workers, "workers", runtime.GOMAXPROCS(0), "number of workers")
	flag.StringVar(&o.gif, "gif", "", "write an animation to this `file`")
	flag.StringVar(&o.inspect, "inspect", "", live.Usage)
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q; to write an animation, use -gif", flag.Arg(0))
	}
	if err := run(os.Stdout, o); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, o options) error {
	if o.boids < 0 || o.frames < 1 || o.workers < 1 {
		return errors.New("-n must be at least 0, and -frames and -workers at least 1")
	}
	if o.inspect != "" && o.gif != "" {
		return errors.New("-inspect runs until interrupted, and writes no animation; leave out -gif")
	}
	w, app, err := start(o.boids, o.workers)
	if err != nil {
		return err
	}
	defer app.Close()
	if o.inspect != "" {
		return live.Run(context.Background(), app, o.inspect, out)
	}

	var movie animation
	var spent time.Duration
	for frame := range o.frames {
		began := time.Now()
		if err := app.Update(step); err != nil {
			return err
		}
		spent += time.Since(began)
		if o.gif != "" && frame%framesPerPicture == 0 {
			movie.addFrame(w)
		}
	}
	fmt.Fprintf(out, "%d boids, workers=%d: %v a frame, checksum %08x\n",
		o.boids, o.workers, (spent / time.Duration(o.frames)).Round(time.Microsecond), checksum(w))
	if o.gif == "" {
		return nil
	}
	return movie.save(o.gif)
}

func start(n, workers int) (*ecs.World, *ecs.App, error) {
	w := ecs.NewWorld()
	sim.Populate(w, n)
	app, err := ecs.NewApp(w, boids.Schedule, ecs.Workers(workers))
	return w, app, err
}

// checksum covers every bit of every boid's position and heading.
func checksum(w *ecs.World) uint32 {
	sum := crc32.NewIEEE()
	for chunk := range sim.NewBoidsQuery(w).Chunks() {
		// Both have a fixed size, and writing to a hash cannot fail.
		_ = binary.Write(sum, binary.LittleEndian, chunk.Position())
		_ = binary.Write(sum, binary.LittleEndian, chunk.Heading())
	}
	return sum.Sum32()
}
