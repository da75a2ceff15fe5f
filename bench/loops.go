package main

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/bench/work"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

const (
	few  = 16_000
	many = 1_000_000

	frame = time.Second / 64
	dt    = 1.0 / 64
)

var goal = work.Goal{X: 50, Y: 3, Z: 1, Speed: 2}

func pos(i int) work.Pos     { return work.Pos{X: float32(i % 100), Y: float32(i % 7)} }
func vel(i int) work.Vel     { return work.Vel{X: float32(i%3 + 1), Y: -1} }
func pos64(i int) work.Pos64 { return work.Pos64{X: float64(i % 100), Y: 1} }
func vel64(i int) work.Vel64 { return work.Vel64{X: float64(i%3 + 1), Y: -1} }
func pos3(i int) work.Pos3   { return work.Pos3{X: float32(i % 100), Y: float32(i % 7), Z: 1} }

var loopRows = []row{
	{"position += velocity, 2 × float64, simd", "flat", few, flatMoves64, vectorMoves64},
	{"position += velocity × dt, 2 × float32, simd", "flat", few, flatMoves, moves(1, "moveVector")},
	{"steering, 2 floats, simd", "flat", few, flatSteers, vectorSteers},
	{"steering, 3 floats, simd", "flat", few, flatSteers3, steers3("steer3", untagged)},
	{"b += a + c + 1234, int32, simd", "flat", few, flatAdds, adds("add", untagged)},
	{"plain system", "flat", few, flatMoves, moves(1, "move")},
	{"plain system", "flat", many, flatMoves, moves(1, "move")},
	{"plain system", "flat", 10 * many, flatMoves, moves(1, "move")},
	{"plain system, 32 archetypes", "flat", few, flatMoves, scattered(bySystem("move"))},
	{"Chunks() loop", "flat", few, flatMoves, queried(byChunks)},
	{"Chunks() loop", "flat", many, flatMoves, queried(byChunks)},
	{"Chunks() loop, 32 archetypes", "flat", few, flatMoves, scattered(byChunks)},
	{"All() loop", "flat", few, flatMoves, queried(byRows)},
	{"plain system, two workers", "one worker", 256_000, moves(1, "move"), moves(2, "move")},
}

func table[T any](n int, at func(int) T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = at(i)
	}
	return s
}

func sum[T any](s []T, of func(T) float64) func() float64 {
	return func() (total float64) {
		for _, v := range s {
			total += of(v)
		}
		return total
	}
}

// sumOf is sum for the T of some entities.
func sumOf[T any, P ecs.Component[T]](w *ecs.World, es []ecs.Entity, of func(T) float64) func() float64 {
	return sum(es, func(e ecs.Entity) float64 {
		v, _ := ecs.Get[T, P](w, e)
		return of(v)
	})
}

// running returns the side that runs a frame of plan.
func running(w *ecs.World, plan *ecs.Plan, workers int, result func() float64) side {
	app, err := ecs.NewApp(w, plan, ecs.Workers(workers))
	must(err)
	return side{func() { must(app.Update(frame)) }, result, app.Close}
}

// framed returns the side that runs some of work's systems on one worker.
func framed(w *ecs.World, result func() float64, systems ...string) side {
	return running(w, only(systems...), 1, result)
}

// only returns a schedule of some of work's systems, each after the one before.
func only(systems ...string) *ecs.Plan {
	plan := new(ecs.Plan)
	for i, name := range systems {
		at := slices.IndexFunc(work.Schedule.Update, func(n ecsimpl.Node) bool { return n.System.Name == "work."+name })
		node := ecsimpl.Node{System: work.Schedule.Update[at].System}
		if i > 0 {
			node.After = []ecsimpl.Edge{{From: i - 1}}
		}
		plan.Update = append(plan.Update, node)
	}
	return plan
}

func untagged(int) []any { return nil }

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func posSum(p work.Pos) float64     { return float64(p.X) + float64(p.Y) }
func velSum(v work.Vel) float64     { return float64(v.X) + float64(v.Y) }
func vel3Sum(v work.Vel3) float64   { return float64(v.X) + float64(v.Y) + float64(v.Z) }
func pos64Sum(p work.Pos64) float64 { return p.X + p.Y }
func bSum(b work.B) float64         { return float64(b) }

