package num

import "math"

// Asin returns the arcsine of x, in radians.
//
// Asin(±0) is ±0. Asin(x) is NaN unless -1 ≤ x ≤ 1.
func Asin[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		return F(asin32(float32(x)))
	}
	return F(asin64(float64(x)))
}

// Acos returns the arccosine of x, in radians.
//
// Acos(x) is NaN unless -1 ≤ x ≤ 1.
func Acos[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		s, tail := arcsine32(abs32(float32(x)))
		return F(acos(float32(x), s, tail, 2*quarterPi32, 2*quarterPiLo32))
	}
	s, tail := arcsine64(math.Abs(float64(x)))
	return F(acos(float64(x), s, tail, 2*quarterPi64, 2*quarterPiLo64))
}

// Atan returns the arctangent of x, in radians.
//
// Atan(±0) is ±0, and Atan(±Inf) is ±π/2.
func Atan[F ~float32 | ~float64](x F) F { return Atan2(x, 1) }

// Atan2 returns the angle from the X axis to the point (x, y), from -π to π.
//
// The result has the sign of y, even if that is zero, and an x of -0 counts as
// negative: Atan2(0, 0) is 0, and Atan2(0, -0) is π. Two infinities make an odd
// multiple of π/4. A NaN gives NaN.
func Atan2[F ~float32 | ~float64](y, x F) F {
	if is32[F]() {
		return F(angle32(float32(y), float32(x)))
	}
	return F(angle64(float64(y), float64(x)))
}

// π/4 in two parts. The first is short enough to be multiplied by 3 exactly.
const (
	quarterPi32, quarterPiLo32 = 0x1.921fb8p-1, -0x1.5dde98p-24
	quarterPi64, quarterPiLo64 = 0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55
)

func asin32(x float32) float32 {
	a := abs32(x)
	s, tail := arcsine32(a)
	angle := s + tail
	if a > 0.5 {
		// π/2 - 2(s + tail), split so that the first difference is exact where the result is below 1.
		angle = (1.5 - (s + s)) + (math.Pi/2 - 1.5 - (tail + tail))
	}
	angle = flip32(angle, math.Float32bits(x))
	if !(a <= 1) {
		angle = nan32()
	}
	return angle
}

func asin64(x float64) float64 {
	a := math.Abs(x)
	s, tail := arcsine64(a)
	angle := s + tail
	if a > 0.5 {
		angle = (1.5 - (s + s)) + (math.Pi/2 - 1.5 - (tail + tail))
	}
	angle = flip64(angle, math.Float64bits(x))
	if !(a <= 1) {
		angle = math.NaN()
	}
	return angle
}

// acos finishes Acos(x), from what [arcsine32] gives for |x| and from π/2 in two parts.
func acos[F float](x, s, tail, halfPi, halfPiLo F) F {
	a, sign := math.Abs(float64(x)), F(math.Copysign(1, float64(x)))
	s, tail = F(s*sign), F(tail*sign)
	angle := halfPi - (s + (tail - halfPiLo))
	if a > 0.5 {
		quarters := 1 - sign
		angle = linear(quarters, s+s+linear(quarters, tail+tail, halfPiLo), halfPi)
	}
	if !(a <= 1) {
		angle = F(math.NaN())
	}
	return angle
}

// arcsine32 returns s + tail, which is asin(a) for 0 ≤ a ≤ 1/2. Above that,
// where the arcsine grows steep, it is acos(a)/2: the arcsine of √((1-a)/2).
func arcsine32(a float32) (s, tail float32) {
	s, z := a, float32(a*a)
	if a > 0.5 {
		z = float32((1 - a) * 0.5)
		s = float32(math.Sqrt(float64(z)))
	}
	// (asin s - s)/s³ to 2^-27.6, for s ≤ 1/2.
	p := linear(z, 0.16666752, cubic(z, 0.07495312, 0.045468744, 0.024187097, 0.04215408))
	return s, float32(float32(s*z) * p)
}

func arcsine64(a float64) (s, tail float64) {
	s, z := a, float64(a*a)
	if a > 0.5 {
		z = float64((1 - a) * 0.5)
		s = math.Sqrt(z)
	}
	z2 := float64(z * z)
	// As for float32, to 2^-59.9.
	p := linear(z, 0.1666666666666676, quadratic(float64(z2*z2),
		cubic(z, 0.0749999999997089, 0.04464285717452575, 0.030381942711929077, 0.022372214870957294),
		cubic(z, 0.017351614100397653, 0.013980795708007901, 0.011399113648459167, 0.010779135346555481),
		cubic(z, 0.003710583207575116, 0.021697405815786292, -0.020985016379551247, 0.03261994099368769)))
	return s, float64(float64(s*z) * p)
}

func angle32(y, x float32) float32 {
	eighths, t := octant(abs32(y), abs32(x))
	// A negative x mirrors the angle in the Y axis.
	eighths, t = 2+flip32(eighths-2, math.Float32bits(x)), flip32(t, math.Float32bits(x))
	z := float32(t * t)
	// (atan t - t)/t³ to 2^-29.7, for |t| ≤ 9/16.
	p := linear(z, -0.3333331, linear(float32(z*z),
		linear(z, 0.19998576, -0.14255646),
		quadratic(z, 0.10812691, -0.07531187, 0.03279261)))
	tail := linear(float32(t*z), float32(eighths*quarterPiLo32), p)
	angle := flip32(float32(eighths*quarterPi32)+(t+tail), math.Float32bits(y))
	if angle != angle {
		angle = nan32()
	}
	return angle
}

func angle64(y, x float64) float64 {
	eighths, t := octant(math.Abs(y), math.Abs(x))
	eighths, t = 2+flip64(eighths-2, math.Float64bits(x)), flip64(t, math.Float64bits(x))
	z := float64(t * t)
	z2 := float64(z * z)
	// As for float32, to 2^-61.7.
	p := linear(z, -0.3333333333333331, cubic(float64(z2*z2),
		cubic(z, 0.19999999999993132, -0.14285714285020892, 0.11111111075530647, -0.0909090800332943),
		cubic(z, 0.0769228607081898, -0.06666371730611671, 0.05879498481336993, -0.05243159910670354),
		cubic(z, 0.04659467308576603, -0.03963485086612033, 0.02948870146601298, -0.016246915019017805),
		0.004713995499548616))
	tail := linear(float64(t*z), float64(eighths*quarterPiLo64), p)
	angle := flip64(float64(eighths*quarterPi64)+(t+tail), math.Float64bits(y))
	if angle != angle {
		angle = math.NaN()
	}
	return angle
}

// octant returns the angle to (x, y), which are not negative, as eighths·π/4 + atan t
// with |t| ≤ 9/16.
func octant[F float](y, x F) (eighths, t F) {
	if sum := x + y; !(sum > 0x1p-100 && sum < 0x1p100) {
		y, x = moderate(y, x)
	}
	rise, run := y-x, y+x
	eighths = 1
	if y <= F(x*(9.0/16)) {
		eighths, rise, run = 0, y, x
	}
	if x <= F(y*(9.0/16)) {
		eighths, rise, run = 2, -x, y
	}
	return eighths, rise / run
}

// moderate returns a point in the same direction whose coordinates can be added and scaled.
func moderate[F float](y, x F) (F, F) {
	inf := F(math.Inf(1))
	switch {
	case x == 0 && y == 0:
		x = 1
	case x == inf && y == inf:
		y, x = 1, 1
	case x+y < 1:
		y, x = F(y*0x1p100), F(x*0x1p100)
	default:
		y, x = F(y*0.25), F(x*0.25)
	}
	return y, x
}
