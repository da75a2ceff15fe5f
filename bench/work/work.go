//go:generate go tool ecsgen

// Package work holds the systems that the benchmarks time. Each row runs
// a schedule of its own systems only.
package work

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// The components.
type (
	//ecs:component
	Pos struct{ X, Y float32 }
	//ecs:component
	Vel struct{ X, Y float32 }
	//ecs:component
	Pos64 struct{ X, Y float64 }
	//ecs:component
	Vel64 struct{ X, Y float64 }
	//ecs:component
	Pos3 struct{ X, Y, Z float32 }
	//ecs:component
	Vel3 struct{ X, Y, Z float32 }
	//ecs:component
	A int32
	//ecs:component
	B int32
	//ecs:component
	C int32
	//ecs:component enableable
	Lit struct{}
	//ecs:component
	Peer struct{ Entity ecs.Entity }
	//ecs:component
	Watched struct{ X, Y float32 }
)

// The tags.
type (
	//ecs:component
	Tag0 struct{}
	//ecs:component
	Tag1 struct{}
	//ecs:component
	Tag2 struct{}
	//ecs:component
	Tag3 struct{}
	//ecs:component
	Tag4 struct{}
)

// Body is a bundle of two components.
//
//ecs:bundle
type Body struct {
	Pos Pos64
	Vel Vel64
}

// Movers is a query of two fields.
//
//ecs:query
type Movers struct {
	Pos *Pos
	Vel Vel
}

// Placed matches whatever has a Pos64.
//
//ecs:query
type Placed struct{ Pos Pos64 }

//ecs:system
func move(p *Pos, v Vel, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

//ecs:system simd
func moveVector(p *Pos, v Vel, t ecs.Time) {
	p.X += v.X * t.Delta
	p.Y += v.Y * t.Delta
}

//ecs:system simd
func move64(p *Pos64, v Vel64) {
	p.X += v.X
	p.Y += v.Y
}

// ripple is heavy work on one entity.
//
//ecs:system
func ripple(p *Pos64) {
	for range 40 {
		p.Y += math.Sin(p.X + p.Y)
	}
}

// Goal is where steering heads.
//
//ecs:resource
type Goal struct{ X, Y, Z, Speed float32 }

//ecs:system simd
func steer(v *Vel, p Pos, g Goal) {
	dx, dy := g.X-p.X, g.Y-p.Y
	if d := float32(math.Sqrt(float64(dx*dx + dy*dy))); d > 1 {
		k := g.Speed / d
		v.X, v.Y = dx*k, dy*k
	} else {
		v.X, v.Y = 0, 0
	}
}

//ecs:system simd
func steer3(v *Vel3, p Pos3, g Goal) {
	dx, dy, dz := g.X-p.X, g.Y-p.Y, g.Z-p.Z
	if d := float32(math.Sqrt(float64(dx*dx + dy*dy + dz*dz))); d > 1 {
		k := g.Speed / d
		v.X, v.Y, v.Z = dx*k, dy*k, dz*k
	} else {
		v.X, v.Y, v.Z = 0, 0, 0
	}
}

//ecs:system simd
func add(b *B, a A, c C) { *b += B(a) + B(c) + 1234 }

//ecs:system
func addPlain(b *B, a A, c C) { *b += B(a) + B(c) + 1234 }

//ecs:system
func steer3Plain(v *Vel3, p Pos3, g Goal) {
	dx, dy, dz := g.X-p.X, g.Y-p.Y, g.Z-p.Z
	if d := float32(math.Sqrt(float64(dx*dx + dy*dy + dz*dz))); d > 1 {
		k := g.Speed / d
		v.X, v.Y, v.Z = dx*k, dy*k, dz*k
	} else {
		v.X, v.Y, v.Z = 0, 0, 0
	}
}

// Total is what the systems that only read add up.
//
//ecs:resource
type Total struct{ Sum float64 }

//ecs:system readonly=peers
func follow(peers []Peer, positions ecs.Lookup[Pos64], total *Total) {
	sum := 0.0
	for _, peer := range peers {
		p, _ := positions.Get(peer.Entity)
		sum += p.X
	}
	total.Sum += sum
}

//ecs:system touched=Watched
func mirror(p *Pos, w Watched) { *p = Pos(w) }

// Phase makes the two systems below switch on and off in turn.
//
//ecs:resource
type Phase struct{ On bool }

//ecs:system
func flip(e ecs.Entity, lit ecs.LookupRW[Lit], phase Phase) { lit.SetEnabled(e, phase.On) }

//ecs:system
func tag(e ecs.Entity, cmd *ecs.Commands, phase Phase) {
	if phase.On {
		ecs.Set(cmd, e, Tag0{})
	} else {
		ecs.Remove[Tag0](cmd, e)
	}
}

// Hit is an event.
//
//ecs:event
type Hit struct{ Damage float64 }

//ecs:system
func send(p Pos64, out *ecs.EventWriter[Hit]) { out.Send(Hit{p.X}) }

//ecs:system
func receive(hits ecs.EventReader[Hit], total *Total) {
	sum := 0.0
	for h := range hits.All() {
		sum += h.Damage
	}
	total.Sum += sum
}
