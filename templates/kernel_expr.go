package templates

import (
	"fmt"
	"go/token"
	"math"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

var boolOperators = map[ir.Op]token.Token{ir.And: token.LAND, ir.Or: token.LOR, ir.Xor: token.NEQ}

// What a comparison becomes when it is negated, and when its operands are swapped.
var (
	opposites = map[token.Token]token.Token{token.EQL: token.NEQ, token.LSS: token.GEQ, token.LEQ: token.GTR}
	mirrors   = map[token.Token]token.Token{token.LSS: token.GTR, token.LEQ: token.GEQ, token.GTR: token.LSS, token.GEQ: token.LEQ}
)

// An expression is Go code, and how tightly it binds.
type expression struct {
	*jen.Statement
	precedence int
}

func primary(x *jen.Statement) expression { return expression{x, token.HighestPrec} }

// under returns x for use by an operator of this precedence.
func (x expression) under(precedence int) *jen.Statement {
	if x.precedence < precedence {
		return jen.Parens(x.Statement)
	}
	return x.Statement
}

func infix(x expression, op token.Token, y expression) expression {
	return expression{x.under(op.Precedence()).Op(op.String()).Add(y.under(op.Precedence() + 1)), op.Precedence()}
}

func prefix(op token.Token, x expression) expression {
	return expression{jen.Op(op.String()).Add(x.under(token.HighestPrec)), token.UnaryPrec}
}

// converted returns x, of type from, as a to.
func converted(to, from ir.Type, x jen.Code) *jen.Statement {
	if to == from {
		return jen.Add(x)
	}
	return jen.Id(to.String()).Call(x)
}

// untyped returns v as an untyped constant, or "" if there is none for it on every machine.
func untyped(v *ir.Value) string {
	x := v.Type.Float(v.Bits)
	if v.Op != ir.Const || !v.Type.Portable(v.Bits) || v.Type.IsFloat() && (math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x)) {
		return ""
	}
	return v.Type.Format(v.Bits)
}

// operand returns an expression of v's type.
func (t *twin) operand(v *ir.Value) expression {
	bits := jen.Id(fmt.Sprintf("%#x", v.Bits))
	switch text := untyped(v); {
	case t.inlined[v]:
		return t.expr(v)
	case v.Op != ir.Const:
		return primary(t.local(v))
	case v.Type == ir.Bool:
		return primary(jen.Id(text))
	case text != "":
		return primary(jen.Id(v.Type.String()).Call(jen.Id(text)))
	case v.Type.IsFloat():
		return primary(fromBits(v.Type, bits))
	}
	return primary(jen.Id(v.Type.String()).Call(impl("Variable").Types(jen.Uint64()).Call(bits)))
}

// assigned is operand for a place that gives a constant its type.
func (t *twin) assigned(v *ir.Value) expression {
	if text := untyped(v); text != "" {
		return primary(jen.Id(text))
	}
	return t.operand(v)
}

// variable is operand, but never a constant, which the compiler would check and fold exactly.
func (t *twin) variable(v *ir.Value) expression {
	if untyped(v) != "" {
		return primary(impl("Variable").Call(t.operand(v)))
	}
	return t.operand(v)
}

func fromBits(t ir.Type, bits jen.Code) *jen.Statement {
	return jen.Qual("math", fmt.Sprintf("Float%dfrombits", 8*t.Size())).Call(bits)
}

