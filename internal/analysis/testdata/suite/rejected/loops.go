package rejected

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"

	. "suite/game"
)

//ecs:system
func LoopCaptured(l *Level, pool *job.Pool) {
	sum := float32(0)
	job.For(pool, l.Cur, 0, 0, func(_, _ int, part []float32) {
		sum += part[0] // want `writes sum in a parallel loop`
	})
}

//ecs:system
func LoopOtherSlice(l *Level, pool *job.Pool) {
	job.For(pool, l.Cur, 0, l, func(l *Level, _ int, part []float32) {
		l.Next[0] = part[0] // want `writes game.Level in a parallel loop`
	})
}

//ecs:system
func LoopNeighbour(l *Level, pool *job.Pool) {
	job.For(pool, l.Cur, 0, l, func(l *Level, first int, part []float32) {
		part[0] = l.Cur[first+1] // want `reads game.Level in a parallel loop`
	})
}

//ecs:system
func LoopNeighbourLocal(pool *job.Pool) {
	s := make([]int, 9)
	job.For(pool, s, 0, 0, func(_, _ int, part []int) {
		part[0] = slices.Max(s) // want `reads memory that the calls share`
	})
}

//ecs:system
func LoopBehindElements(l *Level, pool *job.Pool) {
	job.For(pool, l.Tiles, 0, 0, func(_, _ int, part [][]int) {
		part[0][0] = 1 // want `in a parallel loop`
	})
}

//ecs:system readonly=l
func LoopReadOnly(l *Level, pool *job.Pool) {
	job.For(pool, l.Cur, 0, 0, func(_, _ int, part []float32) {
		clear(part) // want `behind game.Level, which it declares read-only`
	})
}

//ecs:system
func LoopCommands(l *Level, cmd *ecs.Commands, pool *job.Pool) {
	job.For(pool, l.Cur, 0, cmd, func(cmd *ecs.Commands, _ int, _ []float32) {
		cmd.Spawn() // want `writes its parameter cmd`
	})
}

//ecs:system
func LoopRand(l *Level, r *ecs.Rand, pool *job.Pool) {
	job.For(pool, l.Cur, 0, r, func(r *ecs.Rand, _ int, part []float32) {
		part[0] = r.Float32() // want `writes its parameter r`
	})
}

//ecs:system
func LoopArena(l *Level, a *arena.Arena, pool *job.Pool) {
	job.For(pool, l.Cur, 0, a, func(a *arena.Arena, _ int, _ []float32) {
		arena.Alloc[int](a, 1) // want `writes its parameter a`
	})
}

//ecs:system
func LoopMap(l *Level, pool *job.Pool) {
	seen := map[float32]bool{}
	job.Sort(pool, l.Cur, seen, func(seen map[float32]bool, a, b float32) int {
		seen[a] = true // want `in a parallel loop`
		return 0
	})
}

//ecs:system readonly=l
func LoopSortsReadOnly(l *Level, pool *job.Pool) {
	job.Sort(pool, l.Cur, 0, func(int, float32, float32) int { return 0 }) // want `behind game.Level`
}

//ecs:system
func LoopNested(l *Level, pool *job.Pool) {
	job.For(pool, l.Cur, 0, l, func(l *Level, _ int, _ []float32) {
		job.For(pool, l.Next, 0, 0, func(_, _ int, inner []float32) {
			inner[0] = 1 // want `in a parallel loop`
		})
	})
}

//ecs:system
func LoopColumn(q MoversQuery, pool *job.Pool) {
	for c := range q.Chunks() {
		job.For(pool, c.Pos(), 0, q, func(q MoversQuery, _ int, part []Pos) {
			m, _ := q.Single()
			part[0].X = m.Pos.X // want `reads game.Pos in a parallel loop`
		})
	}
}

//ecs:system
func LoopSliceInContext(l *Level, pool *job.Pool) {
	job.For(pool, l.Cur, 0, l.Cur, func(all []float32, _ int, part []float32) { // want `given l.Cur both to divide and in its context`
		part[0] = all[0]
	})
}

//ecs:system
func LoopColumnByLookup(q MoversQuery, l ecs.Lookup[Pos], pool *job.Pool) {
	for c := range q.Chunks() {
		job.For(pool, c.Pos(), 0, l, func(l ecs.Lookup[Pos], _ int, part []Pos) {
			part[0], _ = l.Get(c.Entity()[0]) // want `reads game.Pos in a parallel loop`
		})
	}
}
