package driver

import (
	"fmt"
	"strings"
)

// everyOperation returns systems that do each operation and conversion of each
// type, which random ones reach only by luck: on an entity's own numbers, on a
// loop's, and on constants that the compiler sees as variables.
func everyOperation() string {
	var b strings.Builder
	for _, t := range allTypes {
		forms := []string{"x + y", "x - y", "x * y", "-x", "min(x, y)", "max(x, y)", "min(x, 3)", "max(0, y)", "x / 7", "x / 4"}
		if strings.HasPrefix(t, "float") {
			forms = append(forms, "x / y", "x*y + x", "T(math.Min(float64(x), float64(y)))", "T(math.Max(float64(x), float64(y)))",
				"T(math.Copysign(float64(x), float64(known(y))))", "T(math.Inf(-1))", "T(math.Float64frombits(math.Float64bits(float64(known(x))) >> 1))")
			for _, f := range roundings {
				forms = append(forms, "T(math."+f+"(float64(x)))")
			}
		} else {
			forms = append(forms, "x & y", "x | y", "x ^ y", "x &^ y", "^x", "x / (y | 1)", "x % (y | 1)", "x % 8", "x / ^T(0)", "x % ^T(0)",
				"x << uint8(y)", "x >> uint8(y)", "x << uint64(y)", "x >> uint(y)", "x << 5", "x >> 5", "x >> (y & 63)")
		}
		var fields, body strings.Builder
		add := func(result, form string) {
			fmt.Fprintf(&body, "r.F%d = %s\n", fields.Len(), strings.ReplaceAll(form, "T(", t+"("))
			fmt.Fprintf(&fields, "F%d %s\n", fields.Len(), result)
		}
		for _, form := range forms {
			add(t, form)
		}
		for _, op := range []string{"<", "<=", ">", ">=", "==", "!="} {
			add("bool", "x "+op+" y")
		}
		for _, to := range allTypes {
			add(to, to+"(x)")
			add("float64", "float64("+to+"(y))")
		}
		b.WriteString(strings.NewReplacer("#", t, "FIELDS", fields.String(), "BODY", body.String()).Replace(`
//ecs:component
type Results_# struct {
FIELDS}

//ecs:component
type Operands_# struct{ X, Y # }

//ecs:resource
type List_# struct{ Of [][1]Operands_# }

func (r *Results_#) compute(x, y #) {
BODY}

//ecs:system simd
func Varying_#(r *Results_#, o Operands_#) { r.compute(o.X, o.Y) }

//ecs:system simd
func Uniform_#(r *Results_#, list List_#) {
	for i := range list.Of {
		for j := 0; j < min(i, 1); j++ {
			r.compute(list.Of[i][j].X, list.Of[i][j].Y)
		}
	}
}

//ecs:system simd
func Constant_#(r *Results_#) {
	x := #(101)
	if x > 0 && ` + fmt.Sprint(t[0] != 'f') + ` {
		x = -x
	}
	r.compute(x, 70)
}
`))
	}
	return b.String()
}

// everyLayout returns systems that change some of the words of rows of each
// size, with and without a neighbour that may not be written back.
func everyLayout() string {
	var b strings.Builder
	for words := 1; words <= 9; words++ {
		for variant, changed := range []int{0b111111111, 0b101110110, 0b010001101} {
			name, extra := fmt.Sprintf("%d_%d", words, variant), ""
			if variant == 2 {
				extra = "Bytes [4]byte"
			}
			fmt.Fprintf(&b, "\n//ecs:component\ntype Row%s struct{ W [%d]int32; %s }\n", name, words, extra)
			fmt.Fprintf(&b, "\n//ecs:system simd\nfunc Words%s(r *Row%[1]s, k Key) {\nold := r.W\n_ = old\n", name)
			for w := range words {
				if changed>>w&1 == 1 {
					fmt.Fprintf(&b, "r.W[%d] = old[%d] + k.B\n", w, words-1-w)
				}
			}
			b.WriteString("}\n")
		}
	}
	return b.String() + "\n//ecs:component\ntype Key struct{ A, B int32 }\n"
}
