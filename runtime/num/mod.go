package num

import "math"

// Mod returns the remainder of x/y, exactly. It has the sign of x, and is smaller than y in size.
//
// Mod(x, ±Inf) is x. Mod(±Inf, y) and Mod(x, 0) are NaN, as is the result for a NaN.
func Mod[F ~float32 | ~float64](x, y F) F {
	if is32[F]() {
		return F(mod32(float32(x), float32(y)))
	}
	return F(mod64(float64(x), float64(y)))
}

func mod32(x, y float32) float32 {
	a, b := abs32(x), abs32(y)
	q := float32(math.Trunc(float64(a / b)))
	if !(q < 1<<12 && b <= math.MaxFloat32) {
		return float32(mod64(float64(x), float64(y)))
	}
	bHi := math.Float32frombits(math.Float32bits(b) &^ (1<<12 - 1))
	return flip32(remainder(a, b, bHi, q), math.Float32bits(x))
}

// maxQuotient is as much as one step of long division can take off.
const maxQuotient = 1 << 26

func mod64(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	if !(a < float64(b*maxQuotient) && b <= math.MaxFloat64) {
		switch {
		case !(a <= math.MaxFloat64 && b > 0):
			return math.NaN()
		case b > math.MaxFloat64:
			return x
		}
		a = divideLong(a, b)
	}
	return flip64(divideOnce(a, b), math.Float64bits(x))
}

// divideLong takes multiples of b from a, until less than maxQuotient of them are left.
func divideLong(a, b float64) float64 {
	const fraction, one = 1<<52 - 1, 1023 << 52
	normal := b
	if b < 0x1p-1022 {
		normal = float64(b * 0x1p52)
	}
	// b times a power of two: this, times a's leading bit, is 25 binades below a.
	unit := math.Float64frombits(math.Float64bits(normal)&fraction | (one - 25<<52))
	least := float64(b * maxQuotient)
	for range (1024+1074)/25 + 1 {
		if a < least {
			break
		}
		leading := math.Float64frombits(math.Float64bits(a) &^ fraction)
		a = divideOnce(a, max(float64(unit*leading), least))
	}
	return a
}

// divideOnce returns a mod b, for 0 ≤ a ≤ b·maxQuotient.
func divideOnce(a, b float64) float64 {
	bHi := math.Float64frombits(math.Float64bits(b) &^ (1<<27 - 1))
	return remainder(a, b, bHi, math.Trunc(a/b))
}

// remainder returns a mod b, given their quotient q, which rounding may have made
// one too large. q and bHi, the upper part of b, have half of F's bits at most,
// and that makes every step exact.
func remainder[F float](a, b, bHi, q F) F {
	r := a - F(q*bHi) - F(q*(b-bHi))
	if r < 0 {
		r += b
	}
	return r
}