func flatMoves(n int) side {
	ps, vs := table(n, pos), table(n, vel)
	return side{run: func() { flatMove(ps, vs, dt) }, result: sum(ps, posSum)}
}

func movers(n int, tags func(i int) []any) (*ecs.World, func() float64) {
	w := ecs.NewWorld()
	es := table(n, func(i int) ecs.Entity { return w.Spawn(append(tags(i), pos(i), vel(i))...) })
	return w, sumOf(w, es, posSum)
}

func moves(workers int, system string) func(int) side {
	return func(n int) side {
		w, result := movers(n, untagged)
		return running(w, only(system), workers, result)
	}
}

// A way moves the movers of a world.
type way func(w *ecs.World, result func() float64) side

func bySystem(name string) way {
	return func(w *ecs.World, result func() float64) side { return framed(w, result, name) }
}

func byChunks(w *ecs.World, result func() float64) side {
	q := work.NewMoversQuery(w)
	return side{run: func() { moveChunks(q, dt) }, result: result}
}

func byRows(w *ecs.World, result func() float64) side {
	q := work.NewMoversQuery(w)
	return side{run: func() { moveRows(q, dt) }, result: result}
}

//go:noinline
func moveChunks(q work.MoversQuery, dt float32) {
	for c := range q.Chunks() {
		ps := c.Pos()
		vs := c.Vel()[:len(ps)]
		for i := range ps {
			p, v := &ps[i], &vs[i]
			p.X += v.X * dt
			p.Y += v.Y * dt
		}
	}
}

//go:noinline
func moveRows(q work.MoversQuery, dt float32) {
	for m := range q.All() {
		m.Pos.X += m.Vel.X * dt
		m.Pos.Y += m.Vel.Y * dt
	}
}

func queried(move way) func(int) side {
	return func(n int) side { return move(movers(n, untagged)) }
}

func scattered(move way) func(int) side {
	return func(n int) side { return move(movers(n, tagged)) }
}

// archetypes is how many sets of tags tagged deals out.
const archetypes = 32

func tagged(i int) (tags []any) {
	for bit, tag := range []any{work.Tag0{}, work.Tag1{}, work.Tag2{}, work.Tag3{}, work.Tag4{}} {
		if i>>bit&1 != 0 {
			tags = append(tags, tag)
		}
	}
	return tags
}

func flatMoves64(n int) side {
	ps, vs := table(n, pos64), table(n, vel64)
	return side{run: func() { flatMove64(ps, vs) }, result: sum(ps, pos64Sum)}
}

func vectorMoves64(n int) side {
	w := ecs.NewWorld()
	es := table(n, func(i int) ecs.Entity { return w.Spawn(pos64(i), vel64(i)) })
	return framed(w, sumOf(w, es, pos64Sum), "move64")
}

func flatSteers(n int) side {
	ps, vs := table(n, pos), make([]work.Vel, n)
	return side{run: func() { flatSteer(vs, ps, goal) }, result: sum(vs, velSum)}
}

func vectorSteers(n int) side {
	w := ecs.NewWorld()
	*ecs.Resource[work.Goal](w) = goal
	es := table(n, func(i int) ecs.Entity { return w.Spawn(pos(i), work.Vel{}) })
	return framed(w, sumOf(w, es, velSum), "steer")
}

func flatSteers3(n int) side {
	ps, vs := table(n, pos3), make([]work.Vel3, n)
	return side{run: func() { flatSteer3(vs, ps, goal) }, result: sum(vs, vel3Sum)}
}

func steers3(system string, tags func(int) []any) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		*ecs.Resource[work.Goal](w) = goal
		es := table(n, func(i int) ecs.Entity { return w.Spawn(append(tags(i), pos3(i), work.Vel3{})...) })
		return framed(w, sumOf(w, es, vel3Sum), system)
	}
}

func flatAdds(n int) side {
	as, cs := table(n, func(i int) work.A { return work.A(i) }), table(n, func(i int) work.C { return work.C(i % 5) })
	bs := make([]work.B, n)
	return side{run: func() { flatAdd(bs, as, cs) }, result: sum(bs, bSum)}
}

func adds(system string, tags func(int) []any) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		es := table(n, func(i int) ecs.Entity { return w.Spawn(append(tags(i), work.A(i), work.B(0), work.C(i%5))...) })
		return framed(w, sumOf(w, es, bSum), system)
	}
}
