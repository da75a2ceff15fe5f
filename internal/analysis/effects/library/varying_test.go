package library

import (
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

func TestVariancesNameRealFunctions(t *testing.T) {
	names := maps.Clone(exactFunctions)
	names[NumPath] = numFunctions
	for path, entries := range variances {
		if !IsStandard(path) {
			continue // internal/librarytest has those modules
		}
		for idents := range entries {
			names[path] = append(names[path], strings.Fields(strings.Trim(idents, "*"))...)
		}
	}
	config := &packages.Config{Mode: packages.LoadTypes, Env: append(os.Environ(), "GOOS=linux")}
	pkgs, err := packages.Load(config, slices.Collect(maps.Keys(names))...)
	require.NoError(t, err)
	require.Len(t, pkgs, len(names))
	for _, pkg := range pkgs {
		for _, ident := range names[pkg.PkgPath] {
			owner, method, isMethod := strings.Cut(ident, ".")
			obj := pkg.Types.Scope().Lookup(owner)
			if obj != nil && isMethod {
				obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, nil, method)
			}
			assert.IsType(t, new(types.Func), obj, "%s.%s", pkg.PkgPath, ident)
		}
	}
}
