package transform

import (
	"cmp"
	"math"
)

// Products are converted explicitly here and in space.go so that no compiler
// fuses them: a matrix must come out the same wherever it is recomputed.

// A Vec2 is a point or a direction in the plane.
type Vec2 struct{ X, Y float32 }

// Local2D places an entity in its parent's space: scaled, then turned, then
// moved. The zero value changes nothing.
//
//ecs:component
type Local2D struct {
	Position Vec2
	// Rotation is in radians, from the X axis towards the Y axis.
	Rotation float32
	// Scale counts as {1, 1} when it is all zero.
	Scale Vec2
}

// World2D is an affine matrix: where an entity's own axes and origin lie in the world.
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
		s, c := math.Sincos(float64(l.Rotation))
		sin, cos = float32(s), float32(c)
	}
	return World2D{
		X:      Vec2{float32(cos * scale.X), float32(sin * scale.X)},
		Y:      Vec2{float32(-sin * scale.Y), float32(cos * scale.Y)},
		Origin: l.Position,
	}
}

// Direction returns where a direction in the entity's space points in the world.
func (m World2D) Direction(v Vec2) Vec2 {
	return Vec2{float32(m.X.X*v.X) + float32(m.Y.X*v.Y), float32(m.X.Y*v.X) + float32(m.Y.Y*v.Y)}
}

// Point returns where a point in the entity's space lies in the world.
func (m World2D) Point(p Vec2) Vec2 {
	d := m.Direction(p)
	return Vec2{d.X + m.Origin.X, d.Y + m.Origin.Y}
}

// Mul returns the matrix that applies inner, then m.
func (m World2D) Mul(inner World2D) World2D {
	return World2D{m.Direction(inner.X), m.Direction(inner.Y), m.Point(inner.Origin)}
}
