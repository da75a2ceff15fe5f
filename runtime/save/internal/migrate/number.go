package migrate

import (
	"fmt"
	"math"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
)

// Convert returns the bits of the nearest number of another kind and size, and
// whether it is the same number.
func Convert(bits uint64, from shape.Kind, fromSize int, to shape.Kind, toSize int) (uint64, bool) {
	if from == shape.Float {
		f := FloatOf(bits, fromSize)
		if to == shape.Float {
			bits = BitsOf(f, toSize)
			return bits, FloatOf(bits, toSize) == f || math.IsNaN(f)
		}
		n, whole := integerOf(f)
		bits, fits := n.Bits(to, toSize)
		return bits, whole && fits
	}
	n := Integer{Magnitude: bits}
	if signed := shape.Extend(bits, fromSize); from == shape.Int && signed < 0 {
		n = Integer{true, -uint64(signed)}
	}
	if to != shape.Float {
		return n.Bits(to, toSize)
	}
	f := float64(n.Magnitude)
	if n.Negative {
		f = -f
	}
	bits = BitsOf(f, toSize)
	back, whole := integerOf(FloatOf(bits, toSize))
	return bits, whole && back == n
}

// FloatOf returns the float of the given size that has these bits.
func FloatOf(bits uint64, size int) float64 {
	if size == 4 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// BitsOf returns the bits of the nearest float of the given size.
func BitsOf(f float64, size int) uint64 {
	if size == 8 {
		return math.Float64bits(f)
	}
	if !math.IsInf(f, 0) {
		f = max(min(f, math.MaxFloat32), -math.MaxFloat32)
	}
	return uint64(math.Float32bits(float32(f)))
}

// An Integer is any int64 or uint64.
type Integer struct {
	Negative  bool
	Magnitude uint64
}

// integerOf returns the integer nearest to f, and whether that is f.
func integerOf(f float64) (Integer, bool) {
	switch r := math.Round(f); {
	case math.IsNaN(f):
		return Integer{}, false
	case math.Abs(r) >= 1<<64:
		return Integer{r < 0, math.MaxUint64}, false
	default:
		return Integer{r < 0, uint64(math.Abs(r))}, r == f
	}
}

// Bits returns the nearest Int or Uint of the given size, and whether that is n.
func (n Integer) Bits(kind shape.Kind, size int) (uint64, bool) {
	limit := uint64(math.MaxUint64) >> (64 - 8*size)
	switch {
	case kind == shape.Uint && n.Negative:
		return 0, false
	case n.Negative:
		limit = limit/2 + 1
		return -min(n.Magnitude, limit), n.Magnitude <= limit
	case kind == shape.Int:
		limit /= 2
	}
	return min(n.Magnitude, limit), n.Magnitude <= limit
}

// IsNumber reports whether [Convert] takes numbers of the kind.
func IsNumber(k shape.Kind) bool { return k == shape.Int || k == shape.Uint || k == shape.Float }

// Describe returns what messages call a value of that kind and, for a number, width.
func Describe(kind shape.Kind, width int) string {
	text := [...]string{
		shape.Bool: "a bool", shape.Int: "an int", shape.Uint: "a uint", shape.Float: "a float", shape.Complex: "a complex",
		shape.Entity: "an entity", shape.String: "a string", shape.Array: "an array", shape.Slice: "a slice", shape.Map: "a map",
		shape.Struct: "a struct", shape.Binary: "the result of MarshalBinary",
	}[kind]
	if kind >= shape.Int && kind <= shape.Complex {
		text += fmt.Sprint(8 * width)
	}
	return text
}