// expr returns the expression that computes v, which is no Select.
func (t *twin) expr(v *ir.Value) expression {
	switch op, isOperator := ir.Operators[v.Op]; {
	case v.Op == ir.Not && v.Type == ir.Bool:
		return t.negation(v.Args[0])
	case v.Op == ir.InRange:
		return t.binary(v, token.LSS)
	case v.Op == ir.Go && v.Code.Entity:
		return primary(impl("EntityBits").Call(t.code(v)))
	case v.Op == ir.Go:
		return primary(t.code(v))
	case t.opaque[v]:
		return primary(impl("Opaque").Call(t.call(v)))
	case !isOperator:
		return primary(t.call(v))
	case len(v.Args) == 1:
		return prefix(op, t.variable(v.Args[0]))
	case v.Args[0].Type == ir.Bool:
		return t.binary(v, boolOperators[v.Op])
	case v.Type.IsFloat() && (v.Op == ir.Mul || v.Op == ir.Div):
		// The conversion forbids fusing a product with a sum. A quotient needs it
		// too, as the compiler turns some into products.
		return primary(jen.Id(v.Type.String()).Call(t.binary(v, op)))
	default:
		return t.binary(v, op)
	}
}

// negation returns !v. Of floats, which may be NaN, only == has an opposite.
func (t *twin) negation(v *ir.Value) expression {
	switch opposite, compares := opposites[ir.Operators[v.Op]]; {
	case !t.inlined[v]:
	case v.Op == ir.Not:
		return t.operand(v.Args[0])
	case v.Op == ir.InRange:
		return t.binary(v, token.GEQ)
	case compares && (v.Op == ir.Eq || !v.Args[0].Type.IsFloat()):
		return t.binary(v, opposite)
	}
	return prefix(token.NOT, t.operand(v))
}

// binary joins v's two arguments with op.
func (t *twin) binary(v *ir.Value, op token.Token) expression {
	x, y := v.Args[0], v.Args[1]
	switch mirror, ordered := mirrors[op]; {
	case v.Op == ir.InRange:
		return infix(primary(converted(ir.Uint64, x.Type, t.variable(x))), op, primary(jen.Uint64().Call(t.assigned(y))))
	case untyped(y) != "":
		return infix(t.variable(x), op, t.assigned(y))
	case ordered && x.Op == ir.Const:
		return infix(t.operand(y), mirror, t.assigned(x))
	case v.Op == ir.Shl || v.Op == ir.Shr:
		return infix(t.operand(x), op, t.operand(y))
	}
	return infix(t.assigned(x), op, t.operand(y))
}

// call returns the expression for a value that is not an operator's.
func (t *twin) call(v *ir.Value) *jen.Statement {
	var args []jen.Code
	for _, a := range v.Args {
		args = append(args, t.variable(a))
	}
	if v.Place != nil {
		field := t.path(v.Place.Root, v.Place.Steps, func(n int) jen.Code { return args[n] })
		if v.Place.Named {
			return jen.Id(v.Type.String()).Call(field)
		}
		return field
	}
	from := v.Args[0].Type
	switch {
	case v.Op.IsElementary():
		return t.num(v.Op.Func()).Call(t.operands(v.Args)...)
	case v.Op == ir.Min || v.Op == ir.Max:
		return impl(v.Op.Func()).Call(t.operand(v.Args[0]), t.assigned(v.Args[1]))
	case v.Op == ir.Bitcast && v.Type.IsFloat():
		return fromBits(v.Type, args[0])
	case v.Op == ir.Bitcast:
		return jen.Qual("math", fmt.Sprintf("Float%dbits", 8*from.Size())).Call(args[0])
	case v.Op == ir.Convert && (!from.IsFloat() || v.Type.IsFloat()):
		return converted(v.Type, from, args[0])
	case v.Op == ir.Convert && v.Type == ir.Int32:
		return impl("ToInt32").Call(converted(ir.Float64, from, args[0]))
	case v.Op == ir.Convert:
		return converted(v.Type, ir.Int64, impl("ToInt64").Call(converted(ir.Float64, from, args[0])))
	}
	for i := range args { // the rest are named after functions of package math
		args[i] = converted(ir.Float64, from, args[i])
	}
	return converted(from, ir.Float64, jen.Qual("math", v.Op.Func()).Call(args...))
}

func (t *twin) num(function string) *jen.Statement { return t.qual(ir.NumPath, "num", function) }

func (t *twin) operands(values []*ir.Value) (code []jen.Code) {
	for _, v := range values {
		code = append(code, t.operand(v))
	}
	return code
}
