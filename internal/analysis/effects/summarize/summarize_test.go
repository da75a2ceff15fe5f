package summarize

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

var update = flag.Bool("update", false, "rewrite testdata/sample.ir")

func TestSample(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "./testdata")
	require.NoError(t, err)
	p := pkgs[0]
	var got []byte
	for _, f := range Package(Source{Fset: p.Fset, Files: p.Syntax, Pkg: p.Types, Info: p.TypesInfo, Modelled: library.IsStandard}).Open().Funcs {
		assert.NoError(t, f.Check())
		got = fmt.Appendf(got, "%v\n\n", f)
	}
	if *update {
		require.NoError(t, os.WriteFile("testdata/sample.ir", got, 0o666))
	}
	want, err := os.ReadFile("testdata/sample.ir")
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}
