package main

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/bench/game"
	"github.com/ecsgen/ecsgen/bench/game/vector"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const gameSize = 5000

var gameRows = []row{
	{"whole game", "flat tables", gameSize, flatGame, playing(game.Schedule, 1)},
	{"whole game, simd", "flat tables", gameSize, flatGame, playing(vector.Schedule, 1)},
	{"whole game, two workers", "flat tables", gameSize, flatGame, playing(game.Schedule, 2)},
	{"whole game, simd, two workers", "flat tables", gameSize, flatGame, playing(vector.Schedule, 2)},
	{"whole game, no system pure, two workers", "flat tables", gameSize, flatGame, playing(impure(game.Schedule), 2)},
	{"40 sines an entity, two workers", "one worker", 500, rippling(1), rippling(2)},
	{"40 sines an entity, two workers", "one worker", 5000, rippling(1), rippling(2)},
}

func flatGame(n int) side {
	g := game.NewFlat(n)
	return side{run: func() { g.Update(dt) }, result: g.Sum}
}

func playing(plan *ecs.Plan, workers int) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		game.Populate(w, n)
		return running(w, plan, workers, func() float64 { return game.Sum(w) })
	}
}

// impure returns the plan as it would be if no two of its systems could be interleaved.
func impure(plan *ecs.Plan) *ecs.Plan {
	nodes := slices.Clone(plan.Update)
	for i := range nodes {
		nodes[i].System = new(*nodes[i].System)
		nodes[i].System.Pure = false
	}
	return &ecs.Plan{Update: nodes}
}

func rippling(workers int) func(int) side {
	return func(n int) side {
		w, es := placed(n)
		return running(w, only("ripple"), workers, sumOf(w, es, pos64Sum))
	}
}

// sizeRows compare a simd system with the same one plain, around the sizes at which a kernel changes
// its ways. There are many archetypes of each size, or the cost of a frame would hide the difference.
func sizeRows() (rows []row) {
	for _, size := range []int{1, 2, 4, 7, 8, 9, 15, 17, 33, 100} {
		n, of := size*archetypes, fmt.Sprintf(", simd, archetypes of %d", size)
		rows = append(rows,
			row{"position += velocity × dt" + of, "plain", n, scattered(bySystem("move")), scattered(bySystem("moveVector"))},
			row{"steering, 3 floats" + of, "plain", n, steers3("steer3Plain", tagged), steers3("steer3", tagged)},
			row{"b += a + c + 1234" + of, "plain", n, adds("addPlain", tagged), adds("add", tagged)},
		)
	}
	return rows
}
