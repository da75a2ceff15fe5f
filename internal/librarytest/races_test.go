package librarytest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestRaces expects a finding on each line of testdata that says so, and on no other.
func TestRaces(t *testing.T) {
	for _, name := range []string{"races", "plain", "order"} {
		t.Run(name, func(t *testing.T) { expectFindings(t, filepath.Join("testdata", name)) })
	}
}

func expectFindings(t *testing.T, source string) {
	dir := newModule(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS(source)))
	wanted := map[int]string{}
	for i, line := range strings.Split(read(t, filepath.Join(dir, "races.go")), "\n") {
		if _, want, ok := strings.Cut(line, "// want: "); ok {
			wanted[i+1] = want
		}
	}
	require.NotEmpty(t, wanted)
	for _, f := range findings(t, dir) {
		if assert.Contains(t, wanted, f.Pos.Line, f.Error()) {
			assert.Regexp(t, regexp.QuoteMeta(wanted[f.Pos.Line]), f.Msg)
			delete(wanted, f.Pos.Line)
		}
	}
	assert.Empty(t, wanted)
}
