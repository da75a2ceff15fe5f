package migrate

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

func TestConvert(t *testing.T) {
	type number struct {
		kind shape.Kind
		size int
		bits uint64
	}
	i := func(size int, n int64) number { return number{shape.Int, size, uint64(n)} }
	u := func(size int, n uint64) number { return number{shape.Uint, size, n} }
	f := func(size int, x float64) number { return number{shape.Float, size, BitsOf(x, size)} }
	for _, c := range []struct {
		from, to number
		exact    bool
	}{
		{i(1, -128), i(8, -128), true},
		{i(8, -128), i(1, -128), true},
		{i(8, 128), i(1, 127), false},
		{i(8, math.MinInt64), f(4, -1<<63), true},
		{i(2, -1), u(8, 0), false},
		{u(8, math.MaxUint64), i(8, math.MaxInt64), false},
		{u(8, math.MaxUint64), f(8, 1<<64), false},
		{u(4, 1<<24+1), f(4, 1<<24), false},
		{u(4, 1<<24+1), f(8, 1<<24+1), true},
		{f(8, -3), i(2, -3), true},
		{f(8, 2.6), u(1, 3), false},
		{f(4, math.NaN()), i(4, 0), false},
		{f(8, math.Inf(-1)), i(4, math.MinInt32), false},
		{f(8, 0.5), f(4, 0.5), true},
		{f(8, 0.1), f(4, 0.1), false},
		{f(8, 1e300), f(4, math.MaxFloat32), false},
	} {
		bits, exact := Convert(c.from.bits, c.from.kind, c.from.size, c.to.kind, c.to.size)
		assert.Equal(t, c.to.bits, bits, "%v", c)
		assert.Equal(t, c.exact, exact, "%v", c)
	}
}
