package transform

import (
	"cmp"
	"math"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// nothing stands for a scale of zero along X, where that of the other axes is zero
// too. It is far too small to see, yet no denormal, on which arithmetic is slow.
const nothing = 0x1p-80

// SetScale sets the scale, and takes zero to mean zero: the entity shrinks to a point.
func (l *Local2D) SetScale(scale Vec2) { l.Scale = cmp.Or(scale, Vec2{X: nothing}) }

// LookAt turns the X axis towards a target in the parent's space. A target at the entity's own position changes nothing.
func (l *Local2D) LookAt(target Vec2) {
	if way := target.Sub(l.Position); way != (Vec2{}) {
		l.Rotation = num.Atan2(way.Y, way.X)
	}
}

// Rotation returns the direction of the entity's X axis in the world, in radians from -π to π.
func (m World2D) Rotation() float32 { return num.Atan2(m.X.Y, m.X.X) }

// Scale returns the lengths of the entity's axes in the world. That of Y is negative if the entity is mirrored.
func (m World2D) Scale() Vec2 {
	scale := Vec2{num.Hypot(m.X.X, m.X.Y), num.Hypot(m.Y.X, m.Y.Y)}
	if cross(m.X.X, m.Y.Y, m.X.Y, m.Y.X) < 0 {
		scale.Y = -scale.Y
	}
	return scale
}

// Inverse returns the matrix from the world into the entity's space. There is none if the entity has no area.
func (m World2D) Inverse() (inverse World2D, ok bool) {
	area := cross(m.X.X, m.Y.Y, m.X.Y, m.Y.X)
	over := func(v float32) float32 { return float32(float64(v) / area) }
	inverse = World2D{X: Vec2{over(m.Y.Y), over(-m.X.Y)}, Y: Vec2{over(-m.Y.X), over(m.X.X)}}
	inverse.Origin = inverse.Direction(m.Origin).Scale(-1)
	// Anything infinite in the axes shows in the origin too.
	if !finite(inverse.Origin.X) || !finite(inverse.Origin.Y) {
		return World2D{}, false
	}
	return inverse, true
}

// cross returns a*b - c*d. The products are exact, and neither overflow nor vanish.
func cross(a, b, c, d float32) float64 {
	return float64(float64(a)*float64(b)) - float64(float64(c)*float64(d))
}

func finite(v float32) bool { return math.Abs(float64(v)) <= math.MaxFloat32 }
