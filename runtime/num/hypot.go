package num

import "math"

// Hypot returns √(x² + y²), with no needless overflow or underflow.
//
// It is +Inf if either argument is infinite, and otherwise NaN if either is NaN.
func Hypot[F ~float32 | ~float64](x, y F) F {
	if is32[F]() {
		return F(hypot(float32(x), float32(y), 0x1p100, 0x1p-100))
	}
	return F(hypot(float64(x), float64(y), 0x1p700, 0x1p-700))
}

// hypot scales by huge or tiny, its reciprocal, when the squares lie beyond them.
func hypot[F float](x, y, huge, tiny F) F {
	squares := F(x*x) + F(y*y)
	length := F(math.Sqrt(float64(squares)))
	if !(squares > tiny && squares < huge) {
		length = hypotScaled(x, y, squares < 1, huge, tiny)
	}
	return length
}

func hypotScaled[F float](x, y F, small bool, huge, tiny F) F {
	scale, back := tiny, huge
	if small {
		scale, back = huge, tiny
	}
	u, v := F(x*scale), F(y*scale)
	length := F(F(math.Sqrt(float64(F(u*u)+F(v*v)))) * back)
	if length != length {
		length = F(math.NaN())
	}
	if math.IsInf(float64(x), 0) || math.IsInf(float64(y), 0) {
		length = F(math.Inf(1))
	}
	return length
}
