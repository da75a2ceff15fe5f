package analyzer_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/passes/copylock"

	"github.com/ecsgen/ecsgen/analyzer"
)

// This is the main function of a linter that has ecsgen's checks among others.
func Example() {
	multichecker.Main(analyzer.Analyzer, copylock.Analyzer)
}

func TestDriversAcceptIt(t *testing.T) {
	require.NoError(t, analysis.Validate([]*analysis.Analyzer{analyzer.Analyzer, copylock.Analyzer}))
}
