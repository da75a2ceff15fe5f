package driver

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// numSystem has a kernel, and a plain system that must give the same bits. Its
// arguments are a name, a type of float, and the two bodies.
const numSystem = `
//ecs:component
type %[1]sRow struct{ X, Y, A, B %[2]s }

//ecs:component
type %[1]sPlainRow struct{ X, Y, A, B %[2]s }

//ecs:system simd
func %[1]s(r *%[1]sRow, t ecs.Time) { %[3]s }

//ecs:system parallel
func %[1]sPlain(r *%[1]sPlainRow, t ecs.Time) { %[4]s }

func init() { trials = append(trials, trial[%[2]s](%[1]q, %[1]s, %[1]sPlain)) }
`

func TestSystemsCallNum(t *testing.T) {
	t.Parallel()
	// Each body is given with what it means. F is the type of the row's fields.
	both := map[string][2]string{
		"Sincos":    {"r.A, r.B = num.Sincos(r.X)", "r.A, r.B = num.Sincos(r.X)"},
		"SincosVia": {"s, c := math.Sincos(float64(r.X)); r.A, r.B = F(s), F((c))", "r.A, r.B = num.Sincos(r.X)"},
	}
	for name := range strings.FieldsSeq("Sin Cos Tan Asin Acos Atan Exp Exp2 Log Log2 Tanh Atan2 Pow Hypot Mod") {
		args, wide := "(r.X)", "(float64(r.X))"
		if strings.Contains("Atan2 Pow Hypot Mod ", name+" ") {
			args, wide = "(r.X, r.Y)", "(float64(r.X), float64(r.Y))"
		}
		call := "num." + name + args
		both[name] = [2]string{"r.A, r.B = " + call + ", F(math." + name + wide + ")", "r.A, r.B = " + call + ", " + call}
	}
	narrow := map[string][2]string{
		"WideResult":   {"r.A = F(math.Sin(float64(r.X)) + 0)", "r.A = F(num.Sin(float64(r.X)) + 0)"},
		"WideArgument": {"r.A = F(math.Exp(float64(r.X) / 3))", "r.A = F(num.Exp(float64(r.X) / 3))"},
		"WideNum":      {"r.A = F(num.Exp(float64(r.X)))", "r.A = F(num.Exp(float64(r.X)))"},
		"WideCosine":   {"s, c := math.Sincos(float64(r.X)); r.A, r.B = F(s), F(-c)", "s, c := num.Sincos(float64(r.X)); r.A, r.B = F(s), F(-c)"},
		"Constants":    {"r.A, r.B = F(math.Pow(float64(r.X), 2.5)), F(math.Pow(0.9, float64(r.X)))", "r.A, r.B = num.Pow(r.X, 2.5), F(num.Pow(0.9, float64(r.X)))"},
		"Once":         {"s, c := math.Sincos(float64(t.Delta)); r.A, r.B = r.X*F(s), r.Y*F(c)", "s, c := num.Sincos(t.Delta); r.A, r.B = r.X*s, r.Y*c"},
		"AfterBranch":  {"if r.Y > 0 { r.A = F(math.Sin(float64(r.X))) }; r.B = F(math.Cos(float64(r.X)))", "if r.Y > 0 { r.A = num.Sin(r.X) }; r.B = num.Cos(r.X)"},
	}
	source := "package main\n\nimport (\n\"math\"\n\n\"" + model.ECSPath + "\"\n\"" + ir.NumPath + "\"\n)\n"
	add := func(name, float string, bodies [2]string) {
		source += strings.ReplaceAll(fmt.Sprintf(numSystem, name, float, bodies[0], bodies[1]), "F(", float+"(")
	}
	for name, bodies := range both {
		add(name+"Narrow", "float32", bodies)
		add(name+"Wide", "float64", bodies)
	}
	for name, bodies := range narrow {
		add(name, "float32", bodies)
	}
	m := newUserModule(t, testdata(t, "num.txtar"))
	m.write("systems.go", source)
	require.NoError(t, m.generate())

	want := fmt.Sprintln(2*len(both)+len(narrow), "agree")
	require.Equal(t, want, m.run("go", "run", "."))
	require.Equal(t, want, m.run("go", "run", "-tags=purego", "."))
}
