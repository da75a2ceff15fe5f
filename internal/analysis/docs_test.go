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

	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// TestManual makes a package of each example on a page, with the first one's declarations,
// and holds that just the lines marked so are rejected. A page may show a package clause before those.
func TestManual(t *testing.T) {
	for _, page := range []string{"safety.md", "safety-rules.md", "synchronising.md", "determinism.md"} {
		t.Run(page, func(t *testing.T) { checkExamples(t, page) })
	}
}

var manualImports = append(strings.Fields("bufio bytes cmp context fmt hash log maps math os reflect slices strings sync sync/atomic time"),
	model.ECSPath, model.JobPath, library.NumPath)

func checkExamples(t *testing.T, page string) {
	manual, err := os.ReadFile("../../docs/" + page)
	require.NoError(t, err)
	examples := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	clause := "package p\n"
	if strings.Contains(examples[0][1], "\npackage ") {
		clause, examples = examples[0][1], examples[1:]
	}

	m := newModule(t)
	want := map[string]string{}
	for i, example := range examples[1:] {
		text := examples[0][1] + "\n" + example[1]
		for _, imp := range manualImports {
			if regexp.MustCompile(`(?m)^[^/\n]*\b` + path.Base(imp) + `\.[A-Z]`).MatchString(text) { // not in a comment
				text = fmt.Sprintf("import %q\n%s", imp, text)
			}
		}
		text = clause + text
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
