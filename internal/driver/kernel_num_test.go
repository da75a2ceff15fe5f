package driver

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// numSystem has a kernel and a plain system that make the same call. Its
// arguments are a name, a type of float, and the call as a statement.
const numSystem = `
//ecs:component
type %[1]sRow struct{ X, Y, A, B %[2]s }

//ecs:component
type %[1]sPlainRow struct{ X, Y, A, B %[2]s }

//ecs:system simd
func %[1]s(r *%[1]sRow) { %[3]s }

//ecs:system parallel
func %[1]sPlain(r *%[1]sPlainRow) { %[3]s }

func init() { trials = append(trials, trial[%[2]s](%[1]q, %[1]s, %[1]sPlain)) }
`

func TestSystemsCallNum(t *testing.T) {
	t.Parallel()
	calls := map[string]string{"Sincos": "r.A, r.B = num.Sincos(r.X)"}
	for name := range strings.FieldsSeq("Sin Cos Tan Asin Acos Atan Exp Exp2 Log Log2 Tanh") {
		calls[name] = "r.A = num." + name + "(r.X)"
	}
	for name := range strings.FieldsSeq("Atan2 Pow Hypot Mod") {
		calls[name] = "r.A = num." + name + "(r.X, r.Y)"
	}
	source := "package main\n\nimport \"github.com/ecsgen/ecsgen/runtime/num\"\n"
	for name, call := range calls {
		source += fmt.Sprintf(numSystem, name+"Narrow", "float32", call) + fmt.Sprintf(numSystem, name+"Wide", "float64", call)
	}
	m := newUserModule(t, testdata(t, "num.txtar"))
	m.write("systems.go", source)
	require.NoError(t, m.generate())

	want := fmt.Sprintln(2*len(calls), "agree")
	require.Equal(t, want, m.run("go", "run", "."))
	require.Equal(t, want, m.run("go", "run", "-tags=purego", "."))
}
