package spatial_test

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/job"
	"github.com/ecsgen/ecsgen/runtime/spatial"
)

func ExampleGrid2D() {
	type Position struct{ X, Y float32 }
	pool := job.NewPool(0) // in a system, take a *job.Pool
	defer pool.Close()

	var grid spatial.Grid2D[string]
	grid.Add(Position{0, 0}, "player")
	grid.Add(Position{3, 4}, "wolf")
	grid.Add(Position{-9e6, 2}, "whale")
	grid.Build(pool, 10)

	for at, name := range grid.Within(Position{1, 1}, 5) {
		fmt.Println(name, at)
	}
	fmt.Println(grid.Nearest(Position{0, 0}, 100, func(name string) bool { return name != "player" }))
	// Output:
	// player {0 0}
	// wolf {3 4}
	// {3 4} wolf true
}
