package templates

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/kernel"
)

var operators = map[kernel.Op]string{
	kernel.Add: "+", kernel.Sub: "-", kernel.Mul: "*", kernel.Div: "/", kernel.Rem: "%",
	kernel.And: "&", kernel.Or: "|", kernel.Xor: "^", kernel.Shl: "<<", kernel.Shr: ">>",
	kernel.Neg: "-", kernel.Not: "^", kernel.Eq: "==", kernel.Lt: "<", kernel.Le: "<=",
}

var boolOperators = map[kernel.Op]string{kernel.And: "&&", kernel.Or: "||", kernel.Xor: "!=", kernel.Not: "!"}

var mathFunctions = map[kernel.Op]string{
	kernel.Abs: "Abs", kernel.Sqrt: "Sqrt", kernel.Floor: "Floor", kernel.Ceil: "Ceil",
	kernel.Trunc: "Trunc", kernel.RoundToEven: "RoundToEven", kernel.Copysign: "Copysign",
}

// converted returns x, of type from, as a to.
func converted(to, from kernel.Type, x jen.Code) *jen.Statement {
	if to == from {
		return jen.Add(x)
	}
	return jen.Id(to.String()).Call(x)
}

// untyped returns v as an untyped constant, or "" if there is none for it on every machine.
func untyped(v *kernel.Value) string {
	switch t := v.Type; {
	case v.Op != kernel.Const || !t.Portable(v.Bits):
		return ""
	case t == kernel.Bool:
		return strconv.FormatBool(v.Bits == 1)
	case t.IsSigned():
		return strconv.FormatInt(int64(v.Bits), 10)
	case t.IsInteger():
		return strconv.FormatUint(v.Bits, 10)
	}
	x := v.Type.Float(v.Bits)
	if math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', -1, int(8*v.Type.Size()))
}

// operand returns an expression of v's type.
func (t *twin) operand(v *kernel.Value) *jen.Statement {
	switch text := untyped(v); {
	case v.Op != kernel.Const:
		return t.local(v)
	case v.Type == kernel.Bool:
		return jen.Id(text)
	case text != "":
		return jen.Id(v.Type.String()).Call(jen.Id(text))
	}
	bits := jen.Id(fmt.Sprintf("%#x", v.Bits))
	if v.Type.IsFloat() {
		return fromBits(v.Type, bits)
	}
	return jen.Id(v.Type.String()).Call(impl("Variable").Types(jen.Uint64()).Call(bits))
}

func fromBits(t kernel.Type, bits jen.Code) *jen.Statement {
	return jen.Qual("math", fmt.Sprintf("Float%dfrombits", 8*t.Size())).Call(bits)
}

// variable is operand, but never a constant, which the compiler would check and fold exactly.
func (t *twin) variable(v *kernel.Value) *jen.Statement {
	if untyped(v) != "" {
		return impl("Variable").Call(t.operand(v))
	}
	return t.operand(v)
}

// operands returns v's arguments, not all of them constants.
func (t *twin) operands(v *kernel.Value) []jen.Code {
	var args []jen.Code
	for _, a := range v.Args {
		args = append(args, t.operand(a))
	}
	if !slices.ContainsFunc(v.Args, func(a *kernel.Value) bool { return untyped(a) == "" }) {
		args[0] = t.variable(v.Args[0])
	}
	return args
}

// expr returns the expression that computes v, which is no Select.
func (t *twin) expr(v *kernel.Value) jen.Code {
	if v.Op == kernel.Load || v.Op == kernel.Fetch {
		return jen.Id(v.Type.String()).Call(t.path(v.Place.Root, v.Place.Steps, func(n int) jen.Code {
			if v.Guard != nil {
				return t.variable(v.Args[n])
			}
			return t.operand(v.Args[n])
		}))
	}
	args, from := t.operands(v), v.Args[0].Type
	switch v.Op {
	case kernel.Min:
		return impl("Min").Call(args...)
	case kernel.Max:
		return impl("Max").Call(args...)
	case kernel.InRange:
		return converted(kernel.Uint64, from, t.variable(v.Args[0])).Op("<").Uint64().Call(args[1])
	case kernel.Bitcast:
		if v.Type.IsFloat() {
			return fromBits(v.Type, args[0])
		}
		return jen.Qual("math", fmt.Sprintf("Float%dbits", 8*from.Size())).Call(args[0])
	case kernel.Convert:
		switch {
		case !from.IsFloat() || v.Type.IsFloat():
			return converted(v.Type, from, args[0])
		case v.Type == kernel.Int32:
			return impl("ToInt32").Call(converted(kernel.Float64, from, args[0]))
		}
		return converted(v.Type, kernel.Int64, impl("ToInt64").Call(converted(kernel.Float64, from, args[0])))
	}
	if name, ok := mathFunctions[v.Op]; ok {
		for i := range args {
			args[i] = converted(kernel.Float64, from, args[i])
		}
		return converted(from, kernel.Float64, jen.Qual("math", name).Call(args...))
	}
	return t.operator(v, args)
}

func (t *twin) operator(v *kernel.Value, args []jen.Code) jen.Code {
	op := operators[v.Op]
	if v.Args[0].Type == kernel.Bool {
		op = boolOperators[v.Op]
	}
	if len(args) == 1 {
		return jen.Op(op).Add(args[0])
	}
	if text := untyped(v.Args[1]); text != "" {
		args[1] = jen.Id(text)
	}
	x := jen.Add(args[0]).Op(op).Add(args[1])
	// The conversion forbids fusing a product with a sum. A quotient needs it
	// too, as the compiler turns some into products.
	if v.Type.IsFloat() && (v.Op == kernel.Mul || v.Op == kernel.Div) {
		return jen.Id(v.Type.String()).Call(x)
	}
	return x
}
