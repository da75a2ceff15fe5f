package num_test

import (
	"math"
	"math/big"
	"math/rand/v2"

	"github.com/ecsgen/ecsgen/runtime/num"
)

type float interface{ float32 | float64 }

// A function is one of the package's, with what it is compared to. Unless
// it is binary, it ignores y.
type function[F float] struct {
	name   string
	binary bool
	num    func(x, y F) F
	math   func(x, y float64) float64
	exact  func(x, y *big.Float) *big.Float
	// hard draws arguments where the function's error is greatest, or its method changes.
	hard func(s *sampler[F]) (x, y F)
}

func ignoreY[T any](f func(T) T) func(x, y T) T { return func(x, _ T) T { return f(x) } }

func functions[F float]() []function[F] {
	unary := func(name string, f func(F) F, std func(float64) float64, exact func(*big.Float) *big.Float, hard func(*sampler[F]) F) function[F] {
		return function[F]{name, false, ignoreY(f), ignoreY(std), ignoreY(exact), func(s *sampler[F]) (x, y F) { return hard(s), 1 }}
	}
	return []function[F]{
		unary("Sin", num.Sin[F], math.Sin, exactSin, (*sampler[F]).angle),
		unary("Cos", num.Cos[F], math.Cos, exactCos, (*sampler[F]).angle),
		unary("Tan", num.Tan[F], math.Tan, exactTan, (*sampler[F]).angle),
		unary("Asin", num.Asin[F], math.Asin, exactAsin, (*sampler[F]).sine),
		unary("Acos", num.Acos[F], math.Acos, exactAcos, (*sampler[F]).sine),
		unary("Atan", num.Atan[F], math.Atan, exactAtan, (*sampler[F]).moderate),
		{"Atan2", true, num.Atan2[F], math.Atan2, exactAtan2, (*sampler[F]).point},
		unary("Exp", num.Exp[F], math.Exp, exactExp, func(s *sampler[F]) F { return F(s.exponent() * math.Ln2) }),
		unary("Exp2", num.Exp2[F], math.Exp2, exactExp2, (*sampler[F]).exponent),
		unary("Log", num.Log[F], math.Log, exactLog, (*sampler[F]).base),
		unary("Log2", num.Log2[F], math.Log2, exactLog2, (*sampler[F]).base),
		{"Pow", true, num.Pow[F], math.Pow, exactPow, (*sampler[F]).power},
		{"Hypot", true, num.Hypot[F], math.Hypot, exactHypot, (*sampler[F]).point},
		{"Mod", true, num.Mod[F], math.Mod, exactMod, (*sampler[F]).division},
		unary("Tanh", num.Tanh[F], math.Tanh, exactTanh, (*sampler[F]).moderate),
	}
}

// each calls f with every pair of edge cases, and then with n random arguments.
// They are the same on every platform.
func (fn function[F]) each(n int, f func(x, y F)) {
	ys := []F{1}
	if fn.binary {
		ys = edges[F]()
	}
	for _, x := range edges[F]() {
		for _, y := range ys {
			f(x, y)
		}
	}
	s := newSampler[F]()
	for i := range n {
		if i%4 == 0 {
			f(s.anyFloat(), s.anyFloat())
		} else {
			f(fn.hard(s))
		}
	}
}

// A format describes a type of float. Its finite numbers are below 2^maxExp, and the least is 2^minExp.
type format struct{ digits, minExp, maxExp int }

func formatOf[F float]() format {
	if _, narrow := any(F(0)).(float32); narrow {
		return format{24, -149, 128}
	}
	return format{53, -1074, 1024}
}

func edges[F float]() []F {
	f := formatOf[F]()
	ulp := math.Ldexp(1, -f.digits)
	list := []F{F(math.NaN())}
	for _, x := range []float64{
		0, 0.5, 1 - ulp, 1, 1 + 2*ulp, 2, 2.5, 3, 1 << 12, 1 << 22, 1 << 64, 1/ulp - 1, 1 / ulp, math.Inf(1),
		math.Ldexp(1, f.minExp), math.Ldexp(3, f.minExp), math.Ldexp(1, f.minExp+f.digits-1), math.Ldexp(1-ulp, f.maxExp),
		float64(f.maxExp), float64(f.minExp), float64(f.minExp - 1),
		// The float32 and the float64 that are nearest to a multiple of π/2.
		16367173 * 0x1p72, min(6381956970095103*0x1p797, math.Ldexp(1, f.maxExp-1)),
	} {
		list = append(list, F(x), F(-x))
	}
	return list
}

// A sampler draws arguments, with no product that could be fused.
type sampler[F float] struct{ source *rand.PCG }

func newSampler[F float]() *sampler[F] { return &sampler[F]{rand.NewPCG(1, 2)} }

func (s *sampler[F]) intn(low, high int) int { return low + int(s.source.Uint64()%uint64(high-low+1)) }

func (s *sampler[F]) between(low, high float64) F {
	return F(low + float64((high-low)*float64(float64(s.source.Uint64()>>11)*0x1p-53)))
}

// binade returns a number of either sign, with an exponent from low to high.
func (s *sampler[F]) binade(low, high int) F {
	return F(math.Ldexp(float64(s.between(1, 2)), s.intn(low, high))) * F(2*s.intn(0, 1)-1)
}

func (s *sampler[F]) anyFloat() F { return s.binade(formatOf[F]().minExp, formatOf[F]().maxExp-1) }

// near returns x, with some of its last digits changed.
func (s *sampler[F]) near(x F) F { return F(x * (1 + F(s.binade(-formatOf[F]().digits-4, -4)))) }

func (s *sampler[F]) moderate() F { return s.binade(-4, 4) }

func (s *sampler[F]) angle() F {
	switch s.intn(0, 2) {
	case 0:
		return s.near(F(math.Trunc(float64(s.binade(0, 26))) * (math.Pi / 4)))
	case 1:
		return s.binade(-2, 26)
	}
	return s.between(-7, 7)
}

func (s *sampler[F]) sine() F {
	if s.intn(0, 3) == 0 {
		return s.near(F(s.intn(-2, 2)) / 2)
	}
	return s.between(-1, 1)
}

func (s *sampler[F]) point() (x, y F) {
	x = s.anyFloat()
	return x, F(x * s.binade(-3, 2))
}

// exponent returns a power to which 2 is in range, or nearly so.
func (s *sampler[F]) exponent() F {
	if s.intn(0, 3) == 0 {
		return s.moderate()
	}
	return s.between(float64(formatOf[F]().minExp-2), float64(formatOf[F]().maxExp+1))
}

func (s *sampler[F]) base() F {
	switch s.intn(0, 3) {
	case 0:
		return s.near(1)
	case 1:
		return s.near(math.Sqrt2)
	case 2:
		return F(math.Abs(float64(s.anyFloat())))
	}
	return s.between(0.25, 4)
}

func (s *sampler[F]) power() (x, y F) {
	x = s.base()
	y = s.exponent() / num.Log2(x)
	if s.intn(0, 3) == 0 {
		return -x, F(math.Trunc(float64(y)))
	}
	return x, y
}

// division returns numbers whose quotient is near an integer.
func (s *sampler[F]) division() (x, y F) {
	y = s.anyFloat()
	return s.near(F(y * F(math.Trunc(float64(s.binade(0, 30)))))), y
}
