package lower

import (
	"go/ast"
	"math"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// A stream is an entity's *ecs.Rand. Its methods give the runtime's numbers, which no
// release changes, by steps that suit vector instructions; the fuzzer holds them to that.
type stream struct {
	*lowerer
	state *vectorize.Var
}

// seed returns the variable that holds the state of the i'th parameter, a *ecs.Rand.
func (l *lowerer) seed(i int) *vectorize.Var {
	root := &ir.Root{Param: i, Name: l.system.Params[i].Name, Column: true, Size: 8}
	entity := l.Local(l.Field(&ir.Place{Root: root, Steps: []ir.Step{{Kind: ir.Field, Name: ir.EntityBits, OfEntity: true}}, Type: ir.Uint64}))
	key := l.Fetch(&ir.Place{Root: l.companion(i), Type: ir.Uint64}, nil)
	state := l.Local(stream{lowerer: l}.mix(l.Op(ir.Xor, ir.Uint64, key, entity), 64))
	state.Name = "state"
	return state
}

func (l *lowerer) randMethod(e *ast.SelectorExpr, state *vectorize.Var) native {
	s := stream{l, state}
	plain := map[string]func() *vectorize.Var{
		"Uint64": func() *vectorize.Var { return s.next(64) }, "Uint": func() *vectorize.Var { return s.next(64) },
		"Int64":  func() *vectorize.Var { return s.next(63) },
		"Int":    func() *vectorize.Var { return s.shift(ir.Shr, s.Op(ir.Convert, ir.Uint, s.next(64)), 1) },
		"Uint32": func() *vectorize.Var { return s.next(32) }, "Int32": func() *vectorize.Var { return s.next(31) },
		"Float32": s.float32, "Float64": s.float64, "ExpFloat64": s.exponential, "NormFloat64": s.normal,
	}[e.Sel.Name]
	if e.Sel.Name == "Shuffle" || e.Sel.Name == "Perm" {
		l.refuse(e, "it calls %s, which has no vector form; draw indices with IntN, or remove simd", e.Sel.Name)
	}
	return func(e *ast.CallExpr, args []*object) []*object {
		var v *vectorize.Var
		if plain != nil {
			v = plain()
		} else {
			v = s.below(l.scalar(e, args[0]))
		}
		t := l.typeOf(e)
		return []*object{{typ: t, v: l.Op(ir.Convert, l.basic(e, t), v)}}
	}
}

func (s stream) integer(op ir.Op, x, y *vectorize.Var) *vectorize.Var {
	return s.Op(op, ir.Uint64, x, y)
}

func (s stream) with(op ir.Op, x *vectorize.Var, y uint64) *vectorize.Var {
	return s.integer(op, x, s.Const(ir.Uint64, y))
}

// mix returns the top bits of SplitMix64's output for a state.
func (s stream) mix(z *vectorize.Var, bits uint64) *vectorize.Var {
	z = s.with(ir.Mul, s.integer(ir.Xor, z, s.shift(ir.Shr, z, 30)), 0xbf58476d1ce4e5b9)
	z = s.with(ir.Mul, s.integer(ir.Xor, z, s.shift(ir.Shr, z, 27)), 0x94d049bb133111eb)
	if bits > 31 { // this step leaves the top 31 alone
		z = s.integer(ir.Xor, z, s.shift(ir.Shr, z, 31))
	}
	return s.shift(ir.Shr, z, 64-bits)
}

// next draws a Uint64 of so many random bits.
func (s stream) next(bits uint64) *vectorize.Var {
	state := s.with(ir.Add, s.Local(s.state), 0x9e3779b97f4a7c15)
	s.Set(s.state, state)
	return s.mix(state, bits)
}

// scaled returns x times a power of two. x fits an int32, from which every back end converts quickly.
func (s stream) scaled(t ir.Type, x *vectorize.Var, by float64) *vectorize.Var {
	return s.Op(ir.Mul, t, s.Op(ir.Convert, t, s.Op(ir.Convert, ir.Int32, x)), s.Const(t, t.FloatBits(by)))
}

func (s stream) float32() *vectorize.Var { return s.scaled(ir.Float32, s.next(24), 0x1p-24) }

func (s stream) float64() *vectorize.Var {
	x := s.next(53)
	return s.real(ir.Add, s.scaled(ir.Float64, s.shift(ir.Shr, x, 26), 0x1p-27), s.scaled(ir.Float64, s.with(ir.And, x, 1<<26-1), 0x1p-53))
}

// below draws a Uint64 that is less than n.
func (s stream) below(n *vectorize.Var) *vectorize.Var {
	s.Require(s.Op(ir.Lt, ir.Bool, s.Const(n.Type, 0), n))
	bound := s.Op(ir.Convert, ir.Uint64, n)
	x := s.Local(s.next(64))
	lowWordUnder := func(limit *vectorize.Var) *vectorize.Var {
		return s.Op(ir.Lt, ir.Bool, s.integer(ir.Mul, s.Local(x), bound), limit)
	}
	s.If(lowWordUnder(bound), func() {
		unfair := s.integer(ir.Rem, s.Op(ir.Neg, ir.Uint64, bound), bound)
		s.Retry(func(done *vectorize.Label) {
			s.If(s.not(lowWordUnder(unfair)), func() { s.Exit(done) }, nil)
			s.Set(x, s.next(64))
		})
	}, nil)
	bits, isConst := n.Const()
	return s.highWord(s.Local(x), bound, n.Type.Size() == 4 || isConst && bits <= math.MaxUint32)
}

// highWord returns the top half of the 128-bit product of x and y. With narrow set, y has 32 bits.
func (s stream) highWord(x, y *vectorize.Var, narrow bool) *vectorize.Var {
	low := func(v *vectorize.Var) *vectorize.Var { return s.with(ir.And, v, math.MaxUint32) }
	high := func(v *vectorize.Var) *vectorize.Var { return s.shift(ir.Shr, v, 32) }
	middle := s.integer(ir.Add, s.integer(ir.Mul, high(x), low(y)), high(s.integer(ir.Mul, low(x), low(y))))
	if narrow {
		return high(middle)
	}
	carry := high(s.integer(ir.Add, low(middle), s.integer(ir.Mul, low(x), high(y))))
	return s.integer(ir.Add, s.integer(ir.Add, s.integer(ir.Mul, high(x), high(y)), high(middle)), carry)
}

func (s stream) real(op ir.Op, args ...*vectorize.Var) *vectorize.Var {
	return s.Op(op, ir.Float64, args...)
}

func (s stream) number(x float64) *vectorize.Var { return float(s.Program, x) }

func (s stream) exponential() *vectorize.Var {
	u := s.Local(s.number(0))
	s.Retry(func(done *vectorize.Label) {
		s.Set(u, s.float64())
		s.If(s.Op(ir.Lt, ir.Bool, s.number(0), s.Local(u)), func() { s.Exit(done) }, nil)
	})
	return s.real(ir.Neg, s.log(s.Local(u)))
}

func (s stream) normal() *vectorize.Var {
	zero, one := s.number(0), s.number(1)
	x, square := s.Local(zero), s.Local(one)
	s.Retry(func(done *vectorize.Label) {
		coordinate := func() *vectorize.Var { return s.real(ir.Sub, s.real(ir.Mul, s.number(2), s.float64()), one) }
		u := coordinate()
		v := coordinate()
		sum := s.real(ir.Add, s.real(ir.Mul, u, u), s.real(ir.Mul, v, v))
		s.Set(x, u)
		s.Set(square, sum)
		s.If(s.Op(ir.And, ir.Bool, s.Op(ir.Lt, ir.Bool, zero, sum), s.Op(ir.Lt, ir.Bool, sum, one)), func() { s.Exit(done) }, nil)
	})
	x, square = s.Local(x), s.Local(square)
	return s.real(ir.Mul, x, s.real(ir.Sqrt, s.real(ir.Div, s.real(ir.Mul, s.number(-2), s.log(square)), square)))
}

// log is the runtime's own logarithm, for a positive x that is not denormal.
func (s stream) log(x *vectorize.Var) *vectorize.Var {
	const fractionBits, halfExponent = 52, 1022
	bits := s.Op(ir.Bitcast, ir.Uint64, x)
	exponent := s.real(ir.Sub, s.scaled(ir.Float64, s.shift(ir.Shr, bits, fractionBits), 1), s.number(halfExponent))
	m := s.real(ir.Bitcast, s.with(ir.Or, s.with(ir.And, bits, 1<<fractionBits-1), halfExponent<<fractionBits))
	one, two := s.number(1), s.number(2)
	small := s.Op(ir.Lt, ir.Bool, m, s.number(math.Sqrt2/2))
	m = s.real(ir.Select, small, s.real(ir.Mul, two, m), m)
	exponent = s.real(ir.Select, small, s.real(ir.Sub, exponent, one), exponent)
	z := s.real(ir.Div, s.real(ir.Sub, m, one), s.real(ir.Add, m, one))
	square, sum := s.real(ir.Mul, z, z), s.number(1.0/23)
	for k := 21.0; k >= 1; k -= 2 {
		sum = s.real(ir.Add, s.real(ir.Mul, sum, square), s.number(1/k))
	}
	return s.real(ir.Add, s.real(ir.Mul, s.real(ir.Mul, two, z), sum), s.real(ir.Mul, exponent, s.number(math.Ln2)))
}
