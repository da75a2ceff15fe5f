package save

import (
	"math"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// convert returns the bits of the nearest number of another kind and size, and
// whether it is the same number.
func convert(bits uint64, from shape.Kind, fromSize int, to shape.Kind, toSize int) (uint64, bool) {
	if from == shape.Float {
		f := floatOf(bits, fromSize)
		if to == shape.Float {
			bits = bitsOf(f, toSize)
			return bits, floatOf(bits, toSize) == f || math.IsNaN(f)
		}
		n, whole := integerOf(f)
		bits, fits := n.bits(to, toSize)
		return bits, whole && fits
	}
	n := integer{magnitude: bits}
	if signed := shape.Extend(bits, fromSize); from == shape.Int && signed < 0 {
		n = integer{true, -uint64(signed)}
	}
	if to != shape.Float {
		return n.bits(to, toSize)
	}
	f := float64(n.magnitude)
	if n.negative {
		f = -f
	}
	bits = bitsOf(f, toSize)
	back, whole := integerOf(floatOf(bits, toSize))
	return bits, whole && back == n
}

func floatOf(bits uint64, size int) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func bitsOf(f float64, size int) uint64 {
	if size == 8 {
		return math.Float64bits(f)
	}
	if !math.IsInf(f, 0) {
		f = max(min(f, math.MaxFloat32), -math.MaxFloat32)
	}
	return uint64(math.Float32bits(float32(f)))
}

// An integer is any int64 or uint64.
type integer struct {
	negative  bool
	magnitude uint64
}

// integerOf returns the integer nearest to f, and whether that is f.
func integerOf(f float64) (integer, bool) {
	switch r := math.Round(f); {
	case math.IsNaN(f):
		return integer{}, false
	case math.Abs(r) >= 1<<64:
		return integer{r < 0, math.MaxUint64}, false
	default:
		return integer{r < 0, uint64(math.Abs(r))}, r == f
	}
}

// bits returns the nearest Int or Uint of the given size, and whether that is n.
func (n integer) bits(kind shape.Kind, size int) (uint64, bool) {
	limit := uint64(math.MaxUint64) >> (64 - 8*size)
	switch {
	case kind == shape.Uint && n.negative:
		return 0, false
	case n.negative:
		limit = limit/2 + 1
		return -min(n.magnitude, limit), n.magnitude <= limit
	case kind == shape.Int:
		limit /= 2
	}
	return min(n.magnitude, limit), n.magnitude <= limit
}
