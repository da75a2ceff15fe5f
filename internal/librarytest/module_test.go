package librarytest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/driver"
)

func environment() []string { return append(os.Environ(), "GOWORK=off") }

// newModule returns the folder of a user's module that requires what this one does.
func newModule(t *testing.T) string {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	_, requirements, _ := strings.Cut(read(t, "go.mod"), "\n")
	write(t, filepath.Join(dir, "go.mod"), "module game\n"+strings.Replace(requirements, "=> ../..", fmt.Sprintf("=> %q", root), 1))
	write(t, filepath.Join(dir, "go.sum"), read(t, "go.sum"))
	return dir
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

// findings runs ecsgen on the package in a folder.
func findings(t *testing.T, dir string) (list driver.Errors) {
	if err := driver.Generate(driver.Options{Dir: dir, Vet: true}, io.Discard); err != nil {
		require.ErrorAs(t, err, &list)
	}
	return list
}
