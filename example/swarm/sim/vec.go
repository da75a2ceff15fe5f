package sim

import "math"

// A Vec is a point or a direction, in pixels. Y points down.
type Vec struct{ X, Y float32 }

// Polar returns the vector of the given angle, in radians, and length.
func Polar(angle, length float32) Vec {
	sin, cos := math.Sincos(float64(angle))
	return Vec{float32(cos), float32(sin)}.Scale(length)
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale returns a * k.
func (a Vec) Scale(k float32) Vec { return Vec{a.X * k, a.Y * k} }

// Len returns the length of a.
func (a Vec) Len() float32 { return float32(math.Sqrt(float64(a.X*a.X + a.Y*a.Y))) }

// Resize returns a with the given length. The zero vector stays zero.
func (a Vec) Resize(length float32) Vec { return a.Scale(length / max(a.Len(), 1e-6)) }

// Angle returns the direction of a, in radians.
func (a Vec) Angle() float32 { return float32(math.Atan2(float64(a.Y), float64(a.X))) }
