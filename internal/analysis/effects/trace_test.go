package effects

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// source returns package p, which imports nothing.
func source(t *testing.T, text string) Source {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p\n"+text, 0)
	require.NoError(t, err)
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, info)
	require.NoError(t, err)
	return Source{Fset: fset, Files: []*ast.File{file}, Pkg: pkg, Info: info, Modelled: IsStandard}
}

// traceF traces p.F, given pointers to regions x and y.
func traceF(s *Summary) []Effect {
	lib := Library{Summary: func(string) *Summary { return s }}
	return Trace(lib, Query{Entry: `call("p", "F", region("x"), region("y"))`})
}

func kinds(effects []Effect) (kinds []Kind) {
	for _, e := range effects {
		kinds = append(kinds, e.Kind)
	}
	return kinds
}

const linked = `
type T struct { N int; Next *T; Rows [][]int }
func bump(t *T) { t.Next.Rows[0][0]++ }
func F(x, y *T) {
	x.N = y.N
	bump(y)
	x.Next = y
}`

func TestPlacesAndChains(t *testing.T) {
	var encoded bytes.Buffer
	require.NoError(t, gob.NewEncoder(&encoded).Encode(Summarize(source(t, linked))))
	decoded := new(Summary)
	require.NoError(t, gob.NewDecoder(&encoded).Decode(decoded))

	for _, s := range []*Summary{Summarize(source(t, linked)), decoded} {
		var got []string
		for _, e := range traceF(s) {
			line := fmt.Sprint(e.Place.Region, " ", e.Place.Trail)
			if e.Kind == Keep {
				line += " keeps " + e.Kept.Region
			}
			for _, step := range e.Chain() {
				line += fmt.Sprintf(", %d %s", step.Position.Line, step.Text)
			}
			got = append(got, line)
		}
		assert.ElementsMatch(t, []string{
			"x N., 6 assigns x.N",
			"y Next.*Rows.**, 7 calls p.bump, 4 assigns t.Next.Rows[…][…]",
			"x Next., 8 assigns x.Next",
			"x Next. keeps y, 8 assigns x.Next",
		}, got)
	}
}

func TestWhatCannotBeSeenIsUnknown(t *testing.T) {
	damaged := new(Summary)
	require.NoError(t, damaged.GobDecode([]byte("not a summary")))
	untyped := source(t, linked)
	clear(untyped.Info.Types)
	failing := source(t, linked)
	failing.Watched = func(types.Type, *types.Var) string { panic("a fault") }

	for name, s := range map[string]*Summary{
		"no summary":             nil,
		"a damaged summary":      damaged,
		"a panic in go/ssa":      Summarize(untyped),
		"a panic in lowering":    Summarize(failing),
		"a function in assembly": Summarize(source(t, "func g(*int)\nfunc F(x *int) { g(x) }")),
	} {
		assert.Contains(t, kinds(traceF(s)), Unknown, name)
	}
}

func TestAPanicInATraceIsReported(t *testing.T) {
	lib := Library{Summary: func(string) *Summary { panic("a fault") }}
	assert.Equal(t, []Kind{Incomplete}, kinds(Trace(lib, Query{Entry: `call("p", "F")`})))
}

// Forty levels that each call the next twice make 2⁴⁰ paths to one write.
func TestSharingFramesKeepsEffects(t *testing.T) {
	var text strings.Builder
	text.WriteString("func F(x, y *int) { f0(x, y) }\nfunc f40(x, y *int) { *y = *x }\n")
	for i := range 40 {
		fmt.Fprintf(&text, "func f%d(x, y *int) { f%d(x, y); f%[2]d(x, y) }\n", i, i+1)
	}
	effects := traceF(Summarize(source(t, text.String())))
	require.NotEmpty(t, effects)
	for _, e := range effects {
		assert.Equal(t, Write, e.Kind)
		assert.Equal(t, "y", e.Place.Region)
	}
}

// Every one of many variables is copied to every other, through one slice.
func TestGivingUpIsReported(t *testing.T) {
	defer func(all []effort) { efforts = all }(efforts)
	efforts = efforts[:1]
	var text strings.Builder
	text.WriteString("func F(x, y *int) {\ns := make([]*int, 2)\n")
	text.WriteString(strings.Repeat("s[0] = new(int); _ = *s[1]\n", 1000) + "}")
	assert.Contains(t, kinds(traceF(Summarize(source(t, text.String())))), Incomplete)
}
