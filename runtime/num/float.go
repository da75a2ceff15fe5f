package num

import "math"

type float interface{ ~float32 | ~float64 }

// is32 reports whether F is a float32, which cannot tell these two numbers apart.
// The compiler folds it, and so does the vectoriser.
func is32[F float]() bool {
	var even, odd F = 1 << 24, 1<<24 + 1
	return int32(even) == int32(odd)
}

const (
	sign32 = 1 << 31
	sign64 = 1 << 63
)

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ sign32) }

// flip32 negates x if the top bit of sign is set.
func flip32(x float32, sign uint32) float32 {
	return math.Float32frombits(math.Float32bits(x) ^ sign&sign32)
}

func flip64(x float64, sign uint64) float64 {
	return math.Float64frombits(math.Float64bits(x) ^ sign&sign64)
}

func nan32() float32 { return math.Float32frombits(0x7fc00000) }

// Adding one of these to a much smaller number rounds it to an integer, which
// is then in the low bits of the sum, in two's complement.
const (
	rounder32 = 0x1.8p23
	rounder64 = 0x1.8p52
)

// linear, quadratic and cubic evaluate c0 + c1·x + … by Horner's rule.
func linear[F float](x, c0, c1 F) F { return c0 + F(x*c1) }

func quadratic[F float](x, c0, c1, c2 F) F { return c0 + F(x*(c1+F(x*c2))) }

func cubic[F float](x, c0, c1, c2, c3 F) F { return c0 + F(x*(c1+F(x*(c2+F(x*c3))))) }

// exactSum returns a + b, rounded, and what the rounding lost. a must be a
// multiple of b's last place, as it is if it is zero or the larger.
func exactSum[F float](a, b F) (sum, lost F) {
	sum = a + b
	return sum, b - (sum - a)
}

// shorten rounds x so that its last place is scale times as large, by Veltkamp's method.
func shorten[F float](x, scale F) F {
	spread := F(x * (scale + 1))
	return spread - (spread - x)
}

// halves returns two numbers of at most 26 bits each that add up to x.
func halves(x float64) (hi, lo float64) {
	hi = shorten(x, 1<<27)
	return hi, x - hi
}

// exactProduct returns a·b, rounded, and what the rounding lost, by Dekker's method.
func exactProduct(a, b float64) (product, lost float64) {
	product = float64(a * b)
	aHi, aLo := halves(a)
	bHi, bLo := halves(b)
	return product, float64(aHi*bHi) - product + float64(aHi*bLo) + float64(aLo*bHi) + float64(aLo*bLo)
}
