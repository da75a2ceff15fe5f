package lower

import (
	"go/ast"
	"math"
	"time"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// An intrinsic computes a function that cannot be inlined, to the bit.
type intrinsic func(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var

var intrinsics = map[string]intrinsic{
	"math.Abs":              direct(ir.Abs, ir.Float64),
	"math.Ceil":             direct(ir.Ceil, ir.Float64),
	"math.Copysign":         direct(ir.Copysign, ir.Float64),
	"math.Float32bits":      direct(ir.Bitcast, ir.Uint32),
	"math.Float32frombits":  direct(ir.Bitcast, ir.Float32),
	"math.Float64bits":      direct(ir.Bitcast, ir.Uint64),
	"math.Float64frombits":  direct(ir.Bitcast, ir.Float64),
	"math.Floor":            direct(ir.Floor, ir.Float64),
	"math.Inf":              inf,
	"math.IsInf":            isInf,
	"math.IsNaN":            isNaN,
	"math.Max":              extreme(ir.Max, math.Inf(1)),
	"math.Min":              extreme(ir.Min, math.Inf(-1)),
	"math.NaN":              func(p *vectorize.Program, _ []*vectorize.Var) *vectorize.Var { return float(p, math.NaN()) },
	"math.Round":            round,
	"math.RoundToEven":      direct(ir.RoundToEven, ir.Float64),
	"math.Signbit":          signbit,
	"math.Sqrt":             direct(ir.Sqrt, ir.Float64),
	"math.Trunc":            direct(ir.Trunc, ir.Float64),
	"time.Duration.Seconds": seconds,

	// These are assembly, recursive or unsafe, and the rest of the package is built on them.
	math32 + ".Ceil":            direct(ir.Ceil, ir.Float32),
	math32 + ".Float32bits":     direct(ir.Bitcast, ir.Uint32),
	math32 + ".Float32frombits": direct(ir.Bitcast, ir.Float32),
	math32 + ".Floor":           direct(ir.Floor, ir.Float32),
	math32 + ".Sqrt":            direct(ir.Sqrt, ir.Float32),
	math32 + ".Trunc":           direct(ir.Trunc, ir.Float32),
}

func init() {
	for _, size := range []string{"", "8", "16", "32", "64"} {
		intrinsics["math/bits.Len"+size] = bitLength
		intrinsics["math/bits.OnesCount"+size] = onesCount
		intrinsics["math/bits.TrailingZeros"+size] = trailingZeros
	}
}

const math32 = "github.com/chewxy/math32"

// guardMath32 guards that package, even for a function that is not inlined from its source.
func (l *lowerer) guardMath32(n ast.Node, name string) {
	pkg, err := l.source(math32)
	if err == nil {
		if fn := findFunction(pkg, name); fn != nil {
			err = l.guardFile(pkg, fn.file)
		}
	}
	if err != nil {
		l.refuseCode(n, "it calls math32.%s, but %v", name, err)
	}
}

func direct(op ir.Op, t ir.Type) intrinsic {
	return func(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var { return p.Op(op, t, args...) }
}

func float(p *vectorize.Program, x float64) *vectorize.Var {
	return p.Const(ir.Float64, math.Float64bits(x))
}

func test(p *vectorize.Program, op ir.Op, args ...*vectorize.Var) *vectorize.Var {
	return p.Op(op, ir.Bool, args...)
}

func inf(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	negative := test(p, ir.Lt, args[0], p.Const(ir.Int, 0))
	return p.Op(ir.Select, ir.Float64, negative, float(p, math.Inf(-1)), float(p, math.Inf(1)))
}

func isInf(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	x, sign, zero := args[0], args[1], p.Const(ir.Int, 0)
	above := test(p, ir.And, test(p, ir.Le, zero, sign), test(p, ir.Eq, x, float(p, math.Inf(1))))
	below := test(p, ir.And, test(p, ir.Le, sign, zero), test(p, ir.Eq, x, float(p, math.Inf(-1))))
	return test(p, ir.Or, above, below)
}

func isNaN(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	return test(p, ir.Not, test(p, ir.Eq, args[0], args[0]))
}

func signbit(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	return test(p, ir.Lt, p.Op(ir.Copysign, ir.Float64, float(p, 1), args[0]), float(p, 0))
}

// extreme is math.Min or math.Max, where an infinity wins even over NaN.
func extreme(op ir.Op, winner float64) intrinsic {
	return func(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
		w := float(p, winner)
		wins := test(p, ir.Or, test(p, ir.Eq, args[0], w), test(p, ir.Eq, args[1], w))
		return p.Op(ir.Select, ir.Float64, wins, w, p.Op(op, ir.Float64, args...))
	}
}

func round(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	const t = ir.Float64
	x := args[0]
	whole := p.Op(ir.Trunc, t, x)
	away := test(p, ir.Le, float(p, 0.5), p.Op(ir.Abs, t, p.Op(ir.Sub, t, x, whole)))
	return p.Op(ir.Select, t, away, p.Op(ir.Add, t, whole, p.Op(ir.Copysign, t, float(p, 1), x)), whole)
}

// bitLength searches by halves, where package bits has a table.
func bitLength(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	x, t := args[0], args[0].Type
	length := p.Const(t, 0)
	for half := uint64(4 * t.Size()); half > 0; half /= 2 {
		upper := p.Op(ir.Shr, t, x, p.Const(ir.Uint32, half))
		short := test(p, ir.Eq, upper, p.Const(t, 0))
		x = p.Op(ir.Select, t, short, x, upper)
		length = p.Op(ir.Select, t, short, length, p.Op(ir.Add, t, length, p.Const(t, half)))
	}
	return p.Op(ir.Convert, ir.Int, p.Op(ir.Add, t, length, x))
}

// onesCount adds up neighbouring fields of 1, 2, 4 and more bits.
func onesCount(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	x, t := args[0], args[0].Type
	for width := uint64(1); width < uint64(8*t.Size()); width *= 2 {
		alternate := p.Const(t, math.MaxUint64/(1<<width+1))
		upper := p.Op(ir.Shr, t, x, p.Const(ir.Uint32, width))
		x = p.Op(ir.Add, t, p.Op(ir.And, t, x, alternate), p.Op(ir.And, t, upper, alternate))
	}
	return p.Op(ir.Convert, ir.Int, x)
}

// trailingZeros counts the bits that subtracting one sets.
func trailingZeros(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	x, t := args[0], args[0].Type
	return onesCount(p, []*vectorize.Var{p.Op(ir.And, t, p.Op(ir.Not, t, x), p.Op(ir.Sub, t, x, p.Const(t, 1)))})
}

func seconds(p *vectorize.Program, args []*vectorize.Var) *vectorize.Var {
	const t = ir.Float64
	part := func(op ir.Op) *vectorize.Var {
		return p.Op(ir.Convert, t, p.Op(op, ir.Int64, args[0], p.Const(ir.Int64, uint64(time.Second))))
	}
	return p.Op(ir.Add, t, part(ir.Div), p.Op(ir.Div, t, part(ir.Rem), float(p, float64(time.Second))))
}
