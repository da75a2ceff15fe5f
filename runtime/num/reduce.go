package num

import "math"

// reduce32 returns the multiple of π/2 that is nearest to a ≥ 0, of which only
// the low two bits count, and the rest as r + lo, with lo the far smaller.
//
// This is Cody and Waite's method, with π/2 in four parts. The first three are
// short enough for exact products, and the first two for exact differences.
func reduce32(a float32) (quadrant uint32, r, lo float32) {
	rounded := float32(a*(2/math.Pi)) + rounder32
	quadrant = math.Float32bits(rounded)
	k := rounded - rounder32
	r, lo = exactSum(a-float32(k*0x1.922p+0)-float32(k*-0x1.2cp-18), float32(k*-0x1.11p-26))
	lo -= float32(k * 0x1.68c234p-39)
	if a > 1<<12 {
		quadrant, r, lo = reduceLarge32(float64(a))
	}
	return quadrant, r, lo
}

// halfPiHead is π/2 to 31 bits.
const halfPiHead = 0x1.921fb544p+0

// reduceLarge32 is [reduce32] in float64, where two parts of π/2 are enough.
func reduceLarge32(a float64) (quadrant uint32, r, lo float32) {
	k := float64(a*(2/math.Pi)) + rounder64 - rounder64
	rest := a - float64(k*halfPiHead) - float64(k*(math.Pi/2-halfPiHead))
	if a > 1<<22 {
		k, rest = reduceHuge32(a)
	}
	r = float32(rest)
	return uint32(math.Float64bits(k + rounder64)), r, float32(rest - float64(r))
}

// reduceHuge32 returns the float32 a as k·π/2 + rest, less some whole turns. It multiplies by
// 2/π in digits of 29 bits, which is exact, and keeps only a fraction of each product.
// [reduceHuge64] would do, but makes a kernel three times as long.
func reduceHuge32(a float64) (k, rest float64) {
	for i := range int32(7) {
		quarters := float64(a * twoOverPi29(i))
		quarters -= float64(4 * math.Trunc(float64(quarters*0.25)))
		whole := rest + quarters + rounder64 - rounder64
		k, rest = k+whole, quarters-whole+rest
	}
	return k, float64(rest * (math.Pi / 2))
}

// reduce64 is [reduce32] for float64.
func reduce64(a float64) (quadrant uint64, r, lo float64) {
	rounded := float64(a*(2/math.Pi)) + rounder64
	quadrant = math.Float64bits(rounded)
	k := rounded - rounder64
	r, lo = exactSum(a-float64(k*halfPiHead)-float64(k*0x1.0b462p-34), float64(k*0x1.cb3b399cp-55))
	lo += float64(k * 0x1.747f23e32ed7p-87)
	if a > 1<<22 {
		quadrant, r, lo = reduceHuge64(a)
	}
	return quadrant, r, lo
}

// reduceHuge64 is [reduce64] by Payne and Hanek's method: it multiplies a by just
// those 192 bits of 2/π that make neither whole turns nor too little to matter.
// No float64 is within 2^-62 of a multiple of π/2, so over 60 bits of the rest are right.
func reduceHuge64(a float64) (quadrant uint64, r, lo float64) {
	bits := math.Float64bits(a)
	mantissa := bits&(1<<52-1) | 1<<52
	// a is mantissa·2^e. The integer word of 2/π, and e-2 bits more, make whole turns.
	skip := uint32(bits>>52) - 1075 - 2 + 64
	var w0, w1, w2, w3 uint64
	for i := range uint32(twoOverPiWords) {
		if i > skip/64+3 {
			break
		}
		w0, w1, w2, w3 = w1, w2, w3, twoOverPi64(i)
	}
	left, right := skip%64, 64-skip%64
	w0, w1, w2 = w0<<left|w1>>right, w1<<left|w2>>right, w2<<left|w3>>right

	// The product counts quarter turns, with two bits before the point.
	carried := productHigh(mantissa, w2)
	low := mantissa*w1 + carried
	high := mantissa*w0 + productHigh(mantissa, w1)
	if low < carried {
		high++
	}
	quadrant = (high + 1<<61) >> 62

	// The signed fraction, in pieces of 53, 53 and 20 bits.
	first := float64(int64(high<<2) >> 11)
	second := float64(int64(high&(1<<9-1)<<44 | low>>20))
	third := float64(int32(low & (1<<20 - 1)))
	turns, turnsLo := exactSum(float64(first*0x1p-53), float64(second*0x1p-106))
	turnsLo += float64(third * 0x1p-126)

	r, lo = exactProduct(turns, 2*quarterPi64)
	return quadrant, r, lo + (float64(turns*(2*quarterPiLo64)) + float64(turnsLo*(2*quarterPi64)))
}

// productHigh returns the upper 64 bits of x·y.
func productHigh(x, y uint64) uint64 {
	const half = 1<<32 - 1
	cross := (x>>32)*(y&half) + (x&half)*(y&half)>>32
	return (x>>32)*(y>>32) + cross>>32 + ((x&half)*(y>>32)+cross&half)>>32
}

// twoOverPi29 returns a digit of 2/π in base 2^29, times the value of its place.
func twoOverPi29(i int32) (digit float64) {
	switch i {
	case 0:
		digit = 0x145f306dp-29
	case 1:
		digit = 0x19391054p-58
	case 2:
		digit = 0x14fe13abp-87
	case 3:
		digit = 0x1d1f534dp-116
	case 4:
		digit = 0x1b81b6c5p-145
	case 5:
		digit = 0x05664f10p-174
	case 6:
		digit = 0x1c820ff2p-203
	}
	return digit
}

const twoOverPiWords = 20

// twoOverPi64 returns a digit of 2/π in base 2^64. Digit 0 is before the point.
func twoOverPi64(i uint32) (digit uint64) {
	switch i {
	case 1:
		digit = 0xa2f9836e4e441529
	case 2:
		digit = 0xfc2757d1f534ddc0
	case 3:
		digit = 0xdb6295993c439041
	case 4:
		digit = 0xfe5163abdebbc561
	case 5:
		digit = 0xb7246e3a424dd2e0
	case 6:
		digit = 0x06492eea09d1921c
	case 7:
		digit = 0xfe1deb1cb129a73e
	case 8:
		digit = 0xe88235f52ebb4484
	case 9:
		digit = 0xe99c7026b45f7e41
	case 10:
		digit = 0x3991d639835339f4
	case 11:
		digit = 0x9c845f8bbdf9283b
	case 12:
		digit = 0x1ff897ffde05980f
	case 13:
		digit = 0xef2f118b5a0a6d1f
	case 14:
		digit = 0x6d367ecf27cb09b7
	case 15:
		digit = 0x4f463f669e5fea2d
	case 16:
		digit = 0x7527bac7ebe5f17b
	case 17:
		digit = 0x3d0739f78a5292ea
	case 18:
		digit = 0x6bfb5fb11f8d5d08
	case 19:
		digit = 0x56033046fc7b6bab
	}
	return digit
}
