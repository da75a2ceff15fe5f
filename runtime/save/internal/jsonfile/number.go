package jsonfile

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

var (
	durationType = reflect.TypeFor[time.Duration]()
	nonFinite    = map[string]float64{"NaN": math.NaN(), "+Inf": math.Inf(1), "-Inf": math.Inf(-1)}
)

// number returns the bits of the nearest number of that kind and size, which is s or a part of it.
func (r *valueReader) number(n node, s *shape.Shape, kind shape.Kind, size int) uint64 {
	switch {
	case n.isNumber() && kind == shape.Float:
		return r.float(n, s, size)
	case n.isNumber():
		return r.integer(n, s)
	case s.Constants != nil:
		return r.constant(n, s)
	case n.isString():
		if bits, from, ok := r.spelt(n.unquoted(), s); ok {
			bits, exact := migrate.Convert(bits, from, 8, kind, size)
			if !exact {
				r.lose(n, s, "found %s, which %s cannot hold", n, migrate.Describe(kind, size))
			}
			return bits
		}
	}
	switch {
	case s.Go == durationType:
		r.mismatch(n, s, `a duration, such as "1.5s"`)
	case kind == shape.Float:
		r.mismatch(n, s, "a number")
	default:
		r.mismatch(n, s, "a whole number")
	}
	return 0
}

// spelt returns the number of 8 bytes that a string stands for. In a save, any number may have been a duration.
func (r *valueReader) spelt(text string, s *shape.Shape) (bits uint64, kind shape.Kind, ok bool) {
	if f, ok := nonFinite[text]; ok {
		return math.Float64bits(f), shape.Float, true
	}
	d, err := time.ParseDuration(text)
	return uint64(d), shape.Int, err == nil && (s.Go == durationType || r.saved && d.String() == text)
}

func (r *valueReader) integer(n node, s *shape.Shape) uint64 {
	digits, negative := strings.CutPrefix(n.source(), "-")
	magnitude, err := strconv.ParseUint(strings.TrimSuffix(digits, ".0"), 10, 64)
	inRange := err == nil
	if err != nil && !isWhole(digits) { // as in 3.00 and 1e6
		f, _ := strconv.ParseFloat(digits, 64)
		magnitude, _ = migrate.Convert(math.Float64bits(f), shape.Float, 8, shape.Uint, 8)
		inRange = f < 1<<64
		if f != math.Trunc(f) {
			r.mismatch(n, s, "a whole number")
		} else if inRange && f >= 1<<53 {
			r.mismatch(n, s, "a number this large in digits alone")
		}
	}
	bits, fits := migrate.Integer{Negative: negative && magnitude > 0, Magnitude: magnitude}.Bits(s.Kind, int(s.Size))
	if !inRange || !fits {
		r.lose(n, s, "%s is out of the range of %s", n, migrate.Describe(s.Kind, int(s.Size)))
	}
	return bits
}

func isWhole(number string) bool { return !strings.ContainsAny(number, ".eE") }

// float rounds a fraction that a person has written, as Go does a constant.
func (r *valueReader) float(n node, s *shape.Shape, size int) uint64 {
	text := n.source()
	f, err := strconv.ParseFloat(text, 8*size)
	switch {
	case err != nil:
		f = math.Copysign(math.MaxFloat64, f)
		r.lose(n, s, "%s is out of the range of %s", n, migrate.Describe(shape.Float, size))
	case (r.saved || isWhole(text)) && !spells(text, f, size):
		r.lose(n, s, "%s has more digits than %s holds; the nearest is %s", n, migrate.Describe(shape.Float, size), appendFloat(nil, f, size))
	}
	return migrate.BitsOf(f, size)
}

// spells reports whether text is f, a float of that size: exactly, or in the fewest digits that tell it from its neighbours.
func spells(text string, f float64, size int) bool {
	var room [64]byte
	whole := isWhole(text)
	switch {
	case size == 8 && !whole, string(strconv.AppendFloat(room[:0], f, 'f', -1, 8*size)) == text:
		return true
	case whole:
		return string(strconv.AppendFloat(room[:0], f, 'f', 0, 64)) == text
	}
	written, _ := strconv.ParseFloat(text, 64)
	shortest, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'e', -1, 32), 64)
	return written == f || written == shortest
}

// appendFloat gives a whole number all its digits, so that it is the same if its type becomes an integer.
func appendFloat(text []byte, f float64, size int) []byte {
	switch a := math.Abs(f); {
	case a != 0 && (a < 1e-6 || a >= 1e21):
		return strconv.AppendFloat(text, f, 'e', -1, 8*size)
	case a >= 1<<24 && a == math.Trunc(a):
		return strconv.AppendFloat(text, f, 'f', 0, 64)
	}
	return strconv.AppendFloat(text, f, 'f', -1, 8*size)
}
