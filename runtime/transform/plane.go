package transform

import (
	"cmp"
	"math"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// Products are converted explicitly here and in space.go so that no compiler
// fuses them, and sines come from num: a matrix must come out the same wherever it is recomputed.

// A Vec2 is a point or a direction in the plane.
type Vec2 struct{ X, Y float32 }

// Add returns v + u.
func (v Vec2) Add(u Vec2) Vec2 { return Vec2{v.X + u.X, v.Y + u.Y} }

// Sub returns v - u.
func (v Vec2) Sub(u Vec2) Vec2 { return Vec2{v.X - u.X, v.Y - u.Y} }

// Scale returns v times k.
func (v Vec2) Scale(k float32) Vec2 { return Vec2{float32(v.X * k), float32(v.Y * k)} }

// Len returns the length of v.
func (v Vec2) Len() float32 { return float32(math.Sqrt(float64(float32(v.X*v.X) + float32(v.Y*v.Y)))) }

// Local2D places an entity in its parent's space: scaled, then turned, then
// moved. The zero value changes nothing.
//
//ecs:component
type Local2D struct {
	Position Vec2
	// Rotation is in radians, from the X axis towards the Y axis.
	Rotation float32
	// Scale counts as {1, 1} when it is all zero. To scale to nothing, use SetScale.
	Scale Vec2
}

// World2D is an affine matrix: where an entity's own axes and origin lie in the world.
// It keeps the value that it was added with until the next post phase.
// After that, write only the local transform.
//
//ecs:component
type World2D struct{ X, Y, Origin Vec2 }

// Transform2D is what an entity needs to take part in 2D.
//
//ecs:bundle
type Transform2D struct {
	Local Local2D
	World World2D
}

// Matrix returns the transform as a matrix.
func (l Local2D) Matrix() World2D {
	scale := cmp.Or(l.Scale, Vec2{1, 1})
	sin, cos := float32(0), float32(1)
	if l.Rotation != 0 {
		sin, cos = num.Sincos(l.Rotation)
	}
	return World2D{
		X:      Vec2{cos, sin}.Scale(scale.X),
		Y:      Vec2{-sin, cos}.Scale(scale.Y),
		Origin: l.Position,
	}
}

// Direction returns where a direction in the entity's space points in the world.
func (m World2D) Direction(v Vec2) Vec2 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y))
}

// Point returns where a point in the entity's space lies in the world.
func (m World2D) Point(p Vec2) Vec2 { return m.Direction(p).Add(m.Origin) }

// Mul returns the matrix that applies inner, then m.
func (m World2D) Mul(inner World2D) World2D {
	return World2D{m.Direction(inner.X), m.Direction(inner.Y), m.Point(inner.Origin)}
}
