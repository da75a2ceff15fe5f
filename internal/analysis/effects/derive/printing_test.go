package derive

import (
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// The solver takes it that the standard library prints its types without changing them, whether
// or not they have models. ECSGEN_LONG checks all of it, and not just what has models.
func TestPrintingChangesNothing(t *testing.T) {
	s := modelled(t)
	var paths []string
	for _, name := range library.Names() {
		paths = append(paths, name.Pkg)
	}
	if os.Getenv("ECSGEN_LONG") != "" {
		paths = slices.Sorted(maps.Keys(s.std.listed))
	}
	checked := 0
	for _, path := range slices.Compact(paths) {
		// The types of go/types and go/constant do complete themselves when printed, and a zero SHA-3 hash when marshalled, as the manual's limits say.
		if !library.IsStandard(path) || isBelowAudit(path) || strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || slices.Contains([]string{"crypto/sha3", "go/constant", "go/types"}, path) {
			continue
		}
		for _, fn := range printingMethods(s.load(path).Pkg) {
			for fact := range s.Observe(fn) {
				assert.NotRegexp(t, `^assigns a\b`, fact, fn.FullName())
			}
			checked++
		}
	}
	assert.Greater(t, checked, 50)
}

// printingMethods returns the methods of a package's types that a formatter calls.
func printingMethods(pkg *types.Package) (methods []*types.Func) {
	for _, name := range pkg.Scope().Names() {
		named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
		if !ok || named.Obj() != pkg.Scope().Lookup(name) {
			continue
		}
		for m := range named.Methods() {
			params, results := m.Signature().Params(), m.Signature().Results()
			fits := params.Len() == 0 && results.Len() > 0 && results.At(0).Type().String() != "error" || m.Name() == "Format"
			if fits && slices.Contains(slices.Concat(library.FormatMethods[:]...), m.Name()) {
				methods = append(methods, m)
			}
		}
	}
	return methods
}
