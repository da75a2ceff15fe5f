package solve

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
)

// source returns package p, which imports nothing.
func source(t *testing.T, text string) summarize.Source {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module p\ngo 1.26"), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte("package p\n"+text), 0o666))
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir})
	require.NoError(t, err)
	p := pkgs[0]
	require.Empty(t, p.TypeErrors)
	return summarize.Source{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, Modelled: library.IsStandard}
}

// solveF solves p.F, given pointers to regions x and y.
func solveF(s *ir.Summary) []Effect {
	return Solve(Query{Entry: `call("p", "F", region("x"), region("y"))`, Summary: func(string) *ir.Summary { return s }, Model: library.Find})
}

func kinds(effects []Effect) (kinds []ir.Kind) {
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
	require.NoError(t, gob.NewEncoder(&encoded).Encode(summarize.Package(source(t, linked))))
	decoded := new(ir.Summary)
	require.NoError(t, gob.NewDecoder(&encoded).Decode(decoded))

	for _, s := range []*ir.Summary{summarize.Package(source(t, linked)), decoded} {
		var got []string
		for _, e := range solveF(s) {
			line := fmt.Sprint(e.Place.Region, " ", e.Place.Trail)
			if e.Kind == ir.Keep {
				line += " keeps " + e.Kept.Region
			}
			for _, step := range e.Chain() {
				line += fmt.Sprintf(", %d %s", step.Position.Line, step.Text+step.Callee.String())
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
	damaged := new(ir.Summary)
	require.NoError(t, damaged.GobDecode([]byte("not a summary")))

	for name, s := range map[string]*ir.Summary{
		"no summary":             nil,
		"a damaged summary":      damaged,
		"an empty summary":       new(ir.Summary),
		"a function in assembly": summarize.Package(source(t, "func g(*int)\nfunc F(x *int) { g(x) }")),
	} {
		assert.Contains(t, kinds(solveF(s)), ir.UnknownCode, name)
	}
}

// Forty levels that each call the next twice make 2⁴⁰ paths to one write.
func TestSharingFramesKeepsEffects(t *testing.T) {
	var text strings.Builder
	text.WriteString("func F(x, y *int) { f0(x, y) }\nfunc f40(x, y *int) { *y = *x }\n")
	for i := range 40 {
		fmt.Fprintf(&text, "func f%d(x, y *int) { f%d(x, y); f%[2]d(x, y) }\n", i, i+1)
	}
	effects := solveF(summarize.Package(source(t, text.String())))
	require.NotEmpty(t, effects)
	for _, e := range effects {
		assert.Equal(t, ir.Write, e.Kind)
		assert.Equal(t, "y", e.Place.Region)
	}
}

// Every one of many variables is copied to every other, through one slice.
func TestGivingUpIsReported(t *testing.T) {
	defer func(all []limits) { attempts = all }(attempts)
	attempts = attempts[:1]
	var text strings.Builder
	text.WriteString("func F(x, y *int) {\ns := make([]*int, 2)\n")
	text.WriteString(strings.Repeat("s[0] = new(int); _ = *s[1]\n", 1000) + "}")
	assert.Contains(t, kinds(solveF(summarize.Package(source(t, text.String())))), ir.Incomplete)
}

// Each of many stores leaves many references. That is little to solve, and much to list.
func TestAFootprintIsWholeOrReported(t *testing.T) {
	defer func(all []limits) { attempts = all }(attempts)
	summary := summarize.Package(source(t, "func F(x **int, y *int) {\np := new(int)\n"+
		strings.Repeat("if *y > 0 { p = new(int) }\n", 9)+strings.Repeat("*x = p\n", 100)+"}"))
	solved := func(maxWork int) (links int, incomplete bool) {
		attempts = []limits{{maxWork: maxWork, maxRecursion: 1, maxCopies: 1, maxFrames: 10}}
		var f Footprint
		effects := Solve(Query{Entry: `call("p", "F", region("x"), region("y"))`, Summary: func(string) *ir.Summary { return summary }, Model: library.Find, Footprint: &f})
		return len(f.Links), slices.Contains(kinds(effects), ir.Incomplete)
	}
	for maxWork := 1000; maxWork < 20_000; maxWork += 500 {
		links, incomplete := solved(maxWork)
		assert.True(t, incomplete || links == 1000, "%d links at a bound of %d", links, maxWork)
	}
	_, incomplete := solved(20_000)
	assert.False(t, incomplete)
}
