package num_test

import "math/big"

// The reference sums plain series in far more bits than a float64 has. It
// takes nothing from the package, and of math only big.

const precision = 160

func number(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

// These give a result with the precision of the more precise operand.
func add(x, y *big.Float) *big.Float { return new(big.Float).Add(x, y) }
func sub(x, y *big.Float) *big.Float { return new(big.Float).Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return new(big.Float).Mul(x, y) }
func quo(x, y *big.Float) *big.Float { return new(big.Float).Quo(x, y) }
func neg(x *big.Float) *big.Float    { return new(big.Float).Neg(x) }
func abs(x *big.Float) *big.Float    { return new(big.Float).Abs(x) }
func sqrt(x *big.Float) *big.Float   { return new(big.Float).Sqrt(x) }

func ldexp(x *big.Float, n int) *big.Float { return new(big.Float).SetMantExp(x, n) }

var (
	one = number(1)
	// pi, by Machin's formula, has the bits to reduce the largest float64.
	pi    = sub(ldexp(arcSeries(wideReciprocal(5), -1), 4), ldexp(arcSeries(wideReciprocal(239), -1), 2))
	lnTwo = ldexp(arcSeries(quo(one, number(3)), 1), 1)
)

func wideReciprocal(n float64) *big.Float { return quo(one, number(n).SetPrec(1024+2*precision)) }

// series adds up first and the terms after it, until they no longer matter.
func series(first *big.Float, next func(n float64) *big.Float) *big.Float {
	sum := new(big.Float).Copy(first)
	for n := 1.0; ; n++ {
		term := next(n)
		if term.Sign() == 0 || term.MantExp(nil) < sum.MantExp(nil)-int(sum.Prec()) {
			return sum
		}
		sum.Add(sum, term)
	}
}

// arcSeries returns atanh x for a sign of 1, and atan x for -1.
func arcSeries(x *big.Float, sign float64) *big.Float {
	power, step := x, mul(mul(x, x), number(sign))
	return series(x, func(n float64) *big.Float {
		power = mul(power, step)
		return quo(power, big.NewFloat(2*n+1))
	})
}

// factorialSeries returns the sum of first·step^n / (stride·n + 1)!.
func factorialSeries(first, step *big.Float, stride float64) *big.Float {
	term := first
	return series(first, func(n float64) *big.Float {
		divisor := stride*n + 1
		if stride == 2 {
			divisor *= 2 * n
		}
		term = quo(mul(term, step), big.NewFloat(divisor))
		return term
	})
}

// divide returns the integer part of x/y, and the rest.
func divide(x, y *big.Float) (*big.Int, *big.Float) {
	n, _ := quo(x, y).Int(nil)
	return n, sub(x, mul(new(big.Float).SetPrec(x.Prec()).SetInt(n), y)).SetPrec(precision)
}

// sinPlus returns sin(x + quarters·π/2).
func sinPlus(x *big.Float, quarters int) *big.Float {
	x = add(x, mul(pi, number(float64(quarters)/2)))
	halfTurns, r := divide(x, pi)
	sin := factorialSeries(r, neg(mul(r, r)), 2)
	if halfTurns.Bit(0) == 1 {
		return neg(sin)
	}
	return sin
}

func exactSin(x *big.Float) *big.Float { return sinPlus(x, 0) }
func exactCos(x *big.Float) *big.Float { return sinPlus(x, 1) }
func exactTan(x *big.Float) *big.Float { return quo(exactSin(x), exactCos(x)) }

func exactAtan2(y, x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return sub(mul(pi, number(float64(y.Sign()|1))), exactAtan2(y, neg(x)))
	}
	const bisections = 4
	for range bisections {
		x = add(x, exactHypot(x, y))
	}
	return ldexp(arcSeries(quo(y, x), -1), bisections)
}

func exactAtan(x *big.Float) *big.Float { return exactAtan2(x, one) }
func exactAsin(x *big.Float) *big.Float { return exactAtan2(x, sqrt(sub(one, mul(x, x)))) }
func exactAcos(x *big.Float) *big.Float { return exactAtan2(sqrt(sub(one, mul(x, x))), x) }

func exactHypot(x, y *big.Float) *big.Float { return sqrt(add(mul(x, x), mul(y, y))) }

func exactExp(x *big.Float) *big.Float {
	if limit := number(2000); abs(x).Cmp(limit) > 0 {
		x = mul(limit, number(float64(x.Sign()))) // as far out of range
	}
	n, r := divide(x, lnTwo)
	return ldexp(add(one, factorialSeries(r, r, 1)), int(n.Int64()))
}

func exactExp2(x *big.Float) *big.Float { return exactExp(mul(x, lnTwo)) }

func exactTanh(x *big.Float) *big.Float {
	twice := ldexp(x, 1)
	expMinusOne := sub(exactExp(twice), one)
	if twice.MantExp(nil) < 0 {
		expMinusOne = factorialSeries(twice, twice, 1)
	}
	return quo(expMinusOne, add(expMinusOne, number(2)))
}

func exactLog(x *big.Float) *big.Float {
	e := mul(x, number(0.75)).MantExp(nil)
	m := ldexp(x, -e)
	return add(mul(number(float64(e)), lnTwo), ldexp(arcSeries(quo(sub(m, one), add(m, one)), 1), 1))
}

func exactLog2(x *big.Float) *big.Float { return quo(exactLog(x), lnTwo) }

func exactPow(x, y *big.Float) *big.Float {
	pow := exactExp(mul(y, exactLog(abs(x))))
	if x.Sign() < 0 && !ldexp(y, -1).IsInt() {
		return neg(pow)
	}
	return pow
}

func exactMod(x, y *big.Float) *big.Float {
	_, rest := divide(new(big.Float).SetPrec(2100+precision).Set(x), y)
	if rest.Sign() == 0 {
		return mul(x, number(0))
	}
	return rest
}
