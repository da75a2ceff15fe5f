// Package apitest holds the public API to what api.txt records.
package apitest

import (
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/model"
)

var update = flag.Bool("update", false, "add new exports to api.txt; nothing is ever removed")

const record = "../../api.txt"

// public returns the packages that users import. ecsimpl is for generated code only.
func public(t *testing.T) []*packages.Package {
	all, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: "../.."}, "./runtime/...", "./analyzer")
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(all))
	return slices.DeleteFunc(all, func(p *packages.Package) bool {
		return strings.Contains(p.PkgPath, "/internal/") || p.PkgPath == model.ImplPath
	})
}

func TestAPIOnlyGrows(t *testing.T) {
	var now []string
	for _, p := range public(t) {
		now = append(now, features(p.Types)...)
	}
	text, err := os.ReadFile(record)
	require.NoError(t, err)
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if *update {
		recorded = slices.Compact(slices.Sorted(slices.Values(append(recorded, now...))))
		require.NoError(t, os.WriteFile(record, []byte(strings.Join(recorded, "\n")+"\n"), 0o666))
	}
	assert.Empty(t, missing(recorded, now), "these are gone or changed, which breaks users' programs")
	assert.Empty(t, missing(now, recorded), "these are new; if users need them, run go test ./internal/apitest -update")
}

func missing(these, from []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(line string) bool { return slices.Contains(from, line) })
}

// promised reports whether users may rely on a name. Those that start with ECS are for generated code.
func promised(name string) bool { return token.IsExported(name) && !strings.HasPrefix(name, "ECS") }

// features returns a line for each thing in pkg that a program can rely on.
func features(pkg *types.Package) (lines []string) {
	spell := func(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
	add := func(format string, args ...any) {
		lines = append(lines, strings.TrimPrefix(pkg.Path(), model.Module+"/")+": "+fmt.Sprintf(format, args...))
	}
	for _, name := range slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !promised(name) }) {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add("const %s %s = %s", name, spell(obj.Type()), obj.Val())
		case *types.Var:
			add("var %s %s", name, spell(obj.Type()))
		case *types.Func:
			add("func %s%s", name, strings.TrimPrefix(spell(obj.Type()), "func"))
		case *types.TypeName:
			t := obj.Type()
			add("type %s %s", strings.TrimPrefix(spell(t), pkg.Name()+"."), kind(t, spell))
			if s, ok := t.Underlying().(*types.Struct); ok && name != "Plan" { // its fields are for generated code
				for f := range s.Fields() {
					if promised(f.Name()) {
						add("field %s.%s %s", name, f.Name(), spell(f.Type()))
					}
				}
			}
			for _, receiver := range []types.Type{t, types.NewPointer(t)} {
				for m := range types.NewMethodSet(receiver).Methods() {
					star := map[bool]string{false: "*"}[receiver == t]
					if promised(m.Obj().Name()) && (star == "" || types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) == nil) {
						add("method (%s%s) %s%s", star, name, m.Obj().Name(), strings.TrimPrefix(spell(m.Type()), "func"))
					}
				}
			}
		}
	}
	return lines
}

func kind(t types.Type, spell func(types.Type) string) string {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		// Another method would break the types that implement it.
		return fmt.Sprintf("interface of %d methods", u.NumMethods())
	}
	return spell(t.Underlying())
}

func TestEveryExportIsDocumented(t *testing.T) {
	for _, p := range public(t) {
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
