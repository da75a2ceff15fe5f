// Package docs tests the manual.
package docs

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// ownTests are the pages whose snippets another test compiles: four are full of
// programs that must be rejected, and the others need a game engine.
var ownTests = []string{"safety.md", "safety-rules.md", "synchronising.md", "determinism.md", "libraries.md", "tutorial.md"}

// toolDir is where ecsgen is built.
var toolDir string

func TestMain(m *testing.M) {
	var err error
	toolDir, err = os.MkdirTemp("", "ecsgen-docs")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(toolDir)
	m.Run()
}

// buildTool builds ecsgen for the first test that needs it, and returns its path.
var buildTool = sync.OnceValues(func() (string, error) {
	tool := filepath.Join(toolDir, "ecsgen.exe")
	if out, err := exec.Command("go", "build", "-o", tool, "../cmd/ecsgen").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building ecsgen: %w\n%s", err, out)
	}
	return tool, nil
})

// A project is a user's module, with the path of ecsgen.
type project struct {
	t         *testing.T
	dir, tool string
}

func newProject(t *testing.T) project {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	tool, err := buildTool()
	require.NoError(t, err)
	p := project{t, t.TempDir(), tool}
	p.write("go.mod", fmt.Sprintf("module example.com/game\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, root))
	p.write("go.sum", read(t, "../go.sum"))
	return p
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func (p project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(p.t, os.WriteFile(path, []byte(text), 0o666))
}

func (p project) try(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "GOFLAGS=-mod=mod -buildvcs=false", "GOWORK=off")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (p project) run(name string, args ...string) string {
	out, err := p.try(name, args...)
	require.NoError(p.t, err, "%s", out)
	return out
}

func TestReadme(t *testing.T) {
	blocks := blocksOf(read(t, "../README.md"))
	first := slices.IndexFunc(blocks, func(b block) bool { return b.info == "go" })
	racy := slices.IndexFunc(blocks, func(b block) bool { return b.info == "go rejected" })
	p := newProject(t)
	p.write("main.go", blocks[first].text)
	p.run(p.tool)
	assert.Equal(t, "{2 0} true\n", p.run("go", "run", "."))

	p.write("stats.go", blocks[racy].text)
	out, err := p.try(p.tool)
	assert.Error(t, err)
	assert.Equal(t, blocks[racy+1].text, out)
}

func pages(t *testing.T) []string {
	all, err := filepath.Glob("*.md")
	require.NoError(t, err)
	require.NotEmpty(t, all)
	return all
}

func TestSnippetsCompile(t *testing.T) {
	p, context := newProject(t), map[string]string{}
	for _, f := range txtar.Parse([]byte(read(t, "testdata/context.txtar"))).Files {
		context[f.Name] = string(f.Data)
		if strings.Contains(f.Name, "/") {
			p.write(f.Name, string(f.Data))
		}
	}
	for _, page := range pages(t) {
		name, decls := strings.TrimSuffix(page, ".md"), ""
		for _, b := range blocksOf(read(t, page)) {
			switch {
			case b.info != "go" || slices.Contains(ownTests, page):
			case b.isFile():
				if strings.Contains(b.text, "package main\n") && !strings.Contains(b.text, "func main(") {
					b.text += "\nfunc main() {}\n"
				}
				p.write(fmt.Sprintf("%s/line%d/snippet.go", name, b.line), b.text+"\n//ecs:system\nfunc another() {}\n")
			default:
				decls += b.declarations(page)
			}
		}
		if decls == "" {
			continue
		}
		parsed, err := parse(decls)
		require.NoError(t, err, page)
		text, err := file(without(context["common.go"]+"\n"+context[name+".go"], parsed) + decls)
		require.NoError(t, err, page)
		p.write(name+"/page.go", text)
	}
	p.run(p.tool, "./...")
	p.run("go", "build", "./...")

	t.Run("refused kernel", func(t *testing.T) {
		blocks := blocksOf(read(t, "kernels.md"))
		refused := slices.IndexFunc(blocks, func(b block) bool { return b.info == "go rejected" })
		require.GreaterOrEqual(t, refused, 0)
		sim := project{t, filepath.Join(p.dir, "refused"), p.tool}
		sim.write("move.go", "package sim\n\nimport \"math\"\n\n//ecs:component\ntype Velocity struct{ X, Y float32 }\n\n"+blocks[refused].text)
		out, err := sim.try(p.tool)
		assert.Error(t, err)
		assert.Equal(t, blocks[refused+1].text, out)
	})
}

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	dropped = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(t), "../README.md") {
		prose := regexp.MustCompile("`[^`]*`").ReplaceAllString(fence.ReplaceAllString(read(t, page), ""), "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || m[2] == "" {
				continue
			}
			var anchors []string
			for _, h := range heading.FindAllStringSubmatch(read(t, target), -1) {
				anchors = append(anchors, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, m[2], "%s links to %s", page, target)
		}
	}
}
