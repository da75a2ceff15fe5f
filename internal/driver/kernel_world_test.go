package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel/vectorize"
)

// worldHarness returns a generated module with the systems in source, and the program of testdata/world to run them.
func worldHarness(t *testing.T, source string) userModule {
	m := newUserModule(t, "")
	t.Cleanup(func() {
		if t.Failed() && *kernelKeep != "" {
			require.NoError(t, os.CopyFS(filepath.Join(*kernelKeep, t.Name()), os.DirFS(m.dir)))
		}
	})
	require.NoError(t, os.CopyFS(m.dir, os.DirFS("testdata/world")))
	for _, name := range []string{"fill.go", "shared.go", "calls.go", "opaque/opaque.go"} {
		m.write(name, testdata(t, "harness/"+name))
	}
	m.write("systems.go", source)
	require.NoError(t, m.generate())

	list := "package main\n\nfunc init() {\n\tguard = &ecsSIMDGuard\n"
	for _, match := range regexp.MustCompile(`(?m)^//ecs:system.*\nfunc (\w+)`).FindAllStringSubmatch(source, -1) {
		list += fmt.Sprintf("\tsystems = append(systems, system{%q, %[1]s})\n", match[1])
	}
	for _, match := range regexp.MustCompile(`(?m)^//ecs:component.*\ntype (\w+)`).FindAllStringSubmatch(source+m.read("common.go"), -1) {
		list += fmt.Sprintf("\tcomponents = append(components, componentOf[%s]())\n", match[1])
	}
	m.write("list.go", list+"}\n")
	return m
}

// runInWorlds compares every back end that can be run, on several numbers of workers,
// and also the user's functions where the compiler fuses nothing. It returns the digests.
func (m userModule) runInWorlds(flags ...string) string {
	m.buildForBackEnds()
	run := func(b backEnd, flag string) string { return m.run(append(m.on(b, flags...), flag)...) }
	digests := run(natively, fmt.Sprint("-user=", runtime.GOARCH == "amd64"))
	require.Equal(m, strings.Count(m.read("systems.go"), "//ecs:system"), strings.Count(digests, "\n"))
	for i, b := range backEndsHere() {
		require.Equal(m, digests, run(b, fmt.Sprint("-workers=", 1+2*(i%2))), b.name)
	}
	m.vetKernels()
	return digests
}

// TestRandomKernelsInWorlds runs while no other test does, as it sets the budget.
func TestRandomKernelsInWorlds(t *testing.T) {
	usual := vectorize.Budget
	defer func() { vectorize.Budget = usual }()
	for seed := *kernelSeed; seed < *kernelSeed+*kernelRounds; seed++ {
		// Under the lesser ones, a few rounds of a loop make it pause.
		vectorize.Budget = []float64{usual, 1000, 4000}[seed%3]
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			worldHarness(t, writeSystems(seed, systemsPerBatch/4, true)).runInWorlds()
		})
	}
}

func TestKernelIdiomsInWorlds(t *testing.T) {
	t.Parallel()
	worldHarness(t, testdata(t, "world_idioms.go")).runInWorlds("-items=30000")
}

func TestKernelsWithReferences(t *testing.T) {
	t.Parallel()
	worldHarness(t, testdata(t, "world_references.go")).runInWorlds()
}

// Where the compiler fuses, the user's function would give other bits for the rows that Go finishes.
func TestKernelsInWorldsAgreeAcrossMachines(t *testing.T) {
	if os.Getenv("ECSGEN_EMULATE") == "" {
		t.Skip("set ECSGEN_EMULATE=1 to run this on linux/amd64, with qemu-aarch64")
	}
	t.Parallel()
	const items = "-items=12000"
	m := worldHarness(t, testdata(t, "world_idioms.go"))
	m.run("GOAMD64=v1", "go", "build", "-o", "amd64.exe", ".")
	m.run("GOARCH=arm64", "go", "build", "-o", "arm64.exe", ".")
	want := m.run(filepath.Join(m.dir, "amd64.exe"), items, "-user")
	require.Equal(t, want, m.run("GODEBUG=cpu.all=off", "qemu-aarch64", "arm64.exe", items, "-workers=3"), "the twin")
	require.NotEqual(t, want, m.run("qemu-aarch64", "arm64.exe", items, "-user"), "nothing is fused, so this shows nothing")
}

func TestKernelRefusalsOfParameters(t *testing.T) {
	t.Parallel()
	m, source := newUserModule(t, ""), testdata(t, "refused_parameters.go")
	m.write("game.go", source)
	err := m.generate()
	require.Error(t, err)
	wanted := 0
	for i, line := range strings.Split(source, "\n") {
		if _, want, ok := strings.Cut(line, "// want: "); ok {
			assert.Regexp(t, fmt.Sprintf(`game.go:%d:\d+: simd system \w+ cannot be vectorised: .*%s.*; .`, i+1, regexp.QuoteMeta(want)), err.Error())
			wanted++
		}
	}
	assert.Equal(t, wanted, strings.Count(err.Error(), "cannot be vectorised"), err.Error())
}
