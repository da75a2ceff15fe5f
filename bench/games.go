package main

import (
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

// sizeRows compare a simd system with the same one plain, around the sizes at which a kernel changes its ways.
func sizeRows() (rows []row) {
	for _, n := range []int{1, 2, 4, 7, 8, 9, 15, 17, 33, 100} {
		rows = append(rows,
			row{"small: position += velocity × dt, simd", "plain", n, moves(1, "move"), moves(1, "moveVector")},
			row{"small: steering, 3 floats, simd", "plain", n, steers3("steer3Plain"), steers3("steer3")},
			row{"small: int32, simd", "plain", n, adds("addPlain"), adds("add")},
		)
	}
	return rows
}
