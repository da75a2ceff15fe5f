package driver

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A userModule is a module that uses this checkout.
type userModule struct {
	*testing.T
	dir string
}

// newUserModule makes a module of the files in a txtar archive.
func newUserModule(t *testing.T, archive string) userModule {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	m := userModule{t, t.TempDir()}
	ours := userModule{t, root}
	_, requirements, _ := strings.Cut(ours.read("go.mod"), "\n")
	requirements, _, _ = strings.Cut(requirements, "\ntool ")
	m.write("go.mod", fmt.Sprintf("module game\n%s\nrequire %s v0.0.0\n\nreplace %[2]s => %[3]q\n", requirements, model.Module, root))
	m.write("go.sum", ours.read("go.sum"))
	for _, f := range txtar.Parse([]byte(archive)).Files {
		m.write(f.Name, string(f.Data))
	}
	return m
}

func testdata(t *testing.T, name string) string { return userModule{t, "testdata"}.read(name) }

func (m userModule) read(name string) string {
	data, err := os.ReadFile(filepath.Join(m.dir, name))
	require.NoError(m, err)
	return string(data)
}

func (m userModule) write(name, text string) {
	path := filepath.Join(m.dir, name)
	require.NoError(m, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m, os.WriteFile(path, []byte(text), 0o666))
}

// edit replaces text in a file, and returns the function that puts it back.
func (m userModule) edit(name, old, new string) (undo func()) {
	before := m.read(name)
	require.Contains(m, before, old)
	m.write(name, strings.ReplaceAll(before, old, new))
	return func() { m.write(name, before) }
}

func (m userModule) generate() error {
	return Generate(Options{Dir: m.dir, Patterns: []string{"./..."}}, io.Discard)
}

// try runs a command line, which may start with variables to set.
func (m userModule) try(words ...string) (stdout, stderr string, err error) {
	env := append(os.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false")
	for strings.Contains(words[0], "=") {
		env, words = append(env, words[0]), words[1:]
	}
	var out, log bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = m.dir, env, &out, &log
	err = cmd.Run()
	return out.String(), log.String(), err
}

// run returns the output of a command that must succeed, with no warning.
func (m userModule) run(words ...string) string {
	m.Helper()
	stdout, stderr, err := m.try(words...)
	require.NoError(m, err, "%s\n%s%s", words, stdout, stderr)
	require.NotContains(m, stderr, "warning")
	return stdout
}
