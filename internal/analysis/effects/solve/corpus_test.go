package solve

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/summarize"
)

var (
	wholeCorpus = flag.Bool("corpus", false, "run TestCorpus on all of x/tools, jennifer and testify")
	traceEvery  = flag.Int("corpus.every", 1, "trace only every `n`th function")
)

// TestCorpus summarizes and traces real code. With -v it prints time against size.
func TestCorpus(t *testing.T) {
	patterns := []string{"github.com/stretchr/testify/assert", "golang.org/x/tools/go/ast/inspector"}
	if *wholeCorpus {
		patterns = []string{"golang.org/x/tools/...", "github.com/dave/jennifer/...", "github.com/stretchr/testify/..."}
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, patterns...)
	require.NoError(t, err)
	// Some commands need modules that this one does not require.
	pkgs = slices.DeleteFunc(pkgs, func(p *packages.Package) bool { return p.IllTyped || len(p.Syntax) == 0 })
	require.GreaterOrEqual(t, len(pkgs), len(patterns))

	type tally struct {
		packages, lines, functions, traced, incomplete int
		summarizing, tracing, slowest                  time.Duration
	}
	var bySize [3]tally
	summaries, tallies := map[string]*ir.Summary{}, map[string]*tally{}
	for _, p := range pkgs {
		lines := 0
		for _, f := range p.Syntax {
			lines += p.Fset.File(f.Package).LineCount()
		}
		class := &bySize[min(lines/1000, 1)+min(lines/5000, 1)]
		start := time.Now()
		s := summarize.Package(summarize.Source{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, Modelled: library.IsStandard})
		class.summarizing += time.Since(start)
		class.packages++
		class.lines += lines
		class.functions += len(s.Open().Funcs)
		summaries[p.PkgPath], tallies[p.PkgPath] = s, class

		require.NotEmpty(t, s.Open().Funcs, p.PkgPath)
		for _, f := range s.Open().Funcs {
			assert.NoError(t, f.Check(), "%s.%s", p.PkgPath, f.Ident)
			for _, o := range f.Ops {
				if o.Code == ir.OpNote {
					assert.NotContains(t, o.Text, "analyzer", "%s.%s", p.PkgPath, f.Ident)
				}
			}
		}
	}

	summary := func(path string) *ir.Summary { return summaries[path] }
	for path, s := range summaries {
		for i, f := range s.Open().Funcs {
			if strings.Contains(f.Ident, "$") || i%*traceEvery != 0 {
				continue
			}
			entry := fmt.Sprintf("call(%q, %q", path, f.Ident)
			for i := range f.Params {
				entry += fmt.Sprintf(`, *region("%d")`, i)
			}
			class, start := tallies[path], time.Now()
			effects := Solve(Query{Entry: library.Model(entry + ")"), Summary: summary, Model: library.Find, Home: path})
			class.tracing += time.Since(start)
			class.slowest = max(class.slowest, time.Since(start))
			class.traced++
			if i := slices.IndexFunc(effects, func(e Effect) bool { return e.Kind == ir.Incomplete }); i >= 0 {
				class.incomplete++
				assert.NotContains(t, effects[i].Text, "failed", "%s.%s", path, f.Ident)
			}
		}
	}
	for i, size := range []string{"under 1000 lines", "under 5000 lines", "larger"} {
		if c := bySize[i]; c.packages > 0 {
			t.Logf("%s: %d packages, %d lines, %d functions, summarized at %v a line; %d traced in %v (slowest %v, %d given up)",
				size, c.packages, c.lines, c.functions, c.summarizing/time.Duration(c.lines),
				c.traced, c.tracing.Round(time.Millisecond), c.slowest.Round(time.Millisecond), c.incomplete)
		}
	}
}
