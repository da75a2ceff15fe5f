package main

//go:generate go tool ecsgen

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type position struct{ mgl32.Vec3 }

//ecs:component
type rotation struct{ mgl32.Quat }

// velocity is in the body's own frame.
//
//ecs:component
type velocity struct{ mgl32.Vec3 }

// spin is an angular velocity.
//
//ecs:component
type spin struct{ mgl32.Vec3 }

// vectorised gives an entity to the kernel.
//
//ecs:component
type vectorised struct{}

//ecs:system without=vectorised
func fly(p *position, r *rotation, v velocity, s spin, t ecs.Time) {
	turn := mgl32.Quat{V: s.Vec3}.Mul(r.Quat).Scale(0.5 * t.Delta)
	r.Quat = r.Add(turn).Normalize()
	p.Vec3 = p.Add(r.Rotate(v.Vec3).Mul(t.Delta))
}

//ecs:system with=vectorised simd
func flyVector(p *position, r *rotation, v velocity, s spin, t ecs.Time) { fly(p, r, v, s, t) }
