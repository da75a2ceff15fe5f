package lower

import (
	"math"
	"time"

	"github.com/ecsgen/ecsgen/internal/kernel"
)

// An intrinsic computes a function of the standard library, to the bit.
type intrinsic func(p *kernel.Program, args []*kernel.Var) *kernel.Var

var intrinsics = map[string]intrinsic{
	"math.Abs":              direct(kernel.Abs, kernel.Float64),
	"math.Ceil":             direct(kernel.Ceil, kernel.Float64),
	"math.Copysign":         direct(kernel.Copysign, kernel.Float64),
	"math.Float32bits":      direct(kernel.Bitcast, kernel.Uint32),
	"math.Float32frombits":  direct(kernel.Bitcast, kernel.Float32),
	"math.Float64bits":      direct(kernel.Bitcast, kernel.Uint64),
	"math.Float64frombits":  direct(kernel.Bitcast, kernel.Float64),
	"math.Floor":            direct(kernel.Floor, kernel.Float64),
	"math.Inf":              inf,
	"math.IsInf":            isInf,
	"math.IsNaN":            isNaN,
	"math.Max":              extreme(kernel.Max, math.Inf(1)),
	"math.Min":              extreme(kernel.Min, math.Inf(-1)),
	"math.NaN":              func(p *kernel.Program, _ []*kernel.Var) *kernel.Var { return float(p, math.NaN()) },
	"math.Round":            round,
	"math.RoundToEven":      direct(kernel.RoundToEven, kernel.Float64),
	"math.Signbit":          signbit,
	"math.Sqrt":             direct(kernel.Sqrt, kernel.Float64),
	"math.Trunc":            direct(kernel.Trunc, kernel.Float64),
	"time.Duration.Seconds": seconds,
}

func direct(op kernel.Op, t kernel.Type) intrinsic {
	return func(p *kernel.Program, args []*kernel.Var) *kernel.Var { return p.Op(op, t, args...) }
}

func float(p *kernel.Program, x float64) *kernel.Var {
	return p.Const(kernel.Float64, math.Float64bits(x))
}

func test(p *kernel.Program, op kernel.Op, args ...*kernel.Var) *kernel.Var {
	return p.Op(op, kernel.Bool, args...)
}

func inf(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	negative := test(p, kernel.Lt, args[0], p.Const(kernel.Int, 0))
	return p.Op(kernel.Select, kernel.Float64, negative, float(p, math.Inf(-1)), float(p, math.Inf(1)))
}

func isInf(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	x, sign, zero := args[0], args[1], p.Const(kernel.Int, 0)
	above := test(p, kernel.And, test(p, kernel.Le, zero, sign), test(p, kernel.Eq, x, float(p, math.Inf(1))))
	below := test(p, kernel.And, test(p, kernel.Le, sign, zero), test(p, kernel.Eq, x, float(p, math.Inf(-1))))
	return test(p, kernel.Or, above, below)
}

func isNaN(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	return test(p, kernel.Not, test(p, kernel.Eq, args[0], args[0]))
}

func signbit(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	return test(p, kernel.Lt, p.Op(kernel.Copysign, kernel.Float64, float(p, 1), args[0]), float(p, 0))
}

// extreme is math.Min or math.Max, where an infinity wins even over NaN.
func extreme(op kernel.Op, winner float64) intrinsic {
	return func(p *kernel.Program, args []*kernel.Var) *kernel.Var {
		w := float(p, winner)
		wins := test(p, kernel.Or, test(p, kernel.Eq, args[0], w), test(p, kernel.Eq, args[1], w))
		return p.Op(kernel.Select, kernel.Float64, wins, w, p.Op(op, kernel.Float64, args...))
	}
}

func round(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	const t = kernel.Float64
	x := args[0]
	whole := p.Op(kernel.Trunc, t, x)
	away := test(p, kernel.Le, float(p, 0.5), p.Op(kernel.Abs, t, p.Op(kernel.Sub, t, x, whole)))
	return p.Op(kernel.Select, t, away, p.Op(kernel.Add, t, whole, p.Op(kernel.Copysign, t, float(p, 1), x)), whole)
}

func seconds(p *kernel.Program, args []*kernel.Var) *kernel.Var {
	const t = kernel.Float64
	part := func(op kernel.Op) *kernel.Var {
		return p.Op(kernel.Convert, t, p.Op(op, kernel.Int64, args[0], p.Const(kernel.Int64, uint64(time.Second))))
	}
	return p.Op(kernel.Add, t, part(kernel.Div), p.Op(kernel.Div, t, part(kernel.Rem), float(p, float64(time.Second))))
}
