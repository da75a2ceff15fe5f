package rejected

import "github.com/ecsgen/ecsgen/runtime/ecs"

var population func() int

func WatchPopulation(w *ecs.World) { population = func() int { return w.Len() } }

//ecs:system
func ThroughCapturedWorld() {
	population() // want `calls a func in package variable population that has captured a World`
}
