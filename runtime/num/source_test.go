package num_test

import (
	"go/build"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// A kernel is stale if a file that it inlined is missing, and a test file would only swell users' programs.
func TestSourceIsTheCodeAlone(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	embedded, err := fs.Glob(num.ECSSource, "*")
	require.NoError(t, err)
	assert.ElementsMatch(t, pkg.GoFiles, append(embedded, "doc.go"))
}
