// Package apitest holds the public API to that of the last release, which api.txt records.
// It is a module of its own, so that users do not depend on golang.org/x/exp.
package apitest

import (
	"flag"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

var release = flag.String("release", "", "record the API of the checkout in this directory as the released one")

const root, record = "../..", "../../api.txt"

// public returns the packages in dir that users import. ecsimpl is for generated code only.
func public(t *testing.T, dir string) []*packages.Package {
	all, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir}, "./runtime/...", "./analyzer")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(all))
	return slices.DeleteFunc(all, func(p *packages.Package) bool { return isInternal(p.Types) || p.Name == "ecsimpl" })
}

func TestAPIOnlyGrows(t *testing.T) {
	if *release != "" {
		require.NoError(t, os.WriteFile(record, []byte(outline(public(t, *release))), 0o666))
	}
	released, err := os.ReadFile(record)
	require.NoError(t, err)
	now := public(t, root)
	breaks := func(old, new string) (messages []string) {
		for _, c := range apidiff.ModuleChanges(typeCheck(t, old, now), typeCheck(t, new, now)).Changes {
			if !c.Compatible {
				messages = append(messages, c.Message)
			}
		}
		return messages
	}
	api := outline(now)
	require.Empty(t, breaks(string(released), api), "these changes break users' programs")

	// The check can fail, and only for a break.
	for _, c := range []struct{ old, new, want string }{
		{"func Workers(", "func Fresh()\nfunc Workers(", ""},
		{"func Workers(n ", "func Workers(count ", ""},
		{"func Workers(n int", "func Workers(n uint", "Workers: changed"},
		{"func NewRand(", "func newRand(", "NewRand: removed"},
		{"func (Entity) IsZero(", "func (Entity) isZero(", "Entity.IsZero: removed"},
		{"Delta float32", "Delta float64", "Time.Delta: changed"},
	} {
		got := strings.Join(breaks(api, strings.Replace(api, c.old, c.new, 1)), "\n")
		assert.Equal(t, c.want == "", got == "", c.new)
		assert.Contains(t, got, c.want)
	}
}

func TestEveryExportIsDocumented(t *testing.T) {
	for _, p := range public(t, root) {
		assert.True(t, slices.ContainsFunc(p.Syntax, func(f *ast.File) bool { return f.Doc.Text() != "" }), p.PkgPath)
		check := func(name *ast.Ident, docs ...*ast.CommentGroup) {
			documented := slices.ContainsFunc(docs, func(d *ast.CommentGroup) bool { return d.Text() != "" })
			assert.True(t, documented || !name.IsExported(), "%s: %s", p.Fset.Position(name.Pos()), name)
		}
		for _, f := range p.Syntax {
			for _, decl := range f.Decls {
				switch d := decl.(type) {
				case *ast.FuncDecl:
					if d.Recv == nil || token.IsExported(strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*")) {
						check(d.Name, d.Doc)
					}
				case *ast.GenDecl:
					for _, spec := range d.Specs {
						switch s := spec.(type) {
						case *ast.TypeSpec:
							check(s.Name, d.Doc, s.Doc)
						case *ast.ValueSpec:
							check(s.Names[0], d.Doc, s.Doc, s.Comment)
						}
					}
				}
			}
		}
	}
}
