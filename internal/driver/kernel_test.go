package driver

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func generated(t *testing.T, name string) userModule {
	m := newUserModule(t, testdata(t, name))
	require.NoError(t, m.generate())
	return m
}

func TestStaleKernelsNeverRun(t *testing.T) {
	t.Parallel()
	m := generated(t, "guarded.txtar")
	const fresh = "4444 4444 0\n"
	require.Equal(t, fresh, m.run("go", "run", "."))
	require.NoError(t, Check(Options{Dir: m.dir, Patterns: []string{"./..."}}))

	for _, c := range []struct{ file, old, new, cause, want string }{
		{"sim/move.go", "p.X = ", "p.X += ", "move.go", "4445 4445 0\n"},
		{"sim/helper.go", "10", "20", "helper.go", "4454 4454 0\n"},
		{"sim/constants.go", "3", "5", "the constant Parts", "3111 3111 0\n"},
		{"sim/constants.go", "3", "3.0", "the constant Parts", "4444.333 4444.333 0\n"},
		{"sim/below/below.go", "100", "200", "below/below.go", "4544 4544 0\n"},
		{"vec/constants.go", "1000", "2000", "constants.go", "5444 5444 0\n"},
	} {
		undo := m.edit(c.file, c.old, c.new)
		stdout, stderr, err := m.try("go", "run", ".")
		require.NoError(t, err, stderr)
		assert.Equal(t, c.want, stdout, c.file)
		assert.Equal(t, 1, strings.Count(stderr, "\n"), stderr)
		assert.Contains(t, stderr, "stale, as "+c.cause+" has changed")
		undo()
	}

	for _, c := range []struct{ file, old, new string }{
		{"sim/types.go", "X, Y", "Y, X"},
		{"sim/types.go", "X, Y", "X, Y, Z"},
		{"sim/unrelated.go", "const Version = 1", "func max(x, y float32) float32 { return x }"},
	} {
		undo := m.edit(c.file, c.old, c.new)
		_, stderr, err := m.try("go", "build", "./sim")
		assert.Error(t, err, c.new)
		assert.Contains(t, stderr, "ecs_gen", c.new)
		undo()
	}

	m.edit("sim/unrelated.go", "1", "2")
	m.edit("sim/move.go", "\n", "\r\n")
	m.edit("sim/move.go", "package sim", "\ufeffpackage sim")
	m.edit("sim/move.go", "system simd", "system \t simd ")
	assert.Equal(t, fresh, m.run("go", "run", "."))

	// The old output now names a file that is gone.
	require.NoError(t, os.Rename(filepath.Join(m.dir, "sim/helper.go"), filepath.Join(m.dir, "sim/my helper.go")))
	require.NoError(t, m.generate())
	assert.Equal(t, fresh, m.run("go", "run", "-tags=purego", "."))
}

func TestExplainKernel(t *testing.T) {
	t.Parallel()
	m := generated(t, "guarded.txtar")
	var out strings.Builder
	require.NoError(t, Explain(Options{Dir: m.dir, Patterns: []string{"./sim"}}, []string{"Move"}, &out))
	assert.Contains(t, out.String(), "inlined: local, below.Hundred, vec.Thousand\n")
	assert.Contains(t, out.String(), "stale after a change to: move.go, helper.go, below/below.go, game/vec/vec.go, game/vec/constants.go, types.go, const Parts\n")
	assert.Contains(t, out.String(), "TEXT ·ecsAVX2Move(SB)")
}

func TestReleaseBuildHoldsNoSource(t *testing.T) {
	t.Parallel()
	m := generated(t, "guarded.txtar")
	for tags, embedded := range map[string]bool{"": true, "ecsrelease": false} {
		m.run("go", "build", "-tags="+tags, "-o", "game.exe", ".")
		assert.Equal(t, "4444 4444 0\n", m.run(filepath.Join(m.dir, "game.exe")))
		for _, text := range []string{"only the embedded source keeps", "const thousand = 1000"} {
			assert.Equal(t, embedded, strings.Contains(m.read("game.exe"), text), "%q with tags %q", text, tags)
		}
	}
}

func TestKernelsKeepClearOfUserNames(t *testing.T) {
	t.Parallel()
	m := generated(t, "names.txtar")
	const want = "<nil>\n{-507} true\n{-507} true\n"
	assert.Equal(t, want, m.run("go", "run", "."))
	m.run("go", "vet", ".")

	if strings.TrimSpace(m.run("go", "env", "CGO_ENABLED")) != "1" {
		return
	}
	m.edit("main.go", "import (", "import \"C\"\n\nimport (")
	m.edit("main.go", "unsafe", "notUnsafe") // cgo's own output imports it
	require.NoError(t, m.generate())
	assert.NoFileExists(t, filepath.Join(m.dir, "ecs_gen_kernel_amd64.s"))
	assert.Equal(t, want, m.run("go", "run", "."))
}

func TestKernelsKeepThePackagesConstraint(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- doc.go --
package game
-- move.go --
//go:build fast || faster

package game

//ecs:component
type Position struct{ X float32 }

//ecs:system simd
func Move(p *Position) { p.X = twice(p.X) }

func twice(x float32) float32 { return 2 * x }
`)
	require.NoError(t, Generate(Options{Dir: m.dir, Tags: "fast"}, io.Discard))
	m.run("go", "vet", ".")
	m.run("go", "vet", "-tags=faster", ".")
	if runtime.GOARCH == "amd64" {
		assert.Equal(t, "[]\n", m.run("go", "list", "-f", "{{.SFiles}}", "."))
		assert.Equal(t, "[ecs_gen_kernel_amd64.s]\n", m.run("go", "list", "-tags=faster", "-f", "{{.SFiles}}", "."))
	}
}
