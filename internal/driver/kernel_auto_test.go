package driver

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAutoVectorisesWhatPays(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, testdata(t, "auto.txtar"))
	m.replaceLib()
	require.NoError(t, m.generate())
	m.run("go", "vet", ".")
	assert.Equal(t, []string{"func ecsKernelWave"}, regexp.MustCompile(`func ecsKernel\w+`).FindAllString(m.read("ecs_gen_kernel.go"), -1))
	assert.Contains(t, m.read("ecs_gen.go"), "ecsKernelWave(")
	assert.NoFileExists(t, filepath.Join(m.dir, "vec/ecs_source_gen.go"), "a kernel that was dropped needs no guard")

	var out strings.Builder
	require.NoError(t, Explain(Options{Dir: m.dir}, nil, &out))
	for system, verdict := range map[string]string{
		"Wave":  `vectorised by simd=auto, at an estimated \d+\.\d times the speed; "ecsgen explain Wave game" shows the kernel`,
		"Wrap":  `not vectorised: it could be simd, but its kernel would not pay, at an estimated \d\.\d times the speed`,
		"Show":  `not vectorised, and cannot be: it calls fmt.Println, but the standard library's fmt is not inlined \(game.go:24\)`,
		"Scale": `not vectorised: it could be simd, but example.com/lib is replaced or vendored.*`,
		"Fill":  `not vectorised: it could be simd, but its kernel would not pay.*`,
		"Once":  `not vectorised: only a per-entity system can be`,
		"Drift": `not vectorised: it could be simd, at an estimated \d+\.\d times the speed`,
		"Halve": `not vectorised: it could be simd, but its kernel would not pay.*`,
	} {
		assert.Regexp(t, `game\.`+system+` .*\n(  .*\n)*  `+verdict+`\n`, out.String())
	}
}
