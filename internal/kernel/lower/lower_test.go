package lower_test

import (
	"errors"
	"fmt"
	"go/constant"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/internal/kernel/lower"
	"github.com/ecsgen/ecsgen/internal/model"
)

// lowerAll lowers every system of a package in testdata. Only packages there can be inlined.
func lowerAll(t *testing.T, name string) (map[string]*ir.Kernel, []model.Error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "./testdata/"+name+"/...", ir.NumPath)
	require.NoError(t, err)
	byPath := map[string]*lower.Package{}
	in := lower.Input{
		Import: func(path string) (*lower.Package, error) {
			if byPath[path] == nil {
				return nil, errors.New("it is not guarded; remove simd")
			}
			return byPath[path], nil
		},
		Guard: func(_ *lower.Package, filename string) (ir.Source, error) {
			return ir.Source{Name: filepath.Base(filename)}, nil
		},
	}
	for _, p := range loaded {
		require.Empty(t, p.Errors)
		byPath[p.PkgPath] = &lower.Package{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo}
		if p.Name == name {
			in.Package = byPath[p.PkgPath]
		}
	}
	p := in.Package
	m, errs := decl.Read(decl.Input{Fset: p.Fset, Files: p.Files, Pkg: p.Types, Info: p.Info, Import: func(string) *model.Package { return nil }})
	require.Empty(t, errs)
	kernels := map[string]*ir.Kernel{}
	for _, s := range m.Systems {
		k, refusals := lower.System(in, s)
		require.NotEqual(t, k == nil, len(refusals) == 0, s.Name)
		kernels[s.Name.Ident], errs = k, append(errs, refusals...)
	}
	return kernels, errs
}

func TestRefusals(t *testing.T) {
	_, errs := lowerAll(t, "refused")
	source, err := os.ReadFile("testdata/refused/refused.go")
	require.NoError(t, err)
	lines := strings.Split(string(source), "\n")

	got := map[int]string{}
	for _, e := range errs {
		assert.Regexp(t, `^simd system \w+ cannot be vectorised: .+; .+`, e.Msg)
		assert.Equal(t, "refused.go", filepath.Base(e.Pos.File))
		assert.Contains(t, lines[e.Pos.Line-1], "// want: ", e.Msg)
		got[e.Pos.Line] = e.Msg
	}
	for i, line := range lines {
		if _, want, ok := strings.Cut(line, "// want: "); ok {
			assert.Contains(t, got[i+1], want, "line %d", i+1)
		}
	}

	var chain []string
	for _, n := range errs[len(errs)-1].Notes {
		chain = append(chain, fmt.Sprintf("%s: %s", strings.TrimSpace(lines[n.Pos.Line-1][n.Pos.Col-1:][:5]), n.Msg))
	}
	assert.Equal(t, []string{"outer: calls outer", "inner: calls inner", "Erf(f: this prevents simd"}, chain)
}

func TestKernels(t *testing.T) {
	kernels, errs := lowerAll(t, "accepted")
	require.Empty(t, errs)

	t.Run("like fields are flat, and their origin is known", func(t *testing.T) {
		k := kernels["Bounce"]
		assert.True(t, k.Flat)
		assert.Equal(t, []ir.Source{{Name: "accepted.go"}, {Name: "helper.go"}}, k.Origin.Sources)
		assert.Equal(t, []string{"bounce"}, k.Origin.Inlined)
		require.Len(t, k.Origin.Constants, 2)
		width, height := k.Origin.Constants[0], k.Origin.Constants[1]
		assert.Equal(t, ir.Constant{Pkg: width.Pkg, Name: "width", Value: "80", Kind: constant.Int}, width)
		assert.Equal(t, ir.Constant{Pkg: width.Pkg, Name: "height", Value: "1.0/3.0", Kind: constant.Float}, height)
	})

	t.Run("a search needs no check, and leaves the rest to its rare branch", func(t *testing.T) {
		k := kernels["Search"]
		assert.Empty(t, ir.All[*ir.Check](k.Body))
		var sunk []string
		for _, b := range ir.All[*ir.Branch](k.Body) {
			for _, store := range ir.All[*ir.Store](b.Body) {
				sunk = append(sunk, fmt.Sprint(store.Column.Name, len(store.Fields)))
			}
		}
		assert.Equal(t, []string{"v2", "paint1"}, sunk)
	})

	t.Run("package math stays in float32, and invariants are computed once", func(t *testing.T) {
		k := kernels["Length"]
		var ops []ir.Op
		for _, s := range k.Body {
			if v, ok := s.(*ir.Value); ok {
				assert.Equal(t, ir.Float32, v.Type)
				ops = append(ops, v.Op)
			}
		}
		assert.Equal(t, []ir.Op{ir.Load, ir.Abs, ir.Sqrt, ir.Mul}, ops)
		assert.Len(t, k.Inputs, 1)
	})

	t.Run("a call that is the same for all entities is made once", func(t *testing.T) {
		k := kernels["Damp"]
		assert.True(t, k.Flat)
		require.Len(t, k.Inputs, 1)
		assert.Equal(t, ir.Exp, k.Inputs[0].Op)
		assert.Equal(t, ir.Float32, k.Inputs[0].Type)
		assert.Len(t, k.Twin.Prelude, len(k.Prelude))
	})

	t.Run("a sine and a cosine share their work, and slow paths are skipped", func(t *testing.T) {
		for name, calls := range map[string]int{"Face": 1, "Grow": 2} {
			rare := 0
			for _, s := range kernels[name].Body {
				if b, ok := s.(*ir.Branch); ok && b.Rare {
					rare++
				}
			}
			assert.Equal(t, calls, rare, name)
		}
	})

	t.Run("a float64 function leaves out the code for float32", func(t *testing.T) {
		for _, v := range ir.All[*ir.Value](kernels["Decay"].Body) {
			assert.NotEqual(t, ir.Float32, v.Type)
		}
	})
}
