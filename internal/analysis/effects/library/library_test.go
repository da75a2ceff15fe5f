package library

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// modelledPackages loads those that have a model, and the rest of the runtime.
func modelledPackages(t *testing.T) map[string]*types.Package {
	paths := map[string]bool{model.Module + "/runtime/...": true}
	for name := range models {
		paths[name.Pkg] = true
	}
	delete(paths, "") // the error interface, and OnceFunc
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, slices.Collect(maps.Keys(paths))...)
	require.NoError(t, err)
	byPath := map[string]*types.Package{}
	for _, p := range loaded {
		require.Empty(t, p.Errors)
		byPath[p.PkgPath] = p.Types
	}
	return byPath
}

func TestModels(t *testing.T) {
	pkgs := modelledPackages(t)

	t.Run("each entry is well formed and names a real symbol", func(t *testing.T) {
		for name, m := range models {
			assert.NoError(t, m.Compile().Check(), name)
			assert.True(t, name.Pkg == "" || IsStandard(name.Pkg) || IsRuntime(name.Pkg), name)
			if name.Pkg == "" {
				continue
			}
			owner, method, _ := strings.Cut(name.Ident, ".")
			obj := pkgs[name.Pkg].Scope().Lookup(owner)
			// What an interface holds may have more methods than it does. Package derive checks those.
			if obj != nil && method != "" && !types.IsInterface(obj.Type()) {
				obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, nil, method)
			}
			assert.True(t, obj != nil && (obj.Exported() || !IsRuntime(name.Pkg)), name)
		}
	})

	t.Run("each model mentions the callbacks of its functions", func(t *testing.T) {
		for _, pkg := range pkgs {
			for _, fn := range exportedFunctions(pkg) {
				m, ok := Find(ir.FuncName(fn))
				for i, v := range ir.Parameters(fn.Signature()) {
					if _, callback := v.Type().Underlying().(*types.Signature); ok && callback {
						assert.True(t, mentions(m.Compile(), i), "%s ignores parameter %d", fn.FullName(), i)
					}
				}
			}
		}
	})

	t.Run("what a later Go adds has no model", func(t *testing.T) {
		for name := range models {
			owner, _, _ := strings.Cut(name.Ident, ".")
			for _, ident := range []string{"Later", owner + ".Later"} {
				_, ok := Find(ir.Name{Pkg: name.Pkg, Ident: ident})
				assert.False(t, ok, "%s.%s", name.Pkg, ident)
			}
		}
	})

	t.Run("the runtime is whole", func(t *testing.T) {
		unmodelled := []string{"ecs.Buffer.ECSComponent", "ecs.ChildOf.ECSComponent", "ecs.Disabled.ECSComponent", "ecs.Scope.ECSComponent"} // no system has reason to call these
		for path, pkg := range pkgs {
			if !IsRuntime(path) || strings.HasPrefix(path, internalPath) || path == model.ImplPath {
				continue
			}
			for _, fn := range exportedFunctions(pkg) {
				name := ir.FuncName(fn)
				_, ok := Find(name)
				assert.True(t, ok != slices.Contains(unmodelled, name.String()), "give %s an entry in runtimeTable, or else list it in unmodelled", name)
			}
		}
	})
}

func exportedFunctions(pkg *types.Package) []*types.Func {
	var all []*types.Func
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			all = append(all, obj)
		case *types.TypeName:
			for sel := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
				if obj.Exported() {
					all = append(all, sel.Obj().(*types.Func))
				}
			}
		}
	}
	return slices.DeleteFunc(all, func(fn *types.Func) bool { return !fn.Exported() })
}

func mentions(f *ir.Func, param int) bool {
	return slices.ContainsFunc(f.Ops, func(o ir.Op) bool { return o.Src == f.Params[param] || slices.Contains(o.Args, f.Params[param]) })
}

func TestMalformedModels(t *testing.T) {
	for m, want := range map[Model]string{
		"write(x)":     "x is not defined",
		"r = field(a)": "argument 2 is not a literal",
		"r = unbox()":  "unbox needs 1 arguments",
		"if a { b() }": "unexpected *ast.IfStmt",
		"r = a + b":    "unexpected *ast.BinaryExpr",
		"r, r2 = a, b": "an assignment must be",
		"r, r2 = a":    "a has one value",
		"r = v{a}":     "a field has no name",
		"a[0] = b":     "cannot assign",
		"write(a":      "missing ','",
	} {
		t.Run(string(m), func(t *testing.T) {
			defer func() { assert.Contains(t, fmt.Sprint(recover()), want) }()
			m.Compile()
		})
	}
}
