package analysis_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A module is a user's module, named suite, that depends on this checkout.
type module struct {
	*testing.T
	dir string
}

func newModule(t *testing.T) module {
	t.Helper()
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	mod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	require.NoError(t, err)
	sum, err := os.ReadFile(filepath.Join(root, "go.sum"))
	require.NoError(t, err)

	// It starts from this module's requirements, so that it needs no others.
	m := module{t, dir}
	m.write("go.mod", fmt.Sprintf("module suite\n%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", mod[len("module "+model.Module):], model.Module, root))
	m.write("go.sum", string(sum))
	return m
}

func (m module) write(name, text string) {
	m.Helper()
	path := filepath.Join(m.dir, name)
	require.NoError(m, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m, os.WriteFile(path, []byte(text), 0o666))
}

// generate runs ecsgen without the analyzer.
func (m module) generate(patterns ...string) {
	m.Helper()
	require.NoError(m, driver.Generate(driver.Options{Dir: m.dir, Patterns: patterns}, io.Discard))
}

// findings runs ecsgen, and returns what it reports.
func (m module) findings(patterns ...string) driver.Errors {
	m.Helper()
	var list driver.Errors
	if err := driver.Generate(driver.Options{Dir: m.dir, Patterns: patterns, Vet: true}, io.Discard); err != nil {
		require.ErrorAs(m, err, &list)
	}
	return list
}
