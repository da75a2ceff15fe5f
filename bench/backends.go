package main

import (
	"math"

	"github.com/ecsgen/ecsgen/bench/cloops"
	"github.com/ecsgen/ecsgen/bench/work"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// backEndRows time systems of three floats and a branch with each x86 back end. It also
// says what this build or machine has to leave out.
func backEndRows() (rows []row, leftOut []string) {
	steering := steers3("steer3", untagged)
	if cloops.Compiler == "" {
		leftOut = append(leftOut, "the row against C, which needs cgo on linux/amd64")
	} else {
		rows = append(rows, row{"3 floats: steering, simd", "C, " + cloops.Compiler, few, cSteers3, steering})
	}
	for _, b := range []struct {
		name         string
		here, avx512 bool
	}{{"AVX-512", ecsimpl.AVX512, true}, {"AVX2", ecsimpl.X86.HasAVX2, false}} {
		if !b.here {
			leftOut = append(leftOut, "the rows for "+b.name+", which this processor lacks")
			continue
		}
		rows = append(rows,
			row{"3 floats: steering, " + b.name, "flat", few, flatSteers3, withAVX512(b.avx512, steering)},
			row{"3 floats: bouncing, " + b.name, "flat", few, flatFliers(flatBounce3), withAVX512(b.avx512, fliers("bounce3"))},
			row{"3 floats: chasing at a top speed, " + b.name, "flat", few, flatFliers(flatChase3), withAVX512(b.avx512, fliers("chase3"))},
		)
	}
	return rows, leftOut
}

// withAVX512 does for one side what GODEBUG does for a whole program.
func withAVX512(on bool, setUp func(int) side) func(int) side {
	return func(n int) side {
		s := setUp(n)
		run, before := s.run, ecsimpl.AVX512
		s.run = func() {
			ecsimpl.AVX512 = on
			run()
			ecsimpl.AVX512 = before
		}
		return s
	}
}

func cSteers3(n int) side {
	ps, vs := table(n, pos3), make([]work.Vel3, n)
	return side{run: func() { cloops.Steer3(vs, ps, goal) }, result: sum(vs, vel3Sum)}
}

// offGoal is level with the goal on no axis, along which a chaser's speed would decay to a slow denormal.
func offGoal(i int) work.Pos3 {
	p := pos3(i)
	return work.Pos3{X: p.X + 0.5, Y: p.Y + 0.5, Z: p.Z + 0.5}
}

func vel3(i int) work.Vel3 { return work.Vel3{X: float32(i%3 + 1), Y: -float32(i % 5), Z: 1} }

func pos3Sum(p work.Pos3) float64 { return vel3Sum(work.Vel3(p)) }

func both(a, b func() float64) func() float64 { return func() float64 { return a() + b() } }

func flatFliers(step func([]work.Pos3, []work.Vel3, work.Goal, float32)) func(int) side {
	return func(n int) side {
		ps, vs := table(n, offGoal), table(n, vel3)
		return side{run: func() { step(ps, vs, goal, dt) }, result: both(sum(ps, pos3Sum), sum(vs, vel3Sum))}
	}
}

func fliers(system string) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		*ecs.Resource[work.Goal](w) = goal
		es := table(n, func(i int) ecs.Entity { return w.Spawn(offGoal(i), vel3(i)) })
		return framed(w, both(sumOf(w, es, pos3Sum), sumOf(w, es, vel3Sum)), system)
	}
}

//go:noinline
func flatBounce3(ps []work.Pos3, vs []work.Vel3, _ work.Goal, dt float32) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		v.Y -= work.Gravity * dt
		p.X += v.X * dt
		p.Y += v.Y * dt
		p.Z += v.Z * dt
		if p.Y < 0 {
			p.Y, v.Y = -p.Y, -v.Y
		}
	}
}

//go:noinline
func flatChase3(ps []work.Pos3, vs []work.Vel3, g work.Goal, dt float32) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		x, y, z := v.X+(g.X-p.X)*dt, v.Y+(g.Y-p.Y)*dt, v.Z+(g.Z-p.Z)*dt
		if square := x*x + y*y + z*z; square > g.Speed*g.Speed {
			k := g.Speed / float32(math.Sqrt(float64(square)))
			x, y, z = x*k, y*k, z*k
		}
		*v = work.Vel3{X: x, Y: y, Z: z}
	}
}
