package transform

import (
	"cmp"
	"math"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// A Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float32 }

// A Quat is a rotation, as a unit quaternion. The zero value is no rotation.
type Quat struct{ X, Y, Z, W float32 }

// AxisAngle returns the rotation by so many radians about a unit axis, by the right-hand rule.
func AxisAngle(axis Vec3, radians float32) Quat {
	sin, cos := num.Sincos(radians / 2)
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Local3D places an entity in its parent's space: scaled, then turned, then
// moved. The zero value changes nothing.
//
//ecs:component
type Local3D struct {
	Position Vec3
	Rotation Quat
	// Scale counts as {1, 1, 1} when it is all zero. To scale to nothing, use SetScale.
	Scale Vec3
}

// World3D is an affine matrix: where an entity's own axes and origin lie in the world.
// It keeps the value that it was added with until the next post phase.
// After that, write only the local transform.
//
//ecs:component
type World3D struct{ X, Y, Z, Origin Vec3 }

// Transform3D is what an entity needs to take part in 3D.
//
//ecs:bundle
type Transform3D struct {
	Local Local3D
	World World3D
}

// Scale returns v times k.
func (v Vec3) Scale(k float32) Vec3 {
	return Vec3{float32(v.X * k), float32(v.Y * k), float32(v.Z * k)}
}

// Sub returns v - u.
func (v Vec3) Sub(u Vec3) Vec3 { return Vec3{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Len returns the length of v.
func (v Vec3) Len() float32 {
	return float32(math.Sqrt(float64(float32(v.X*v.X) + float32(v.Y*v.Y) + float32(v.Z*v.Z))))
}

// Add returns v + u.
func (v Vec3) Add(u Vec3) Vec3 { return Vec3{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Matrix returns the transform as a matrix.
func (l Local3D) Matrix() World3D {
	scale := cmp.Or(l.Scale, Vec3{1, 1, 1})
	q := l.Rotation
	twice := Vec3{q.X, q.Y, q.Z}.Scale(2)
	x, y, z, w := twice.Scale(q.X), twice.Scale(q.Y), twice.Scale(q.Z), twice.Scale(q.W)
	return World3D{
		X:      Vec3{1 - y.Y - z.Z, x.Y + w.Z, x.Z - w.Y}.Scale(scale.X),
		Y:      Vec3{x.Y - w.Z, 1 - x.X - z.Z, y.Z + w.X}.Scale(scale.Y),
		Z:      Vec3{x.Z + w.Y, y.Z - w.X, 1 - x.X - y.Y}.Scale(scale.Z),
		Origin: l.Position,
	}
}

// Direction returns where a direction in the entity's space points in the world.
func (m World3D) Direction(v Vec3) Vec3 {
	return m.X.Scale(v.X).Add(m.Y.Scale(v.Y)).Add(m.Z.Scale(v.Z))
}

// Point returns where a point in the entity's space lies in the world.
func (m World3D) Point(p Vec3) Vec3 { return m.Direction(p).Add(m.Origin) }

// Mul returns the matrix that applies inner, then m.
func (m World3D) Mul(inner World3D) World3D {
	// Direction, spelt out: it is too large to inline, and each call would copy m.
	x, y, z := m.X, m.Y, m.Z
	a, b, c, o := inner.X, inner.Y, inner.Z, inner.Origin
	return World3D{
		x.Scale(a.X).Add(y.Scale(a.Y)).Add(z.Scale(a.Z)),
		x.Scale(b.X).Add(y.Scale(b.Y)).Add(z.Scale(b.Z)),
		x.Scale(c.X).Add(y.Scale(c.Y)).Add(z.Scale(c.Z)),
		x.Scale(o.X).Add(y.Scale(o.Y)).Add(z.Scale(o.Z)).Add(m.Origin),
	}
}
