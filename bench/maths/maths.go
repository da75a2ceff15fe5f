// Package maths has a system that calls package math, plain and as a kernel.
package maths

//go:generate go tool ecsgen

import "math"

// Heading is an angle in radians.
//
//ecs:component
type Heading float32

// Direction is a unit vector.
//
//ecs:component
type Direction struct{ X, Y float32 }

// Vectorised gives an entity to the kernel.
//
//ecs:component
type Vectorised struct{}

//ecs:system without=Vectorised
func face(d *Direction, h Heading) {
	d.X, d.Y = float32(math.Cos(float64(h))), float32(math.Sin(float64(h)))
}

//ecs:system with=Vectorised simd
func faceVector(d *Direction, h Heading) { face(d, h) }
