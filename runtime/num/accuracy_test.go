package num_test

import (
	"math"
	"math/big"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/num"
)

func bothWidths(t *testing.T, narrow, wide func(*testing.T)) {
	t.Run("float32", narrow)
	t.Run("float64", wide)
}

// ulps returns how far got is from want, in units of want's last place. Infinity
// counts as the number after the largest, and a wrong sign is infinitely far.
func ulps[F float](got F, want *big.Float) float64 {
	if got != got || math.Signbit(float64(got)) != want.Signbit() {
		return math.Inf(1)
	}
	f := formatOf[F]()
	size := func(x *big.Float) *big.Float {
		if limit := ldexp(one, f.maxExp); abs(x).Cmp(limit) > 0 {
			return limit
		}
		return abs(x)
	}
	place := f.minExp
	if want.Sign() != 0 {
		place = max(min(want.MantExp(nil), f.maxExp)-f.digits, place)
	}
	distance, _ := ldexp(sub(size(number(float64(got))), size(want)), -place).Float64()
	return math.Abs(distance)
}

func TestUlps(t *testing.T) {
	assert.Equal(t, 2.0, ulps[float32](1+0x1p-22, one))
	assert.Equal(t, 0.5, ulps(1-0x1p-53, one))
	assert.Equal(t, 3.0, ulps[float32](0x3p-149, number(0)))
	assert.Equal(t, 1.0, ulps(math.Inf(1), number(math.MaxFloat64)))
	assert.Equal(t, math.Inf(1), ulps(0.0, neg(number(0))))
}

func isSpecial(x float64) bool { return x == 0 || math.IsInf(x, 0) || math.IsNaN(x) }

func TestAccuracy(t *testing.T) { bothWidths(t, testAccuracy[float32], testAccuracy[float64]) }

func testAccuracy[F float](t *testing.T) {
	samples := 2000
	if os.Getenv("ECSGEN_LONG") != "" {
		samples = 200_000
	}
	for _, fn := range functions[F]() {
		t.Run(fn.name, func(t *testing.T) {
			t.Parallel()
			var worst float64
			var worstX, worstY F
			fn.each(samples, func(x, y F) {
				got, std := fn.num(x, y), fn.math(float64(x), float64(y))
				switch {
				case math.IsNaN(std):
					require.Equal(t, bits(F(math.NaN())), bits(got), "(%v, %v) gives %v", x, y, got)
				case isSpecial(float64(x)) || isSpecial(float64(y)):
					require.Equal(t, bits(F(std)), bits(got), "(%v, %v) gives %v, not %v", x, y, got, std)
				default:
					if e := ulps(got, fn.exact(number(float64(x)), number(float64(y)))); e > worst {
						worst, worstX, worstY = e, x, y
					}
				}
			})
			t.Logf("%s: %.3f ulp at (%v, %v)", t.Name(), worst, worstX, worstY)
			if fn.name == "Mod" {
				assert.Zero(t, worst)
			} else {
				assert.Less(t, worst, 2.0)
			}
		})
	}
}

func TestExactResults(t *testing.T) {
	bothWidths(t, testExactResults[float32], testExactResults[float64])
}

func testExactResults[F float](t *testing.T) {
	f := formatOf[F]()
	for e := f.minExp; e < f.maxExp; e++ {
		power := F(math.Ldexp(1, e))
		require.Equal(t, power, num.Exp2(F(e)))
		require.Equal(t, power, num.Pow(2, F(e)))
		require.Equal(t, F(e), num.Log2(power))
	}
	for base := F(3); base < 4000; base++ {
		for n, power := F(1), base; float64(power) < math.Ldexp(1, f.digits); n, power = n+1, power*base {
			require.Equal(t, power, num.Pow(base, n), "%v to the %v", base, n)
		}
		require.Equal(t, base, num.Pow(base*base, 0.5))
	}
	s := newSampler[F]()
	for range 20_000 {
		x := s.anyFloat()
		require.Equal(t, x, num.Pow(x, 1))
		require.Equal(t, max(x, -x), num.Hypot(x, 0))
	}
}

func TestNamedTypesKeepTheirWidth(t *testing.T) {
	type radians float32
	type seconds float64
	assert.Equal(t, radians(num.Tan[float32](1)), num.Tan[radians](1))
	assert.Equal(t, seconds(num.Tan(1.0)), num.Tan[seconds](1))
}
