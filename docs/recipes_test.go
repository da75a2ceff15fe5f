package docs

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// TestRecipes saves each Go block of the page under the name that its fence
// gives, and runs the tests in recipes.txtar, which hold the recipes to what the
// page says of them. Those stand beside the page's own test, so that each build
// links only one program.
func TestRecipes(t *testing.T) {
	p := newProject(t)
	for _, b := range blocksOf(read(t, "recipes.md")) {
		if language, name, _ := strings.Cut(b.info, " "); language == "go" {
			require.NotEmpty(t, name, "the block at line %d needs a file name", b.line)
			p.write(name, b.text)
		}
	}
	for _, f := range txtar.Parse([]byte(read(t, "testdata/recipes.txtar"))).Files {
		p.write(f.Name, string(f.Data))
	}
	assert.Empty(t, p.run(p.tool, "./..."), "a recipe draws a warning")

	// The debug build goes first, as it saves a file for the other to load.
	out := p.run("go", "test", "-v", "-vet=off", "-tags=debug", "-run=TestDebugBuild", "./menu")
	assert.Contains(t, out, "--- PASS: TestDebugBuild")
	out = p.run("go", "test", "-v", "-vet=off", "-skip=TestDebugBuild", "./menu")
	assert.Contains(t, out, "--- PASS: TestEscapePauses")
	assert.Contains(t, out, "--- PASS: TestOrdinaryBuild")
}
