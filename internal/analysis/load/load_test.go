package load

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

const module = `
-- go.mod --
module game
go 1.26
-- stale/stale.go --
package stale
func F() int { return missing }
-- stale/output.go --
<<<<<<< HEAD
-- wrong/wrong.go --
package wrong
var V int = ""
-- unparsed/unparsed.go --
package unparsed
var V = f(1 2)
`

func TestPackagesThatDoNotCompile(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	files, err := txtar.FS(txtar.Parse([]byte(module)))
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, files))
	outputs := func(dir string) []string {
		paths, _ := filepath.Glob(filepath.Join(dir, "output.go"))
		return paths
	}
	p, err := Load(Config{Dir: dir, Outputs: outputs}, []string{"./stale", "./wrong", "./unparsed"}, filepath.Join(dir, "my-plans"))
	require.NoError(t, err)
	defer p.Close()

	stale := p.Packages["game/stale"]
	assert.Empty(t, stale.Err, "damaged output is hidden")
	assert.Equal(t, []string{filepath.Join(dir, "stale", "stale.go")}, stale.Sources)
	_, errs := p.Check(stale, p.Parse(stale.Sources...), p.Import, Declarations)
	assert.Empty(t, errs)
	_, errs = p.Check(stale, p.Parse(stale.Sources...), p.Import, Bodies)
	require.Len(t, errs, 1)
	assert.ErrorContains(t, errs[0], "stale.go:2:23: undefined: missing")

	fresh := p.InDir(filepath.Join(dir, "my-plans"))
	assert.Equal(t, "myplans", fresh.Name)
	assert.True(t, fresh.Editable && !fresh.Named && fresh.Sources == nil, "%+v", fresh)

	_, err = p.Import("game/wrong")
	assert.ErrorContains(t, err, "wrong.go:2:13: cannot use")
	errs = p.SyntaxErrors(p.Packages["game/unparsed"].Sources...)
	require.Len(t, errs, 1)
	assert.Contains(t, errs[0].Msg, "unexpected literal 2 in argument list", "the compiler's words")
}
