package driver

import (
	"fmt"
	"strings"
)

// expr returns an expression of type t that is not constant.
func (a *author) expr(t string, depth int) string {
	switch {
	case t == "bool":
		return a.condition(depth)
	case depth <= 0 || a.IntN(8) == 0:
		return a.leaf(t)
	case t == "Vec":
		return a.form(t, depth, "Vec{X: <float32>, Y: <float32>}.Add(@)", "@.Add(@)", "@.Scale(<float32>)")
	case a.IntN(7) == 0:
		return fmt.Sprintf("%s(%s)", t, a.expr(a.one(a.one(a.types...), a.one(commonTypes...), a.one(allTypes...)), depth-1))
	case a.IntN(30) == 0 && a.result == "":
		return a.helper(t, depth)
	case a.IntN(25) == 0:
		return a.call(t, depth)
	case a.IntN(2) == 0:
		return a.form(t, depth, "@ + @", "@ - @", "@ * @", "@*@ + @", "@ * $", "@ + $", "$ - @", "-@",
			"min(@, @)", "max(@, @, @)", "min(@, $)", "max($, @)", "clamp(@, @, $)")
	case t == "float32":
		return a.form(t, depth, "@ / @", "@ / 2", "float32(math."+a.one(roundings...)+"(float64(@)))", "float32(float64(@) "+a.one("+", "-", "*", "/")+" float64(@))",
			"float32(float64(@) * third)", "<Vec>.Dot(<Vec>)", "<Vec>.Len()", "env.Table[<uint32>%8]", "env.Table[<int32>&7]",
			"float32(math."+a.one("Min", "Max")+"(float64(@), float64(@)))", "math.Float32frombits(<uint32>)", "[3]float32{1, 2: @}[<uint8>%3]")
	case t == "float64":
		return a.form(t, depth, "@ / @", "@ / 4", "math."+a.one(roundings...)+"(@)", "math.Min(@, @)", "math.Max(@, @)",
			"math.Copysign(@, known(@))", "env.Wide[<int>&3]", "min(@, math.Inf(<int>))")
	case a.risky && a.IntN(4) == 0:
		return a.form(t, depth, "@ / @", "@ % @", "@ << <int32>", t+"(env.Codes[<uint8>&1])")
	case t == "uint32" && a.IntN(6) == 0:
		return a.form(t, depth, "math.Float32bits(known(<float32>))")
	}
	return a.form(t, depth, "@ & @", "@ | @", "@ ^ @", "@ &^ @", "^@", "@ << 3", "@ >> 5", "@ << <uint32>", "@ >> <uint8>", "@ >> <uint64>",
		"@ << (<int> & 63)", "@ / (@ | 1)", "@ % (@ | 1)", "@ / 4", "@ % 8", "@ / 7", "@ % 10")
}

var roundings = []string{"Abs", "Sqrt", "Floor", "Ceil", "Trunc", "Round", "RoundToEven"}

// form fills in one of the forms: @ is an expression of type t, $ a constant,
// and <u> an expression of type u.
func (a *author) form(t string, depth int, forms ...string) string {
	form, text := a.one(forms...), ""
	for form != "" {
		u, rest, closed := strings.Cut(form[1:], ">")
		switch {
		case form[0] == '@':
			text += a.expr(t, depth-1)
		case form[0] == '$' && strings.HasPrefix(t, "float"):
			text += a.one("0", "1", "0.5", "(-2.75)", "third", "1e30", "1e-40")
		case form[0] == '$':
			text += a.one("0", "1", "2", "100", "127")
		case form[0] == '<' && closed && !strings.ContainsAny(u, " <"):
			text, form = text+a.expr(u, depth-1), " "+rest
		default:
			text += form[:1]
		}
		form = form[1:]
	}
	return "(" + text + ")"
}

func (a *author) leaf(t string) string {
	options := a.scope.readable[t]
	if len(options) == 0 || t != "Vec" && a.IntN(10) == 0 {
		return fmt.Sprintf("%s(%s)", t, a.leaf(a.one(commonTypes...)))
	}
	// The later ones are the entity's own.
	return options[max(a.IntN(len(options)), a.IntN(len(options)))]
}

// from returns a value of type t that depends on the number x.
func (a *author) from(t, x string) string {
	switch t {
	case "bool":
		return x + " > 1"
	case "Vec":
		return "Vec{Y: float32(" + x + ")}"
	}
	return t + "(" + x + ")"
}

func (a *author) condition(depth int) string {
	switch kind := a.IntN(12); {
	case kind == 0:
		return a.one(a.scope.readable["bool"]...)
	case kind == 1:
		return a.form("float64", 1, "math.IsNaN(@)", "math.IsInf(@, <int>)", "math.Signbit(known(@))", "<Vec> != <Vec>", "float64(<float32>) < 0.1")
	case kind < 5 && depth > 0:
		return a.form("bool", depth, "@ && @", "@ || @", "!@", "@ == @", "@ != @")
	}
	op := a.one("<", "<=", ">", ">=", "==", "!=")
	return a.form(a.one(a.types...), 1+a.IntN(2), "@ "+op+" @", "@ "+op+" $")
}

// helper declares a function with result t, and returns a call of it.
func (a *author) helper(t string, depth int) string {
	name, u := a.name("helper"), a.one(a.types...)
	call := a.form(t, depth, name+"(@, <"+u+">, env.F32, <Vec>, <bool>)")
	handles, passed := "", ""
	if a.world != nil {
		handles, passed = worldHandles, passedHandles
	}
	call = strings.Replace(call, name+"(", name+"("+passed+"env.Self(), ", 1)

	outer, loops := a.scope, a.loops
	a.scope, a.loops, a.result = scope{map[string][]string{}, map[string][]string{}}, nil, t
	for _, p := range [][2]string{{t, "x"}, {u, "y"}, {"float32", "z"}, {"Vec", "v"}, {"bool", "b"}} {
		a.scope.add(p[0], p[1], true)
	}
	for _, p := range [][2]string{{"float64", "env.F64"}, {"int32", "env.I32"}, {"uint32", "env.U32"}} {
		a.scope.add(p[0], p[1], false)
	}
	body := a.block(2, 1+a.IntN(2)) + "return " + a.expr(t, 2)
	a.scope, a.loops, a.result = outer, loops, ""
	fmt.Fprintf(&a.decls, "\nfunc %s(%[5]senv *Env, x %[2]s, y %s, z float32, v Vec, b bool) %[2]s {\n%[4]s\n}\n", name, t, u, body, handles)
	return call
}
