package main

import (
	"sync"

	"github.com/ecsgen/ecsgen/bench/idle"
	"github.com/ecsgen/ecsgen/bench/work"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

var frameRows = []row{
	{"100 idle systems, two workers", "100 goroutines", 100, goroutines, idling},
	{"touched=, one entity changed", "a full pass", many, touching(true), touching(false)},
	{"transforms, still", "all roots moved", many, forest(true, 1), forest(false, 1)},
	{"transforms, all roots moved, two workers", "one worker", many, forest(true, 1), forest(true, 2)},
	{"send and read an event", "flat", few, flatEvents, events},
}

func nothing() float64 { return 0 }

func goroutines(n int) side {
	var wg sync.WaitGroup
	done := wg.Done
	return side{run: func() {
		wg.Add(n)
		for range n {
			go done()
		}
		wg.Wait()
	}, result: nothing}
}

func idling(int) side { return running(ecs.NewWorld(), idle.Schedule, 2, nothing) }

// before returns s with change done before each run.
func before(s side, change func()) side {
	run := s.run
	s.run = func() {
		change()
		run()
	}
	return s
}

// chunkRows is a step that meets every chunk.
const chunkRows = 4096

func touching(everyChunk bool) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		es := table(n, func(i int) ecs.Entity { return w.Spawn(work.Pos{}, work.Watched(pos(i))) })
		return before(framed(w, sumOf(w, es, posSum), "mirror"), func() {
			ecs.Mut[work.Watched](w, es[0]).X++
			for i := 0; everyChunk && i < n; i += chunkRows {
				ecs.Mut[work.Watched](w, es[i])
			}
		})
	}
}

// forest makes trees of a root, 9 children and 90 grandchildren.
func forest(moving bool, workers int) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		node := transform.Transform3D{Local: transform.Local3D{Position: transform.Vec3{X: 1}}}
		var leaves []ecs.Entity
		roots := table(n/100, func(int) ecs.Entity {
			root := w.Spawn(node)
			for range 9 {
				child := w.Spawn(node, ecs.ChildOf{Target: root})
				for range 10 {
					leaves = append(leaves, w.Spawn(node, ecs.ChildOf{Target: child}))
				}
			}
			return root
		})
		s := running(w, transform.Schedule, workers, sumOf(w, leaves, func(m transform.World3D) float64 { return float64(m.Origin.X) }))
		s.run()
		if !moving {
			return s
		}
		return before(s, func() {
			for _, root := range roots {
				ecs.Mut[transform.Local3D](w, root).Position.Y++
			}
		})
	}
}

func flatEvents(n int) side {
	positions, total := table(n, func(i int) work.Pos64 { return body(i).Pos }), 0.0
	var hits []work.Hit
	return side{run: func() {
		queue := hits[:0]
		for _, p := range positions {
			queue = append(queue, work.Hit{Damage: p.X})
		}
		sum := 0.0
		for _, h := range queue {
			sum += h.Damage
		}
		hits, total = queue, total+sum
	}, result: func() float64 { return total }}
}

func events(n int) side {
	w, _ := bodies(n)
	return framed(w, totalOf(w), "send", "receive")
}
