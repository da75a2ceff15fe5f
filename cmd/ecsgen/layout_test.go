package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/model"
)

const (
	tools    = "golang.org/x/tools/..."
	sys      = "golang.org/x/sys/..."
	analyzer = "internal/analysis internal/analysis/..."
	storage  = "runtime/internal/entity runtime/internal/shape runtime/internal/store runtime/internal/event"
	state    = storage + " runtime/internal/world runtime/internal/snapshot"
)

// layers gives what each package may import besides the standard library. A
// name that ends in "/..." stands for all below it; the first row to match counts.
var layers = [][2]string{
	{"cmd/ecsgen", "internal/driver internal/analysis internal/model runtime/ecs " + tools},
	{"analyzer", "internal/analysis " + tools},
	{"internal/driver", analyzer + " internal/model internal/graph internal/kernel internal/kernel/... templates runtime/ecsimpl runtime/num golang.org/x/mod/... " + tools},
	{"internal/analysis", "runtime/ecsimpl internal/generic internal/analysis/alias internal/analysis/decl internal/analysis/effects/... internal/model internal/graph " + tools},
	{"internal/analysis/alias", ""},
	{"internal/analysis/load", "internal/model " + tools + " golang.org/x/sync/..."},
	{"internal/analysis/decl", "internal/model internal/generic internal/analysis/effects/ir internal/analysis/effects/library runtime/strhash"},
	{"internal/analysis/effects/derive", "internal/analysis/effects/... internal/model " + tools},
	{"internal/analysis/effects/solve", "internal/analysis/effects/ir internal/analysis/effects/library internal/model"},
	{"internal/analysis/effects/summarize", "internal/model internal/generic internal/analysis/effects/ir internal/analysis/effects/library " + tools},
	{"internal/analysis/effects/library", "internal/analysis/effects/ir internal/model"},
	{"internal/analysis/effects/ir", ""},
	{"internal/analysis/pure", "internal/model internal/generic"},
	{"internal/model", ""},
	{"internal/generic", ""},
	{"internal/graph", "internal/model"},
	{"internal/kernel/ir", ""},
	{"internal/kernel/vectorize", "internal/kernel/ir"},
	{"internal/kernel/lower", "internal/kernel/ir internal/kernel/vectorize internal/model internal/generic"},
	{"internal/kernel/regalloc", ""},
	{"internal/kernel", "internal/kernel/ir internal/kernel/regalloc"},
	{"internal/kernel/emit", "internal/kernel/ir internal/kernel/regalloc"},
	{"internal/kernel/...", "internal/kernel internal/kernel/emit internal/kernel/ir internal/kernel/regalloc github.com/mmcloughlin/avo/..."}, // a back end
	{"templates", "runtime/ecsimpl internal/model internal/graph internal/kernel internal/kernel/ir github.com/dave/jennifer/... golang.org/x/tools/imports"},

	{"runtime/internal/tenancy", ""},
	{"runtime/job", "runtime/internal/tenancy " + sys},
	{"runtime/spatial", "runtime/job"},
	{"runtime/internal/scratch", ""},
	{"runtime/arena", "runtime/internal/scratch " + sys},
	{"runtime/strhash", ""},
	{"runtime/num", ""},
	{"runtime/internal/entity", ""},
	{"runtime/internal/shape", "runtime/internal/entity"},
	{"runtime/internal/store", "runtime/internal/entity runtime/internal/shape runtime/job"},
	{"runtime/internal/command", "runtime/internal/entity runtime/internal/store runtime/job"},
	{"runtime/internal/event", "runtime/internal/entity runtime/internal/shape runtime/internal/store runtime/internal/command runtime/job"},
	{"runtime/internal/world", storage},
	{"runtime/internal/snapshot", storage + " runtime/internal/world"},
	{"runtime/internal/sched", storage + " runtime/internal/world runtime/internal/command runtime/internal/scratch runtime/internal/tenancy runtime/job runtime/arena"},
	{"runtime/internal/observe", "runtime/internal/store runtime/internal/world runtime/internal/sched"},
	{"runtime/ecsimpl", "runtime/internal/... runtime/job runtime/arena runtime/strhash " + sys},
	{"runtime/ecs", "runtime/ecsimpl runtime/internal/... runtime/job runtime/arena runtime/strhash"},
	{"runtime/save/internal/format", ""},
	{"runtime/save/internal/migrate", storage},
	{"runtime/save/internal/...", state + " runtime/save/internal/format runtime/save/internal/migrate golang.org/x/text/..."},
	{"runtime/save", state + " runtime/save/internal/... runtime/ecs"},
	// The rest stands on these, so a user's binary links nothing of the generator.
	{"runtime/...", "runtime/... " + sys},
}

func covers(pattern, path string) bool {
	prefix, tree := strings.CutSuffix(pattern, "...")
	return path == pattern || tree && strings.HasPrefix(path, prefix)
}

func TestImportsFollowTheLayers(t *testing.T) {
	cmd := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	cmd.Dir = newHost(t).root
	out, err := cmd.Output()
	require.NoError(t, err)

	checked := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], model.Module+"/")
		top, _, _ := strings.Cut(pkg, "/")
		if !slices.Contains([]string{"cmd", "analyzer", "internal", "templates", "runtime"}, top) || strings.Contains(pkg+"/", "test/") {
			continue // a user of the product: an example, a benchmark or a test's fixture
		}
		row := slices.IndexFunc(layers, func(row [2]string) bool { return covers(row[0], pkg) })
		if !assert.GreaterOrEqual(t, row, 0, "%s has no row in the table", pkg) {
			continue
		}
		for _, path := range paths[1:] {
			if host, _, _ := strings.Cut(path, "/"); !strings.Contains(host, ".") && path != "C" {
				continue
			}
			path = strings.TrimPrefix(path, model.Module+"/")
			allowed := slices.ContainsFunc(strings.Fields(layers[row][1]), func(pattern string) bool { return covers(pattern, path) })
			assert.True(t, allowed, "%s may not import %s", pkg, path)
			checked++
		}
	}
	assert.Positive(t, checked)
}
