package effects

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

func standardPackages(t *testing.T) map[string]*types.Package {
	paths := map[string]bool{}
	for name := range standard {
		paths[name.Pkg] = true
	}
	delete(paths, "")
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, slices.Collect(maps.Keys(paths))...)
	require.NoError(t, err)
	byPath := map[string]*types.Package{}
	for _, p := range loaded {
		require.Empty(t, p.Errors)
		byPath[p.PkgPath] = p.Types
	}
	return byPath
}

func TestStandardTable(t *testing.T) {
	pkgs := standardPackages(t)

	t.Run("each entry is well formed and names a real symbol", func(t *testing.T) {
		for name, m := range standard {
			assert.NoError(t, m.Check())
			assert.True(t, name.Pkg == "" || IsStandard(name.Pkg), name)
			if name.Pkg == "" || name.Ident == "*" {
				continue // the error interface, or a package that has loaded
			}
			owner, method, _ := strings.Cut(name.Ident, ".")
			obj := pkgs[name.Pkg].Scope().Lookup(owner)
			if obj != nil && method != "" && method != "*" {
				obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, nil, method)
			}
			assert.NotNil(t, obj, "%s.%s", name.Pkg, name.Ident)
		}
	})

	// A wildcard also covers what a later Go adds, so this is the test that notices.
	t.Run("each model mentions the callbacks of its functions", func(t *testing.T) {
		for _, pkg := range pkgs {
			for _, fn := range exportedFunctions(pkg) {
				if m, ok := standard.Find(FuncName(fn)); ok {
					for _, i := range callbacks(fn.Signature()) {
						assert.True(t, mentions(t, m, i), "%s ignores parameter %d", fn.FullName(), i)
					}
				}
			}
		}
	})

	t.Run("the everyday packages are whole", func(t *testing.T) {
		for path := range strings.FieldsSeq(`bytes cmp container/heap container/list encoding/binary errors image/color maps
			container/ring iter math math/bits math/cmplx math/rand math/rand/v2 path slices sort strconv strings sync/atomic
			unicode unicode/utf16 unicode/utf8 unique`) {
			for _, fn := range exportedFunctions(pkgs[path]) {
				_, ok := standard.Find(FuncName(fn))
				assert.True(t, ok, fn.FullName())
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
			if named, ok := obj.Type().(*types.Named); ok && obj.Exported() {
				all = slices.AppendSeq(all, named.Methods())
			}
		}
	}
	return slices.DeleteFunc(all, func(fn *types.Func) bool { return !fn.Exported() })
}

// callbacks returns the places of the func parameters, the receiver being first.
func callbacks(sig *types.Signature) []int {
	var places []int
	for i := range sig.Params().Len() {
		if _, ok := sig.Params().At(i).Type().Underlying().(*types.Signature); ok && sig.Recv() != nil {
			places = append(places, i+1)
		} else if ok {
			places = append(places, i)
		}
	}
	return places
}

func mentions(t *testing.T, m Model, param int) bool {
	f, err := m.compile()
	require.NoError(t, err)
	return slices.ContainsFunc(f.Ops, func(o op) bool { return o.Src == f.Params[param] || slices.Contains(o.Args, f.Params[param]) })
}

func TestMalformedModels(t *testing.T) {
	for m, want := range map[Model]string{
		"write(x)":     "x is not defined",
		"r = field(a)": "argument 2 is not a literal",
		"r = unbox()":  "unbox needs 1 arguments",
		"if a { b() }": "unexpected *ast.IfStmt",
		"r = v{a}":     "a field has no name",
		"a[0] = b":     "cannot assign",
		"write(a":      "missing ','",
	} {
		assert.ErrorContains(t, m.Check(), want, m)
	}
}
