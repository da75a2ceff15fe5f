// Package warned has no level, so most differences between machines do not stop it.
//
//ecs:schedule Warned deterministic
package warned

import (
	"math"
	"time"

	"suite/vectors"
)

//ecs:component
type Body struct {
	P, V vectors.Vec
	X    float64
	C    complex128
}

var half = 0.5

var threeQuarters = half*half + half

//ecs:system
func Sine(b *Body) {
	b.X = math.Sin(b.X) // warns: use num.Sin
}

//ecs:system
func Receivers(b *Body) {
	b.V.Scale(b.P.Y)
	b.P.Add(&b.V) // warns: not rounded
}

//ecs:system
func Captured(b *Body) {
	d := b.X * b.X
	func() { b.X += d }() // warns: not rounded
}

//ecs:system
func Halved(b *Body) {
	b.P.X += b.V.X / 2 // warns: not rounded
}

//ecs:system
func Quotient(b *Body) {
	b.C = 1 / b.C // warns: divides complex numbers
}

//ecs:system
func Zone(b *Body) {
	b.X = float64(time.Unix(0, 0).Hour()) // warns: local time zone
}

//ecs:system
func Initial(b *Body) {
	b.X = threeQuarters // warns: whose initialiser adds to a product
}

func same[T any](x T) T { return x }

//ecs:system
func AnyType(b *Body) {
	b.X += same(b.X * b.X) // warns: not rounded
}
