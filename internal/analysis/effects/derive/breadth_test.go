package derive

import (
	"cmp"
	"flag"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
)

var (
	breadth    = flag.String("breadth", "", "run TestBreadth on the standard packages that match this `regexp`")
	repeatable = flag.Bool("deterministic", false, "have TestBreadth refuse what varies, too")
	refusals   = flag.Bool("refusals", false, "have TestBreadth print why each function is refused")
)

// TestBreadth counts the exported functions and methods that a system may call. Each argument is memory that
// the system may write, made before it ran, but for funcs and interfaces: the system makes those, and they do nothing.
func TestBreadth(t *testing.T) {
	if *breadth == "" {
		t.Skip("it needs -breadth")
	}
	var std Library
	require.NoError(t, std.list())
	accepted, total := 0, 0
	for _, path := range slices.Sorted(maps.Keys(std.listed)) {
		if strings.Contains(path, "internal") || strings.HasPrefix(path, "vendor/") || !regexp.MustCompile(*breadth).MatchString(path) {
			continue
		}
		pkg, _, err := std.check(path, nil)
		require.NoError(t, err)
		all, refused := exportedFunctions(pkg), 0
		for _, fn := range all {
			if why := refusal(&std, fn); why != "" {
				refused++
				if *refusals {
					t.Logf("%s: %s", ir.FuncName(fn), why)
				}
			}
		}
		t.Logf("%4d of %4d in %s", len(all)-refused, len(all), path)
		accepted, total = accepted+len(all)-refused, total+len(all)
	}
	t.Logf("%d of %d in all", accepted, total)
	assert.Positive(t, accepted)
}

func exportedFunctions(pkg *types.Package) (all []*types.Func) {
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

// refusal returns why a system may not call fn, or "".
func refusal(std *Library, fn *types.Func) string {
	name := ir.FuncName(fn)
	entry := fmt.Sprintf("call(%q, %q", name.Pkg, name.Ident)
	for i, p := range ir.Parameters(fn.Signature()) {
		switch p.Type().Underlying().(type) {
		case *types.Signature, *types.Interface:
			entry += ", nil"
		default:
			entry += fmt.Sprintf(`, *region("%d")`, i)
		}
	}
	none := func(string) *ir.Summary { return nil }
	for _, e := range solve.Solve(solve.Query{Entry: library.Model(entry + ")"), Summary: none, Model: library.Find, Standard: std.Summary}) {
		switch e.Kind {
		case ir.UnknownCode, ir.UnknownTarget, ir.Incomplete, ir.Concurrency, ir.Waiting:
		case ir.Write, ir.Keep:
			if e.Place.Origin != solve.Global || e.Kind == ir.Keep && e.Kept.Origin != solve.Region {
				continue
			}
		case ir.Varying, ir.MapOrder, ir.FMA, ir.Platform:
			if !*repeatable {
				continue
			}
		default:
			continue
		}
		return fmt.Sprintf("%v %s: %s in %s", e.Kind, e.Place.Name, cmp.Or(e.Text, "model"), e.Func())
	}
	return ""
}
