package num

import "math"

// Exp returns e to the power x.
//
// A very large x gives +Inf, and a very negative one 0. Exp(NaN) is NaN.
func Exp[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		return F(exp32(reduceExp32(float32(x))))
	}
	return F(exp64(reduceExp64(float64(x), 0)))
}

// Exp2 returns 2 to the power x, exactly if x is an integer.
//
// Its special cases are those of [Exp].
func Exp2[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		k := float32(x) + rounder32 - rounder32
		return F(exp32(k, float32((float32(x)-k)*math.Ln2)))
	}
	k := float64(x) + rounder64 - rounder64
	return F(exp64(k, float64((float64(x)-k)*math.Ln2), 0))
}

// Tanh returns the hyperbolic tangent of x.
//
// Tanh(±0) is ±0, Tanh(±Inf) is ±1, and Tanh(NaN) is NaN.
func Tanh[F ~float32 | ~float64](x F) F {
	if is32[F]() {
		return F(tanh32(float32(x)))
	}
	return F(tanh64(float64(x)))
}

// ln 2 in two parts. The first is short enough to be multiplied by any exponent exactly.
const (
	lnTwo32, lnTwoLo32 = 0x1.62e4p-1, 0x1.7f7d1cp-20
	lnTwo64, lnTwoLo64 = 0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45
)

// reduceExp32 returns x as k·ln 2 + r, with k the nearest integer.
func reduceExp32(x float32) (k, r float32) {
	k = float32(x*math.Log2E) + rounder32 - rounder32
	return k, x - float32(k*lnTwo32) - float32(k*lnTwoLo32)
}

// reduceExp64 returns x + xLo as k·ln 2 + r + lo.
func reduceExp64(x, xLo float64) (k, r, lo float64) {
	k = float64(x*math.Log2E) + rounder64 - rounder64
	r, lo = exactSum(x-float64(k*lnTwo64), linear(k, xLo, -lnTwoLo64))
	return k, r, lo
}

// exp32 returns 2^k · e^r. If k is out of range, r does not matter.
func exp32(k, r float32) float32 {
	z := float32(r * r)
	// (e^r - 1 - r)/r² to 2^-28.2, for |r| ≤ 0.3467.
	p := linear(z, linear(r, 0.49999994, 0.1666652), quadratic(r, 0.041668236, 0.008368813, 0.0013823475))
	return scale32(1+linear(z, r, p), k)
}

// exp64 returns 2^k · e^(r+lo). Before the last rounding it is within a
// quarter of an ulp, so [Pow] gives exactly those powers that a float64 holds.
func exp64(k, r, lo float64) float64 {
	z := float64(r * r)
	// As for float32, to 2^-63.8.
	p := linear(r, 0.5, quadratic(float64(z*z),
		linear(z, linear(r, 0.16666666666666682, 0.0416666666666665), linear(r, 0.008333333333317641, 0.001388888888898541)),
		cubic(r, 0.00019841269895149173, 2.4801587118369166e-05, 2.7557235909266036e-06, 2.7557449977259356e-07),
		linear(r, 2.5111719783776054e-08, 2.086103870719919e-09)))
	sum, lost := exactSum(1, r)
	return scale64(sum+linear(z, linear(sum, lost, lo), p), k)
}

// scale32 returns m·2^k, for an m near 1 and an integer k. If k is far out of
// range, infinite or NaN, m does not matter.
func scale32(m, k float32) float32 {
	scaled := float32(m * powerOfTwo32(k))
	if !(abs32(k) <= 126) {
		switch {
		case k > 128:
			scaled = float32(math.Inf(1))
		case k > 0:
			scaled = float32(float32(m*powerOfTwo32(k-32)) * 0x1p32)
		case k >= -150:
			scaled = float32(float32(m*powerOfTwo32(k+32)) * 0x1p-32)
		case k < 0:
			scaled = 0
		default:
			scaled = nan32()
		}
	}
	return scaled
}

func scale64(m, k float64) float64 {
	scaled := float64(m * powerOfTwo64(k))
	if !(math.Abs(k) <= 1022) {
		switch {
		case k > 1024:
			scaled = math.Inf(1)
		case k > 0:
			scaled = float64(float64(m*powerOfTwo64(k-64)) * 0x1p64)
		case k >= -1075:
			scaled = float64(float64(m*powerOfTwo64(k+64)) * 0x1p-64)
		case k < 0:
			scaled = 0
		default:
			scaled = math.NaN()
		}
	}
	return scaled
}

// powerOfTwo32 returns 2^k, for an integer k that makes it a normal number.
func powerOfTwo32(k float32) float32 {
	return math.Float32frombits(math.Float32bits(k+(rounder32+127)) << 23)
}

func powerOfTwo64(k float64) float64 {
	return math.Float64frombits(math.Float64bits(k+(rounder64+1023)) << 52)
}

func tanh32(x float32) float32 {
	a := abs32(x)
	if a != a {
		return nan32()
	}
	var tanh float32
	if a < 0.7 {
		z := float32(a * a)
		// (tanh a - a)/a³ to 2^-30.4, for a ≤ 0.7.
		p := quadratic(z, -0.33333325, 0.13333, cubic(z, -0.053922284, 0.021575877, -0.00789147, 0.0019009127))
		tanh = linear(float32(a*z), a, p)
	} else {
		tanh = 1 - 2/(exp32(reduceExp32(a+a))+1)
	}
	return flip32(tanh, math.Float32bits(x))
}

func tanh64(x float64) float64 {
	a := math.Abs(x)
	if a != a {
		return math.NaN()
	}
	var tanh float64
	if a < 0.7 {
		z := float64(a * a)
		z2 := float64(z * z)
		// As for float32, to 2^-61.8.
		p := linear(z, -0.3333333333333332, quadratic(float64(z2*z2),
			cubic(z, 0.13333333333331238, -0.053968253967065505, 0.021869488502125334, -0.008863234953547502),
			cubic(z, 0.0035921217421383002, -0.0014557877382602284, 0.0005897856934398818, -0.0002382397514696744),
			cubic(z, 9.458626379694569e-05, -3.497563954528536e-05, 1.0431494165192142e-05, -1.7726017596953754e-06)))
		tanh = linear(float64(a*z), a, p)
	} else {
		tanh = 1 - 2/(exp64(reduceExp64(a+a, 0))+1)
	}
	return flip64(tanh, math.Float64bits(x))
}
