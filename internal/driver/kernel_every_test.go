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
				"x << uint8(y)", "x >> uint8(y)", "x << uint64(y)", "x >> uint(y)", "x << 5", "x >> 5", "x >> (y & 63)",
				"T(uint64(x) * 0x9e3779b97f4a7c15 >> 40)", "T(0xbf58476d1ce4e5b9 * uint64(y) >> 32)")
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
	for _, words := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 21} {
		for variant, changed := range []int{0b111111111, 0b101110110, 0b010001101} {
			name, extra := fmt.Sprintf("%d_%d", words, variant), ""
			if variant == 2 {
				extra = "Bytes [4]byte"
			}
			fmt.Fprintf(&b, "\n//ecs:component\ntype Row%s struct{ W [%d]int32; %s }\n", name, words, extra)
			fmt.Fprintf(&b, "\n//ecs:system simd\nfunc Words%s(r *Row%[1]s, k Key) {\nold := r.W\n_ = old\n", name)
			for w := range words {
				if changed>>(w%9)&1 == 1 {
					fmt.Fprintf(&b, "r.W[%d] = old[%d] + k.B\n", w, words-1-w)
				}
			}
			b.WriteString("}\n")
		}
	}
	for n, fields := range []string{"A int8", "A int16", "A uint8; B int8", "A, B, C int8", "A int16; B int8; C uint8; D uint16", "A int8; B bool; C int16"} {
		fmt.Fprintf(&b, "\n//ecs:component\ntype Small%d struct{ %s }\n", n, fields)
		names := strings.FieldsFunc(fields, func(r rune) bool { return r < 'A' || r > 'Z' })
		for changed := 1; changed < 1<<len(names); changed += 2 {
			fmt.Fprintf(&b, "\n//ecs:system simd\nfunc Bytes%d_%d(r *Small%[1]d, k Key) {\n", n, changed)
			for i, name := range names {
				switch {
				case changed>>i&1 == 0:
				case strings.Contains(fields, name+" bool"):
					fmt.Fprintf(&b, "r.%s = !r.%[1]s && k.A > 3\n", name)
				default:
					fmt.Fprintf(&b, "r.%s = mix(r.%[1]s, r.%s, k.B)\n", name, names[(len(names)-1)*(1-min(i, 1))])
				}
			}
			b.WriteString("}\n")
		}
	}
	return b.String() + doubles() + crowd() + threes + `
//ecs:component
type Key struct{ A, B int32 }

func mix[T, U number](x T, y U, k int32) T { return T(int32(x)>>1 + int32(y)>>2 - k) }
`
}

// doubles returns systems that change some of the fields of rows that have 64-bit numbers.
func doubles() string {
	var b strings.Builder
	for n, fields := range []string{
		"A int64", "A, B int64", "A, B, C int64", "A, B, C, D int64", "A, B, C, D, E int64",
		"A int64; B, C int32", "A, B int32; C int64; D int32", "A int32; B int64; C, D, E, F uint8",
	} {
		fmt.Fprintf(&b, "\n//ecs:component\ntype Double%d struct{ %s }\n", n, fields)
		names := strings.FieldsFunc(fields, func(r rune) bool { return r < 'A' || r > 'Z' })
		for _, changed := range []int{0b111111, 0b111101, 0b000011} {
			fmt.Fprintf(&b, "\n//ecs:system simd\nfunc Doubles%d_%d(r *Double%[1]d, k Key) {\n", n, changed)
			for i, name := range names {
				if changed>>i&1 == 1 {
					fmt.Fprintf(&b, "r.%s ^= mix(r.%[1]s, r.%s, k.B)\n", name, names[len(names)-1-i])
				}
			}
			b.WriteString("}\n")
		}
	}
	return b.String()
}

// crowd returns a system with more columns than there are general registers, and more fields in hand than vectors.
func crowd() string {
	const columns = 24
	var types, params, reads, writes strings.Builder
	for n := range columns {
		fmt.Fprintf(&types, "\n//ecs:component\ntype Crowd%d struct{ W [%d]int32 }\n", n, 2+n%3)
		fmt.Fprintf(&params, "c%d *Crowd%[1]d, ", n)
		fmt.Fprintf(&reads, "old%d := c%[1]d.W\n", n)
		for w := range 2 + n%3 {
			fmt.Fprintf(&writes, "c%d.W[%d] -= old%d[%d]\n", n, w, columns-1-n, w%2)
		}
	}
	return fmt.Sprintf("%s\n//ecs:system simd\nfunc Crowd(%s) {\n%s%s}\n", &types, &params, &reads, &writes)
}

// threes are systems whose values, or some of them, meet only rows of three words,
// which lets back ends keep them in another order of lanes.
const threes = `
//ecs:component
type P3 struct{ X, Y, Z int32 }

//ecs:component
type V3 struct{ X, Y, Z int32 }

//ecs:system simd
func Apart(p *P3, v *V3) {
	p.X, p.Y, p.Z = p.X+v.X, p.Y-v.Y, p.Z*v.Z
	if p.Y < 0 {
		p.Y, v.Y, v.Z = -p.Y, -v.Y, 7
	}
}

//ecs:system simd
func Across(p *P3, v *V3) { p.X, p.Y, p.Z, v.X = v.Y*p.Z, p.X-v.Z, p.Y, p.Z }

//ecs:system simd
func PartlyUsual(p *P3, v V3, k Key, e Env) {
	p.X, p.Y, p.Z = v.X+k.A, int32(e.Table[v.Y&7]), int32(int64(p.Z)*int64(v.Z)>>9)
}

//ecs:system simd
func Tested(p *P3, v *V3, e Env) {
	p.X /= v.X
	for _, code := range e.Codes {
		if v.Z += code; v.Z > p.Y {
			break
		}
	}
}
`
