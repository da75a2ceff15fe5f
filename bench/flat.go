package main

import (
	"math"

	"github.com/ecsgen/ecsgen/bench/work"
)

// The flat loops have no bounds checks. They reach rows through pointers, which
// measures a tenth faster than copying a row to a local.

//go:noinline
func flatMove(ps []work.Pos, vs []work.Vel, dt float32) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X += v.X * dt
		p.Y += v.Y * dt
	}
}

//go:noinline
func flatMove64(ps []work.Pos64, vs []work.Vel64) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X += v.X
		p.Y += v.Y
	}
}

//go:noinline
func flatSteer(vs []work.Vel, ps []work.Pos, g work.Goal) {
	vs = vs[:len(ps)]
	for i := range ps {
		p := &ps[i]
		dx, dy := g.X-p.X, g.Y-p.Y
		if d := float32(math.Sqrt(float64(dx*dx + dy*dy))); d > 1 {
			k := g.Speed / d
			vs[i] = work.Vel{X: dx * k, Y: dy * k}
		} else {
			vs[i] = work.Vel{}
		}
	}
}

//go:noinline
func flatSteer3(vs []work.Vel3, ps []work.Pos3, g work.Goal) {
	vs = vs[:len(ps)]
	for i := range ps {
		p := &ps[i]
		dx, dy, dz := g.X-p.X, g.Y-p.Y, g.Z-p.Z
		if d := float32(math.Sqrt(float64(dx*dx + dy*dy + dz*dz))); d > 1 {
			k := g.Speed / d
			vs[i] = work.Vel3{X: dx * k, Y: dy * k, Z: dz * k}
		} else {
			vs[i] = work.Vel3{}
		}
	}
}

//go:noinline
func flatAdd(bs []work.B, as []work.A, cs []work.C) {
	as, cs = as[:len(bs)], cs[:len(bs)]
	for i := range bs {
		bs[i] += work.B(as[i]) + work.B(cs[i]) + 1234
	}
}
