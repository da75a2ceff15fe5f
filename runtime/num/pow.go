package num

import "math"

// Pow returns x to the power y, exactly if F can hold the result.
//
// Pow(x, ±0), Pow(1, y) and Pow(-1, ±Inf) are 1. Otherwise a NaN gives NaN, as
// does a finite x < 0 with a finite y that is no integer. Zeros and infinities
// give the limit, 0 or Inf. The result has the sign of x if y is an odd integer,
// and is otherwise positive.
func Pow[F ~float32 | ~float64](x, y F) F {
	if is32[F]() {
		return F(pow32(float32(x), float32(y)))
	}
	return F(pow64(float64(x), float64(y)))
}

// From hugePower up, every number is even, and takes any base but ±1 out of range.
const hugePower = 0x1p64

// pow32 works in float64, as y magnifies the logarithm's error up to 150 times.
func pow32(x, y float32) float32 {
	e, narrow := decompose32(abs32(x))
	f := float64(narrow)
	s := f / (2 + f)
	z := float64(s * s)
	// 2·atanh(s)/(s·ln 2) to 2^-37.8, for |s| ≤ 0.1716.
	p := linear(float64(z*z),
		linear(z, 2.885390081790155, 0.9617966732631693),
		quadratic(z, 0.5770835989230368, 0.4116719275001733, 0.34074410932206567))
	t := float64(float64(y) * linear(s, float64(e), p))
	k := t + rounder64 - rounder64
	r := t - k
	// 2^r to 2^-28.9, for |r| ≤ 1/2.
	m := cubic(float64(r*r),
		linear(r, 1, 0.6931472038091281),
		linear(r, 0.24022648192914617, 0.055503312611361044),
		linear(r, 0.009618404423630001, 0.001339921843320265),
		0.0001536232512099214)
	pow := scale32(float32(m), float32(k))
	if !(x > 0 && x <= math.MaxFloat32 && abs32(y) < hugePower) {
		pow = powSpecial(x, y, pow)
	}
	return pow
}

func pow64(x, y float64) float64 {
	log, logLo := preciseLog(math.Abs(x))
	t, tLo := exactProduct(y, log)
	pow := exp64(reduceExp64(t, linear(y, tLo, logLo)))
	if !(x > 0 && x <= math.MaxFloat64 && math.Abs(y) < hugePower) {
		pow = powSpecial(x, y, pow)
	}
	return pow
}

// preciseLog returns ln x as hi + lo, to about 2^-64.
//
// As in [logExcess32] it needs atanh s, and takes that as atanh(3u) + atanh d.
// u is s/3 to 16 bits, so the first two terms of the first series, 3u and 9u³,
// are exact; and d = (s - 3u)/(1 - 3us) is so small that two terms are all of the second.
func preciseLog(x float64) (hi, lo float64) {
	e, f := decompose64(x)
	u := shorten(f/linear(f, 6, 3), 1<<37)
	s := float64(3 * u)
	fHi, fLo := halves(f)
	d := (f - (s + s) - float64(s*fHi) - float64(s*fLo)) / (2 + f - float64(s*f))

	z := float64(s * s)
	z2 := float64(z * z)
	// (atanh s - s - s³/3)/s⁵ to 2^-73.5, for |s| ≤ 0.1716.
	p := linear(z, 0.1999999999999999, linear(float64(z2*z2),
		cubic(z, 0.14285714285721898, 0.11111111108902451, 0.0909090942097046, 0.07692279285293575),
		quadratic(z, 0.06668129580303514, 0.05837942246546189, 0.05990467423863919)))
	tail := linear(float64(float64(s*z)*z), linear(float64(d*d), d, float64(d*(1.0/3))), p)

	hi, lost := exactSum(float64(e*lnTwo64), s+s)
	hi, lo = exactSum(hi, float64((u+u)*z))
	return exactSum(hi, linear(e, lost+lo, lnTwoLo64)+(tail+tail))
}

// powSpecial returns Pow(x, y), given Pow(|x|, y) if x is finite and not zero, and y is not huge.
func powSpecial[F float](x, y, pow F) F {
	base, power := math.Abs(float64(x)), float64(y)
	whole := math.Trunc(power) == power
	switch {
	case y == 0 || x == 1:
		return 1
	case x != x || y != y:
		return F(math.NaN())
	case base == 1 && whole:
		pow = 1
	case base == 0 || base == math.Inf(1) || math.Abs(power) >= hugePower:
		pow = 0
		if (base > 1) == (y > 0) {
			pow = F(math.Inf(1))
		}
	case !whole:
		return F(math.NaN())
	}
	if half := float64(F(y * 0.5)); whole && math.Trunc(half) != half && math.Signbit(float64(x)) {
		pow = -pow
	}
	return pow
}
