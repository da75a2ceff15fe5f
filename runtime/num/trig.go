package num

import "math"

// Sin returns the sine of x, in radians.
//
// Sin(±0) is ±0. Sin(±Inf) and Sin(NaN) are NaN.
func Sin[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		sin, _ := sincos32(float32(x))
		return F(sin)
	}
	sin, _ := sincos64(float64(x))
	return F(sin)
}

// Cos returns the cosine of x, in radians.
//
// Cos(±Inf) and Cos(NaN) are NaN.
func Cos[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		_, cos := sincos32(float32(x))
		return F(cos)
	}
	_, cos := sincos64(float64(x))
	return F(cos)
}

// Sincos returns Sin(x) and Cos(x), in the time of one.
func Sincos[F ~float32 | ~float64](x F) (sin, cos F) {
	if is32[F]() {
		s, c := sincos32(float32(x))
		return F(s), F(c)
	}
	s, c := sincos64(float64(x))
	return F(s), F(c)
}

// Tan returns the tangent of x, in radians.
//
// Tan(±0) is ±0. Tan(±Inf) and Tan(NaN) are NaN.
func Tan[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		return F(tan32(float32(x)))
	}
	return F(tan64(float64(x)))
}

func sincos32(x float32) (sin, cos float32) {
	a := abs32(x)
	quadrant, r, lo := reduce32(a)
	z := float32(r * r)
	// (sin r - r)/r³ to 2^-27.9 and (cos r - 1 + r²/2)/r⁴ to 2^-33.0, for |r| ≤ 0.786.
	p := quadratic(z, -0.16666655, 0.008332189, -0.0001951825)
	q := quadratic(z, 0.041666646, -0.0013887311, 2.4432546e-05)
	s := math.Float32bits(r + linear(float32(r*z), lo, p))
	c := math.Float32bits(1 - (float32(z*0.5) + (float32(r*lo) - float32(float32(z*z)*q))))

	// Odd quadrants swap the two. A branch here would be mispredicted.
	swap := (s ^ c) & -(quadrant & 1)
	sin = math.Float32frombits(s ^ swap ^ (quadrant<<30^math.Float32bits(x))&sign32)
	cos = math.Float32frombits(c ^ swap ^ (quadrant+1)<<30&sign32)
	if !(a <= math.MaxFloat32) {
		sin, cos = nan32(), nan32()
	}
	return sin, cos
}

func sincos64(x float64) (sin, cos float64) {
	a := math.Abs(x)
	quadrant, r, lo := reduce64(a)
	z := float64(r * r)
	z2 := float64(z * z)
	// As for float32, to 2^-57.9 and 2^-63.9.
	p := linear(z, -0.1666666666666663, quadratic(z2,
		linear(z, 0.008333333333321896, -0.00019841269829429874),
		linear(z, 2.7557313569805355e-06, -2.505074007081041e-08),
		1.5895799262076086e-10))
	q := quadratic(z2,
		linear(z, 0.041666666666666595, -0.001388888888887333),
		linear(z, 2.4801587288986453e-05, -2.755731421058689e-07),
		linear(z, 2.087570428422985e-09, -1.1358680781599194e-11))
	s := math.Float64bits(r + linear(float64(r*z), lo, p))
	c := math.Float64bits(1 - (float64(z*0.5) + (float64(r*lo) - float64(z2*q))))

	swap := (s ^ c) & -(quadrant & 1)
	sin = math.Float64frombits(s ^ swap ^ (quadrant<<62^math.Float64bits(x))&sign64)
	cos = math.Float64frombits(c ^ swap ^ (quadrant+1)<<62&sign64)
	if !(a <= math.MaxFloat64) {
		sin, cos = math.NaN(), math.NaN()
	}
	return sin, cos
}

func tan32(x float32) float32 {
	a := abs32(x)
	quadrant, r, lo := reduce32(a)
	z := float32(r * r)
	// (tan r - r)/r³ to 2^-29.5, for |r| ≤ 0.786.
	p := quadratic(z, 0.3333335, 0.13332675, linear(float32(z*z),
		linear(z, 0.05405896, 0.021285668),
		quadratic(z, 0.010829574, 9.46824e-05, 0.004374847)))
	tan := flip32(tangent(r, lo, float32(float32(r*z)*p), quadrant&1 != 0, 1<<12), math.Float32bits(x))
	if !(a <= math.MaxFloat32) {
		tan = nan32()
	}
	return tan
}

func tan64(x float64) float64 {
	a := math.Abs(x)
	quadrant, r, lo := reduce64(a)
	z := float64(r * r)
	z2 := float64(z * z)
	// As for float32, to 2^-59.9.
	p := quadratic(z, 0.3333333333333338, 0.13333333333325428, quadratic(float64(z2*z2),
		cubic(z, 0.053968253972830574, 0.021869488401766255, 0.008863237877340576, 0.0035921013948280994),
		cubic(z, 0.0014560416556428423, 0.0005888849302808754, 0.00024367607434835274, 8.37557036318402e-05),
		linear(z, 6.685622980473188e-05,
			cubic(z, -2.516345820003467e-05, 4.823773552009791e-05, -2.4074321439755245e-05, 9.754167368110953e-06))))
	tan := flip64(tangent(r, lo, float64(float64(r*z)*p), quadrant&1 != 0, 1<<27), math.Float64bits(x))
	if !(a <= math.MaxFloat64) {
		tan = math.NaN()
	}
	return tan
}

// tangent returns tan(r + lo), or else -1 over it, given tail = tan r - r.
// half is the scale that shortens an F to half its bits.
func tangent[F float](r, lo, tail F, odd bool, half F) F {
	t, tLo := exactSum(r, tail)
	tLo += F(lo * linear(t, 1, t))
	if !odd {
		return t + tLo
	}
	// A short quotient leaves an exact remainder, which corrects it.
	inverse := 1 / (t + tLo)
	q, short := shorten(inverse, half), shorten(t, half)
	return F(inverse*(F(q*short)-1+F(q*(t-short+tLo)))) - q
}
