package driver

import (
	"go/format"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/analysis/load"
	"github.com/ecsgen/ecsgen/internal/model"
	"github.com/ecsgen/ecsgen/templates"
)

// mergeOver returns the merged output of a package whose content depends on which of some constraints hold.
// The builds are those that it needs, and those of another package with foreign tags.
func mergeOver(base load.Build, constraints []string, foreign ...string) (map[string][]byte, []load.Build) {
	r := &run{survey: newSurvey()}
	u := &unit{Package: &load.Package{Path: "game"}}
	for _, tag := range tagsIn(strings.Join(constraints, " && ")) {
		r.survey.addTag(u, tag, true)
	}
	tags, _ := r.survey.tags(u.Path)
	builds := append(base.Variations(tags, maxBuilds), base.Variations(foreign, maxBuilds)...)
	for _, target := range builds {
		files := []templates.File{{Name: templates.FileName, Data: contentFor(constraints, target)}}
		units := map[string]*unit{u.Path: {Package: u.Package, model: new(model.Package), files: files}}
		r.builds = append(r.builds, &run{target: target, units: units, candidates: units})
	}
	return r.merge(u.Path), builds
}

func contentFor(constraints []string, b load.Build) []byte {
	text := "// " + model.Header + "\n\npackage game\n\n// It has:"
	for _, c := range constraints {
		if holds(c, b) {
			text += " [" + c + "]"
		}
	}
	return []byte(text + "\n")
}

func TestEachBuildGetsItsOwnOutputAndNoOther(t *testing.T) {
	linux := load.Build{GOOS: "linux", GOARCH: "amd64"}
	for _, constraints := range [][]string{
		{"debug"}, {"debug", "trace"}, {"a || b", "c && !d"}, {"(a && b) || (!a && !b)"}, {"a_test", "A_test"},
		{"windows"}, {"js"}, {"linux", "windows", "darwin"}, {"unix", "linux && debug"}, {"android", "linux"}, {"windows && amd64", "js && wasm"},
	} {
		files, builds := mergeOver(linux, constraints)
		require.NotEmpty(t, builds, constraints)
		for _, b := range append(builds, load.Build{GOOS: "netbsd", GOARCH: "arm"}, load.Build{GOOS: "windows", GOARCH: "arm64", Tags: []string{"debug"}}) {
			var built []string
			for _, data := range files {
				if holds(buildConstraint(data), b) {
					built = append(built, strings.Replace(buildLine.ReplaceAllString(string(data), ""), "\n\n\n\n", "\n\n", 1))
				}
			}
			assert.Equal(t, []string{string(contentFor(constraints, b))}, built, "%v in %v", constraints, b)
		}
		folded := map[string]bool{}
		for name, data := range files {
			tidy, err := format.Source(data)
			require.NoError(t, err)
			assert.Equal(t, string(tidy), string(data))
			assert.NotContains(t, strings.TrimPrefix(name, outputPrefix), "_")
			folded[strings.ToLower(name)] = true
		}
		assert.Len(t, folded, len(files))
		assert.Contains(t, files, templates.FileName)

		elsewhere, _ := mergeOver(load.Build{GOOS: "darwin", GOARCH: "arm64", Tags: []string{"debug"}}, constraints, "wasm", "other")
		assert.Equal(t, files, elsewhere, "%v: the machine, the flag and other packages make no difference", constraints)
	}
}
