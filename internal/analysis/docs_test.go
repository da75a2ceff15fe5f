package analysis_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

// TestManual makes a package of each example on a page, with the first
// one's declarations, and holds that just the lines marked so are rejected.
func TestManual(t *testing.T) {
	for _, page := range []string{"safety.md", "synchronising.md"} {
		t.Run(page, func(t *testing.T) { checkExamples(t, page) })
	}
}

func checkExamples(t *testing.T, page string) {
	manual, err := os.ReadFile("../../docs/" + page)
	require.NoError(t, err)
	examples := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(manual), -1)

	m := newModule(t)
	want := map[string]string{}
	for i, example := range examples[1:] {
		text := examples[0][1] + "\n" + example[1]
		for _, imp := range []string{"bytes", "fmt", "log", "slices", "strings", "sync", "sync/atomic", model.ECSPath, model.JobPath} {
			if strings.Contains(text, path.Base(imp)+".") {
				text = fmt.Sprintf("import %q\n%s", imp, text)
			}
		}
		text = "package p\n" + text
		name := fmt.Sprintf("p%d.go", i)
		m.write(fmt.Sprintf("p%d/%s", i, name), text)
		for n, line := range strings.Split(text, "\n") {
			if _, message, ok := strings.Cut(line, "// rejected: "); ok {
				want[fmt.Sprint(name, ":", n+1)] = message
			}
		}
	}
	require.NotEmpty(t, want)

	for _, e := range m.findings("./...") {
		at := fmt.Sprint(filepath.Base(e.Pos.File), ":", e.Pos.Line)
		if assert.Contains(t, want, at, e.Error()) {
			assert.Contains(t, e.Msg, want[at])
		}
		delete(want, at)
	}
	assert.Empty(t, want, "accepted")
}
