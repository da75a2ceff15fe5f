package analysis

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

// unmodelled lists the exported functions that no system has reason to call.
var unmodelled = []string{"ecs.Buffer.ECSComponent", "ecs.ChildOf.ECSComponent"}

func TestRuntimeTable(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, model.Module+"/runtime/...")
	require.NoError(t, err)
	exported := map[effects.Name]bool{}
	for _, p := range pkgs {
		require.Empty(t, p.Errors)
		if !isRuntime(p.PkgPath) || within(p.PkgPath, internalPath) || p.PkgPath == model.ImplPath {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			obj := p.Types.Scope().Lookup(name)
			if fn, ok := obj.(*types.Func); ok && fn.Exported() {
				exported[effects.FuncName(fn)] = true
			} else if _, ok := obj.(*types.TypeName); ok && obj.Exported() {
				for sel := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
					if sel.Obj().Exported() {
						exported[effects.FuncName(sel.Obj().(*types.Func))] = true
					}
				}
			}
		}
	}

	owners := map[effects.Name]bool{}
	for name := range exported {
		_, ok := runtimeModels.Find(name)
		assert.True(t, ok != slices.Contains(unmodelled, name.String()), "give %s an entry in runtimeTable, or else list it in unmodelled", name)
		owner, _, _ := strings.Cut(name.Ident, ".")
		owners[effects.Name{Pkg: name.Pkg, Ident: owner + ".*"}] = true
	}
	for name, m := range runtimeModels {
		assert.NoError(t, m.Check())
		assert.True(t, exported[name] || owners[name], "runtimeTable has %s, which the runtime does not", name)
	}
}
