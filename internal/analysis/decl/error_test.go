package decl

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ecsgen/ecsgen/internal/model"
)

var wantPattern = regexp.MustCompile(`// want (.*)$`)

// TestErrors reads each archive in testdata. A line that ends in "// want A && B"
// must have errors that match A and B, and no other line may have one.
func TestErrors(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			data, err := os.ReadFile(name)
			require.NoError(t, err)
			_, errs := read(t, common, string(data))
			for _, e := range errs {
				assert.Contains(t, e.Msg, "; ", "no remedy")
				assert.NotContains(t, e.Msg, "%!")
			}
			for _, f := range txtar.Parse(data).Files {
				for n, line := range strings.Split(string(f.Data), "\n") {
					m := wantPattern.FindStringSubmatch(line)
					if m == nil {
						continue
					}
					for want := range strings.SplitSeq(m[1], " && ") {
						i := slices.IndexFunc(errs, func(e model.Error) bool {
							return e.Pos.File == f.Name && e.Pos.Line == n+1 && regexp.MustCompile(want).MatchString(strings.ReplaceAll(e.Msg, " "+m[0], ""))
						})
						if assert.GreaterOrEqual(t, i, 0, "no error for %s", line) {
							errs = slices.Delete(errs, i, i+1)
						}
					}
				}
			}
			for _, e := range errs {
				t.Errorf("unexpected: %v", e)
			}
		})
	}
}

func TestErrorPointsAtTheWord(t *testing.T) {
	_, errs := read(t, common, snippet("//ecs:system\twith=Frozen,  Vell\nfunc Run(p *Pos) {}"))
	require.Len(t, errs, 1)
	assert.Equal(t, "game/main.go:2:28: unknown component Vell; did you mean Vel?", errs[0].Error())
}

func TestAForgottenStateDirectiveIsOneError(t *testing.T) {
	_, errs := read(t, snippet(`type Screen int
const (Menu Screen = iota; Level)
//ecs:system in=Menu
func Show(s Screen) {}
//ecs:system enter=Level if=playing
func Build() {}
func playing(s Screen) bool { return true }`))
	require.Len(t, errs, 1)
	assert.Contains(t, errs[0].Msg, "put //ecs:state above the declaration of its type, Screen")
	assert.Len(t, errs[0].Notes, 3)
}

func TestTrustNeedsAReason(t *testing.T) {
	for _, rest := range []string{"  ", " // a comment"} {
		_, errs := read(t, snippet("//ecs:trust"+rest+"\nfunc f() {}"))
		require.Len(t, errs, 1)
		assert.Contains(t, errs[0].Msg, "needs a reason")
	}
}
