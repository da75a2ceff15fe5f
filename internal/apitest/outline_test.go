package apitest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
	"golang.org/x/tools/txtar"
)

func isInternal(p *types.Package) bool { return strings.Contains(p.Path(), "/internal/") }

// promised reports whether users may rely on obj. Names that start with ECS are for generated code.
func promised(obj types.Object) bool { return obj.Exported() && !strings.HasPrefix(obj.Name(), "ECS") }

var implType = regexp.MustCompile(`ecsimpl\.\w+`)

// outline returns a txtar archive that declares what users can rely on, a file for
// each package. It stands for the packages themselves because apidiff knows another
// package's type only by its path: it would not look into an alias of an internal
// type, and would take the moving of one for a break.
func outline(pkgs []*packages.Package) (archive string) {
	for _, p := range pkgs {
		var imports, decls []string
		qualify := func(other *types.Package) string {
			if other == p.Types || isInternal(other) {
				return ""
			}
			if other.Name() != "ecsimpl" {
				imports = append(imports, fmt.Sprintf("import %q\n", other.Path()))
			}
			return other.Name()
		}
		for _, name := range p.Types.Scope().Names() {
			if obj := p.Types.Scope().Lookup(name); promised(obj) {
				decls = append(decls, declaration(obj, qualify)+"\n")
			}
		}
		for _, name := range p.Types.Scope().Names() {
			_, isType := p.Types.Scope().Lookup(name).(*types.TypeName)
			if isType && !token.IsExported(name) && regexp.MustCompile(`\b`+name+`[],)]`).MatchString(strings.Join(decls, "")) {
				decls = append(decls, "type "+name+" struct{} // users cannot name it\n")
			}
		}
		slices.Sort(imports)
		archive += fmt.Sprintf("-- %s --\npackage %s\n%s\n", p.PkgPath, p.Name, strings.Join(slices.Concat(slices.Compact(imports), decls), ""))
	}
	return implType.ReplaceAllString(archive, "any")
}

var untyped = regexp.MustCompile(` untyped \w+`)

func declaration(obj types.Object, qualify types.Qualifier) string {
	switch obj := obj.(type) {
	case *types.Const:
		return untyped.ReplaceAllString(types.ObjectString(obj, qualify), "") + " = " + obj.Val().String()
	case *types.Var:
		return types.ObjectString(obj, qualify)
	case *types.Func:
		return types.ObjectString(obj, qualify) + " {}"
	}
	named, ok := types.Unalias(obj.Type()).(*types.Named)
	if !ok {
		return "type " + obj.Name() + " = " + types.TypeString(types.Unalias(obj.Type()), qualify)
	}
	text := "type " + types.TypeString(named, qualify) + " "
	if st, ok := named.Underlying().(*types.Struct); ok {
		text += "struct {\n"
		for f := range st.Fields() {
			if promised(f) && obj.Name() != "Plan" { // its fields are for generated code
				text += "\t" + f.Name() + " " + types.TypeString(f.Type(), qualify) + "\n"
			}
		}
		if !types.Comparable(st) {
			text += "\t_ func() // not comparable\n"
		}
		text += "}"
	} else {
		text += types.TypeString(named.Underlying(), qualify)
	}

	var params []string
	for p := range named.TypeParams().TypeParams() {
		params = append(params, p.Obj().Name())
	}
	for _, m := range typeutil.IntuitiveMethodSet(named, nil) {
		receiver := strings.TrimSuffix(obj.Name()+"["+strings.Join(params, ", ")+"]", "[]")
		if m.Recv() != named {
			receiver = "*" + receiver
		}
		if promised(m.Obj()) && !types.IsInterface(named) {
			text += fmt.Sprintf("\nfunc (%s) %s%s {}", receiver, m.Obj().Name(), strings.TrimPrefix(types.TypeString(m.Type(), qualify), "func"))
		}
	}
	return text
}

type importer func(path string) *types.Package

func (f importer) Import(path string) (*types.Package, error) { return f(path), nil }

// typeCheck returns the packages of an outline. What they import from other modules comes from pkgs.
func typeCheck(t *testing.T, archive string, pkgs []*packages.Package) *apidiff.Module {
	known := map[string]*types.Package{}
	for _, p := range pkgs {
		for _, imported := range p.Types.Imports() {
			known[imported.Path()] = imported
		}
	}
	module, fset := &apidiff.Module{}, token.NewFileSet()
	conf := types.Config{IgnoreFuncBodies: true, Importer: importer(func(path string) *types.Package { return known[path] })}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		file, err := parser.ParseFile(fset, f.Name, f.Data, 0)
		require.NoError(t, err)
		pkg, err := conf.Check(f.Name, fset, []*ast.File{file}, nil)
		require.NoError(t, err)
		module.Packages = append(module.Packages, pkg)
	}
	return module
}
