package main

import (
	"slices"

	"github.com/ecsgen/ecsgen/example/sprites/sim"
	"github.com/ecsgen/ecsgen/generated/sprites"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

const obstacles = 20

var spriteRows = []row{
	{"sprites, whole frame, one worker", "flat", many, flatSprites, spritesOn(1)},
	{"sprites, whole frame, two workers", "flat", many, flatSprites, spritesOn(2)},
}

func recordSum(r sim.Record) float64 {
	return float64(r.X) + float64(r.Y) + float64(r.Scale) + float64(r.R) + float64(r.G) + float64(r.B) + float64(r.Index)
}

func spritesOn(workers int) func(int) side {
	return func(n int) side {
		w := ecs.NewWorld()
		sim.Populate(w, n, obstacles, ecs.NewRand(1))
		return running(w, sprites.Schedule, workers, func() float64 {
			return sum(slices.Collect(sim.NewRecordsQuery(w).All()), func(r sim.Records) float64 { return recordSum(r.Record) })()
		})
	}
}

// A field is the sprites as flat slices: the movers, then the obstacles.
type field struct {
	positions  []sim.Position
	velocities []sim.Velocity
	colors     []sim.Color
	sprites    []sim.Sprite
	records    []sim.Record
}

func flatSprites(n int) side {
	r := ecs.NewRand(1)
	f := &field{records: make([]sim.Record, n+obstacles)}
	for i := range f.records {
		next := sim.NewMover
		if i >= n {
			next = sim.NewObstacle
		}
		b := next(r)
		f.positions, f.velocities = append(f.positions, b.Position), append(f.velocities, b.Velocity)
		f.colors, f.sprites = append(f.colors, b.Color), append(f.sprites, b.Sprite)
	}
	return side{run: func() {
		f.move(dt)
		f.avoid(n, dt)
		f.fill()
	}, result: sum(f.records, recordSum)}
}

func bounce(p, v, limit float32) (float32, float32) {
	if p < -limit {
		return -limit, -v
	}
	if p > limit {
		return limit, -v
	}
	return p, v
}

func (f *field) move(dt float32) {
	ps := f.positions
	vs := f.velocities[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X, v.X = bounce(p.X+v.X*dt, v.X, sim.HalfWidth)
		p.Y, v.Y = bounce(p.Y+v.Y*dt, v.Y, sim.HalfHeight)
	}
}

func (f *field) avoid(movers int, dt float32) {
	hazards := f.positions[movers:]
	for i, p := range f.positions[:movers] {
		for j, h := range hazards {
			if dx, dy := p.X-h.X, p.Y-h.Y; dx*dx+dy*dy < sim.Reach*sim.Reach {
				v := &f.velocities[i]
				v.X, v.Y = -v.X, -v.Y
				p.X += v.X * dt * 1.1
				p.Y += v.Y * dt * 1.1
				f.positions[i], f.colors[i] = p, f.colors[movers+j]
			}
		}
	}
}

func (f *field) fill() {
	rs := f.records
	ps, cs, ss := f.positions[:len(rs)], f.colors[:len(rs)], f.sprites[:len(rs)]
	for i := range rs {
		r, p, c, s := &rs[i], &ps[i], &cs[i], &ss[i]
		r.X, r.Y, r.Scale = p.X*sim.Zoom, p.Y*sim.Zoom, s.Scale*sim.Zoom
		r.R, r.G, r.B, r.Index = c.R, c.G, c.B, float32(s.Index)
	}
}
