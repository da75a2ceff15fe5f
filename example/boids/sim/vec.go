package sim

import "math"

// A Vec is a point or a direction in space. Y is up.
type Vec struct{ X, Y, Z float32 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float32) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Square returns the square of v's length.
func (v Vec) Square() float32 { return v.X*v.X + v.Y*v.Y + v.Z*v.Z }

// Resize returns v with the given length, or zero if v is too short to have a direction.
func (v Vec) Resize(length float32) Vec {
	square := v.Square()
	if square < 1e-12 {
		return Vec{}
	}
	return v.Scale(length / float32(math.Sqrt(float64(square))))
}
