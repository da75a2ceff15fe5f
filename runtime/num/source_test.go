package num_test

import (
	"go/build"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/num"
)

// The generator compiles the embedded files as a package.
func TestSourceIsTheCodeAlone(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	embedded, err := fs.Glob(num.ECSSource, "*")
	require.NoError(t, err)
	assert.ElementsMatch(t, pkg.GoFiles, append(embedded, "doc.go"))
}
