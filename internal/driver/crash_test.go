package driver

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/kernel/lower"
)

func TestACrashInAKernelNamesItsSystem(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- move.go --
package game

//ecs:component
type Position struct{ X float32 }

//ecs:system simd
func Move(p *Position) { p.X++ }
`)
	err := runPipeline(Options{Dir: m.dir}, func(r *run) error {
		vectorise(lower.Input{}, r.order[0].model.Systems[0]) // it has no package to read
		return apply(r.changes())
	})
	assert.Regexp(t, `^move.go:\d+:\d+: internal error on system Move of package game \(.*nil pointer.*, at lower/\w+\.go:\d+, .*remove simd from the system$`, err)
	assert.NoFileExists(t, filepath.Join(m.dir, "ecs_gen.go"))
}
