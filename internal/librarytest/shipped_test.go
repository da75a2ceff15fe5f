package librarytest

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/decl"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// TestShippedAssumptions holds each to the source of the version in go.mod.
func TestShippedAssumptions(t *testing.T) {
	var paths []string
	for _, a := range decl.Shipped() {
		paths = append(paths, a.Name.Pkg)
	}
	config := &packages.Config{Mode: packages.LoadSyntax, Env: append(environment(), "GOOS=linux", "GOARCH=amd64")}
	loaded, err := packages.Load(config, slices.Compact(paths)...)
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(loaded))

	pkgs, funcs := map[string]*packages.Package{}, map[ir.Name]*ast.FuncDecl{}
	for _, pkg := range loaded {
		pkgs[pkg.PkgPath] = pkg
		for _, f := range pkg.Syntax {
			for _, d := range f.Decls {
				if d, ok := d.(*ast.FuncDecl); ok {
					name := ir.FuncName(pkg.TypesInfo.Defs[d.Name].(*types.Func))
					funcs[name] = d
					if d.Body == nil && d.Name.IsExported() {
						assert.NotNil(t, decl.Shipped().Of(name.Pkg, name.Ident), "%s is assembly", name)
					}
				}
			}
		}
	}
	for i, a := range decl.Shipped() {
		assert.True(t, i == 0 || decl.Shipped()[i-1].Name != a.Name, "%s is named twice", a.Name)
		pkg, fn := pkgs[a.Name.Pkg], funcs[ir.Name{Pkg: a.Name.Pkg, Ident: a.Name.Ident}]
		if fn == nil {
			ident, method, isMethod := strings.Cut(a.Name.Ident, ".")
			typeName, found := pkg.Types.Scope().Lookup(ident).(*types.TypeName)
			if found && isMethod { // of an interface
				found = types.NewMethodSet(typeName.Type()).Lookup(nil, method) != nil
			}
			onArm64Only := a.Name.Ident == "archExp2"
			assert.True(t, a.Name.Ident == "" || found || onArm64Only, "%s names nothing", a.Text)
			continue
		}
		params := pkg.TypesInfo.Defs[fn.Name].(*types.Func).Signature().Params()
		require.LessOrEqual(t, len(a.Written), params.Len(), a.Text)
		for i, written := range a.Written {
			_, basic := params.At(i).Type().Underlying().(*types.Basic)
			assert.False(t, written && basic, "%s lists %s", a.Text, params.At(i))
		}
		if a.Promise == model.Concurrent && strings.Contains(a.Name.Pkg, "ebiten") {
			assert.Regexp(t, `concurrent.safe`, fn.Doc.Text(), a.Text)
		}
	}
}
