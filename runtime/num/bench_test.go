package num_test

import (
	"math"
	"testing"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// compare times a function for both widths and as math has it, on arguments
// from low to high in no order. Each figure includes a call through a func value.
func compare(b *testing.B, low, high float64, narrow func(x, y float32) float32, wide, std func(x, y float64) float64) {
	b.Run("float32", func(b *testing.B) { measure(b, low, high, narrow) })
	b.Run("float64", func(b *testing.B) { measure(b, low, high, wide) })
	b.Run("math", func(b *testing.B) { measure(b, low, high, std) })
}

func measure[F float](b *testing.B, low, high float64, f func(x, y F) F) {
	const n = 1 << 16 // too many for the branch predictor to learn
	rows, s := make([][3]F, n), newSampler[F]()
	for i := range rows {
		rows[i] = [3]F{s.between(low, high), s.between(low, high)}
	}
	for i := 0; b.Loop(); i++ {
		r := &rows[i%n]
		r[2] = f(r[0], r[1])
	}
}

func BenchmarkSin(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return num.Sin(x) },
		func(x, _ float64) float64 { return num.Sin(x) },
		func(x, _ float64) float64 { return math.Sin(x) })
}

func BenchmarkCos(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return num.Cos(x) },
		func(x, _ float64) float64 { return num.Cos(x) },
		func(x, _ float64) float64 { return math.Cos(x) })
}

func BenchmarkSincos(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return sum(num.Sincos(x)) },
		func(x, _ float64) float64 { return sum(num.Sincos(x)) },
		func(x, _ float64) float64 { return sum(math.Sincos(x)) })
}

func BenchmarkTan(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return num.Tan(x) },
		func(x, _ float64) float64 { return num.Tan(x) },
		func(x, _ float64) float64 { return math.Tan(x) })
}

func BenchmarkAsin(b *testing.B) {
	compare(b, -1, 1,
		func(x, _ float32) float32 { return num.Asin(x) },
		func(x, _ float64) float64 { return num.Asin(x) },
		func(x, _ float64) float64 { return math.Asin(x) })
}

func BenchmarkAcos(b *testing.B) {
	compare(b, -1, 1,
		func(x, _ float32) float32 { return num.Acos(x) },
		func(x, _ float64) float64 { return num.Acos(x) },
		func(x, _ float64) float64 { return math.Acos(x) })
}

func BenchmarkAtan(b *testing.B) {
	compare(b, -4, 4,
		func(x, _ float32) float32 { return num.Atan(x) },
		func(x, _ float64) float64 { return num.Atan(x) },
		func(x, _ float64) float64 { return math.Atan(x) })
}

func BenchmarkAtan2(b *testing.B) {
	compare(b, -10, 10,
		func(x, y float32) float32 { return num.Atan2(x, y) },
		func(x, y float64) float64 { return num.Atan2(x, y) },
		func(x, y float64) float64 { return math.Atan2(x, y) })
}

func BenchmarkExp(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return num.Exp(x) },
		func(x, _ float64) float64 { return num.Exp(x) },
		func(x, _ float64) float64 { return math.Exp(x) })
}

func BenchmarkExp2(b *testing.B) {
	compare(b, -10, 10,
		func(x, _ float32) float32 { return num.Exp2(x) },
		func(x, _ float64) float64 { return num.Exp2(x) },
		func(x, _ float64) float64 { return math.Exp2(x) })
}

func BenchmarkLog(b *testing.B) {
	compare(b, 0, 100,
		func(x, _ float32) float32 { return num.Log(x) },
		func(x, _ float64) float64 { return num.Log(x) },
		func(x, _ float64) float64 { return math.Log(x) })
}

func BenchmarkLog2(b *testing.B) {
	compare(b, 0, 100,
		func(x, _ float32) float32 { return num.Log2(x) },
		func(x, _ float64) float64 { return num.Log2(x) },
		func(x, _ float64) float64 { return math.Log2(x) })
}

func BenchmarkPow(b *testing.B) {
	compare(b, 0, 10,
		func(x, y float32) float32 { return num.Pow(x, y) },
		func(x, y float64) float64 { return num.Pow(x, y) },
		func(x, y float64) float64 { return math.Pow(x, y) })
}

func BenchmarkHypot(b *testing.B) {
	compare(b, -10, 10,
		func(x, y float32) float32 { return num.Hypot(x, y) },
		func(x, y float64) float64 { return num.Hypot(x, y) },
		func(x, y float64) float64 { return math.Hypot(x, y) })
}

func BenchmarkMod(b *testing.B) {
	compare(b, -100, 100,
		func(x, y float32) float32 { return num.Mod(x, y) },
		func(x, y float64) float64 { return num.Mod(x, y) },
		func(x, y float64) float64 { return math.Mod(x, y) })
}

func BenchmarkTanh(b *testing.B) {
	compare(b, -3, 3,
		func(x, _ float32) float32 { return num.Tanh(x) },
		func(x, _ float64) float64 { return num.Tanh(x) },
		func(x, _ float64) float64 { return math.Tanh(x) })
}

func sum[F float](x, y F) F { return x + y }
