package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/ecsgen/ecsgen/internal/analysis"
)

// TestSuite holds the analyzer to the expectations in testdata/suite, and the
// generator to the analyzer's verdict.
func TestSuite(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(m.dir, os.DirFS("testdata/suite")))

	var fromGenerator, fromAnalyzer []string
	for _, e := range m.findings("./...") {
		fromGenerator = append(fromGenerator, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(e.Pos.File), e.Pos.Line, e.Pos.Col, e.Msg))
	}
	for _, r := range analysistest.Run(t, m.dir, analysis.Analyzer, "./...") {
		for _, d := range r.Action.Diagnostics {
			at := r.Action.Package.Fset.Position(d.Pos)
			first, _, _ := strings.Cut(d.Message, "\n")
			fromAnalyzer = append(fromAnalyzer, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.Filename), at.Line, at.Column, first))
		}
	}
	assert.NotEmpty(t, fromAnalyzer)
	assert.ElementsMatch(t, fromAnalyzer, fromGenerator)
}
