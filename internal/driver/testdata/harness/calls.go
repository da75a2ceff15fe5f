package main

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"math"
	"math/bits"
	"time"

	"game/opaque"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// What the random systems call of other packages, which they do not import themselves.

type float interface{ ~float32 | ~float64 }

type Opaque = opaque.Pair[float32]

func sin[F float](x F) F      { return num.Sin(x) }
func cos[F float](x F) F      { return num.Cos(x) }
func tan[F float](x F) F      { return num.Tan(x) }
func asin[F float](x F) F     { return num.Asin(x) }
func acos[F float](x F) F     { return num.Acos(x) }
func atan[F float](x F) F     { return num.Atan(x) }
func exp[F float](x F) F      { return num.Exp(x) }
func exp2[F float](x F) F     { return num.Exp2(x) }
func ln[F float](x F) F       { return num.Log(x) }
func log2[F float](x F) F     { return num.Log2(x) }
func tanh[F float](x F) F     { return num.Tanh(x) }
func atan2[F float](y, x F) F { return num.Atan2(y, x) }
func pow[F float](x, y F) F   { return num.Pow(x, y) }
func hypot[F float](x, y F) F { return num.Hypot(x, y) }

// mod may call math's, which is exact too.
func mod[F float](x, y F) F { return F(math.Mod(float64(x), float64(y))) }

// wave has a cosine under a condition, and then both of the same angle.
func wave[F float](x, y F) F {
	if y > 0 {
		y = num.Cos(x)
	}
	s, c := num.Sincos(x)
	return s - c + y
}

func fraction[F float](x, y F) F {
	whole, part := math.Modf(float64(x))
	return F(part + math.Dim(whole, float64(y)))
}

const tracing = false

func total[T number](first T, rest ...T) T {
	if tracing {
		println(first)
	}
	for _, x := range rest {
		first += x
	}
	return first
}

func order[T number](x, y T) T { return T(cmp.Compare(x, y) + 1) }

func scramble[T number](x, y T) T {
	high, low := bits.Mul64(bits.RotateLeft64(uint64(x), int(y)), bits.ReverseBytes64(uint64(y)))
	sum, carry := bits.Add64(high, low, 1)
	return T(sum + carry + uint64(bits.Len32(uint32(x))+bits.LeadingZeros64(uint64(y))))
}

func standard[T number](x, y T) T {
	_, green, _, _ := color.NRGBA{G: uint8(x), A: uint8(y)}.RGBA()
	if image.Pt(int(x), int(y)).In(image.Rect(9, 9, 0, 0)) {
		return T(green)
	}
	return T(time.Duration(x).Abs().Microseconds())
}

func elementAt[T any](list []T, i int32) *T {
	if i < 0 || int(i) >= len(list) {
		return nil
	}
	return &list[i]
}

func upTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
