package transform

import (
	"cmp"
	"math"
)

// SetScale sets the scale, and takes zero to mean zero: the entity shrinks to a point.
func (l *Local3D) SetScale(scale Vec3) { l.Scale = cmp.Or(scale, Vec3{X: nothing}) }

// LookAt turns the negative Z axis towards a target in the parent's space, with the Y axis
// as near to up as it can be. A target at the entity's own position changes nothing.
func (l *Local3D) LookAt(target, up Vec3) {
	if z := widen(l.Position.Sub(target)); z != (wide{}) {
		z = z.unit()
		x := z.normalTowards(widen(up).cross(z))
		l.Rotation = rotationOf(x, z.cross(x), z)
	}
}

// Rotation returns how the entity is turned in the world. If its axes are skewed,
// as under an unevenly scaled parent, it is the rotation that keeps X, and the plane of X and Y.
func (m World3D) Rotation() Quat {
	x := cmp.Or(widen(m.X), widen(m.Y).cross(widen(m.Z)), wide{x: 1}).unit()
	y := x.normalTowards(cmp.Or(widen(m.Y), widen(m.Z).cross(x)))
	return rotationOf(x, y, x.cross(y))
}

// Scale returns the lengths of the entity's axes in the world. That of Z is negative if the entity is mirrored.
func (m World3D) Scale() Vec3 {
	x, y, z := widen(m.X), widen(m.Y), widen(m.Z)
	scale := Vec3{float32(x.len()), float32(y.len()), float32(z.len())}
	if x.cross(y).dot(z) < 0 {
		scale.Z = -scale.Z
	}
	return scale
}

// Inverse returns the matrix from the world into the entity's space. There is none if the entity has no volume.
func (m World3D) Inverse() (inverse World3D, ok bool) {
	x, y, z := widen(m.X), widen(m.Y), widen(m.Z)
	volume := x.cross(y).dot(z)
	a, b, c := y.cross(z).over(volume), z.cross(x).over(volume), x.cross(y).over(volume) // its rows
	inverse = World3D{X: wide{a.x, b.x, c.x}.narrow(), Y: wide{a.y, b.y, c.y}.narrow(), Z: wide{a.z, b.z, c.z}.narrow()}
	inverse.Origin = inverse.Direction(m.Origin).Scale(-1)
	if o := inverse.Origin; !finite(o.X) || !finite(o.Y) || !finite(o.Z) {
		return World3D{}, false
	}
	return inverse, true
}

// rotationOf returns the rotation that takes the axes to three of unit length at right angles.
// It works from the largest of the quaternion's four parts, which rounding harms least.
func rotationOf(x, y, z wide) Quat {
	var v wide
	var w float64
	switch trace := x.x + y.y + z.z; {
	case trace > 0:
		v, w = wide{y.z - z.y, z.x - x.z, x.y - y.x}, 1+trace
	case x.x >= y.y && x.x >= z.z:
		v, w = wide{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z-z.y
	case y.y >= z.z:
		v, w = wide{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x-x.z
	default:
		v, w = wide{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y-y.x
	}
	length := math.Sqrt(v.dot(v) + float64(w*w))
	u := v.over(length).narrow()
	return Quat{u.X, u.Y, u.Z, float32(w / length)}
}

// A wide is a Vec3 whose products neither overflow nor vanish.
type wide struct{ x, y, z float64 }

func widen(v Vec3) wide            { return wide{float64(v.X), float64(v.Y), float64(v.Z)} }
func (v wide) narrow() Vec3        { return Vec3{float32(v.x), float32(v.y), float32(v.z)} }
func (v wide) over(k float64) wide { return wide{v.x / k, v.y / k, v.z / k} }
func (v wide) dot(u wide) float64  { return float64(v.x*u.x) + float64(v.y*u.y) + float64(v.z*u.z) }
func (v wide) len() float64        { return math.Sqrt(v.dot(v)) }
func (v wide) unit() wide          { return v.over(v.len()) }

func (v wide) cross(u wide) wide {
	return wide{float64(v.y*u.z) - float64(v.z*u.y), float64(v.z*u.x) - float64(v.x*u.z), float64(v.x*u.y) - float64(v.y*u.x)}
}

// normalTowards returns the unit vector at right angles to v, itself a unit one, that is nearest to u. If all are as near, any will do.
func (v wide) normalTowards(u wide) wide {
	normal := v.cross(u).cross(v)
	if normal.len() <= u.len()*0x1p-40 {
		u = wide{y: 1}
		if math.Abs(v.y) > 0.5 {
			u = wide{x: 1}
		}
		normal = v.cross(u).cross(v)
	}
	return normal.unit()
}
