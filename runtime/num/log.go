package num

import "math"

// Log returns the natural logarithm of x.
//
// Log(+Inf) is +Inf, and Log(±0) is -Inf. A negative x or a NaN gives NaN.
func Log[F ~float32 | ~float64](x F) F {
	var log F
	if is32[F]() {
		e, f := decompose32(float32(x))
		log = F(linear(e, f-linear(e, logExcess32(f), -lnTwoLo32), lnTwo32))
	} else {
		e, f := decompose64(float64(x))
		log = F(linear(e, f-linear(e, logExcess64(f), -lnTwoLo64), lnTwo64))
	}
	return logSpecial(x, log)
}

// Log2 returns the binary logarithm of x, exactly if x is a power of two.
//
// Its special cases are those of [Log].
func Log2[F ~float32 | ~float64](x F) F {
	var log F
	if is32[F]() {
		e, f := decompose32(float32(x))
		log = F(log2(e, f, logExcess32(f)))
	} else {
		e, f := decompose64(float64(x))
		log = F(log2(e, f, logExcess64(f)))
	}
	return logSpecial(x, log)
}

// log2 returns e + (f - excess)/ln 2. Most of f is added as it is, with no rounding.
func log2[F float](e, f, excess F) F {
	sum, lost := exactSum(e, f)
	return sum + (F(f*(math.Log2E-1)) - F(excess*math.Log2E) + lost)
}

// logSpecial returns log, unless the logarithm of x is not finite.
func logSpecial[F float](x, log F) F {
	if x == 0 {
		log = F(math.Inf(-1))
	}
	if !(x >= 0) {
		log = F(math.NaN())
	}
	if float64(x) == math.Inf(1) {
		log = x
	}
	return log
}

// decompose32 returns a positive, finite x as 2^e·(1+f), with 1+f between √½ and √2.
func decompose32(x float32) (e, f float32) {
	const rootHalf = 0x3f3504f3
	var scaled float32
	if x < 0x1p-126 {
		x, scaled = float32(x*0x1p24), 24
	}
	bits := math.Float32bits(x) - rootHalf
	return float32(int32(bits)>>23) - scaled, math.Float32frombits(bits&(1<<23-1)+rootHalf) - 1
}

func decompose64(x float64) (e, f float64) {
	const rootHalf = 0x3fe6a09e667f3bcd
	var scaled float64
	if x < 0x1p-1022 {
		x, scaled = float64(x*0x1p54), 54
	}
	bits := math.Float64bits(x) - rootHalf
	return float64(int32(bits>>32)>>20) - scaled, math.Float64frombits(bits&(1<<52-1)+rootHalf) - 1
}

// logExcess32 returns f - ln(1+f). With s = f/(2+f), the logarithm is 2·atanh s,
// and 2s is f - s·f.
func logExcess32(f float32) float32 {
	s := f / (2 + f)
	z := float32(s * s)
	// (atanh s - s)/s³ to 2^-30.2, for |s| ≤ 0.1716.
	p := quadratic(z, 0.33333388, 0.19988792, 0.14935414)
	return float32(s * (f - float32((z+z)*p)))
}

func logExcess64(f float64) float64 {
	s := f / (2 + f)
	z := float64(s * s)
	z2 := float64(z * z)
	// As for float32, to 2^-59.5.
	p := linear(float64(z2*z2),
		linear(z2, linear(z, 0.3333333333333367, 0.1999999999970839), linear(z, 0.142857143709983, 0.11111099303577888)),
		quadratic(z, 0.0909178141480942, 0.07657041406258572, 0.07397840547422128))
	return float64(s * (f - float64((z+z)*p)))
}
