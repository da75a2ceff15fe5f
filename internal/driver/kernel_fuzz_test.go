package driver

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	kernelSeed   = flag.Uint64("kernel.seed", 1, "the seed of the first batch of random simd systems")
	kernelRounds = flag.Uint64("kernel.rounds", 1, "how many batches of random simd systems to try")
	kernelKeep   = flag.String("kernel.keep", "", "a directory to copy a failing batch to")
)

const systemsPerBatch = 40

// harness returns a generated module with the systems in source, and the
// program of testdata/harness to run them.
func harness(t *testing.T, source string) userModule {
	m := newUserModule(t, "")
	t.Cleanup(func() {
		if t.Failed() && *kernelKeep != "" {
			require.NoError(t, os.CopyFS(filepath.Join(*kernelKeep, t.Name()), os.DirFS(m.dir)))
		}
	})
	require.NoError(t, os.CopyFS(m.dir, os.DirFS("testdata/harness")))
	m.write("systems.go", source)
	m.write("list.go", "package main\n\nvar systems []system\n")
	require.NoError(t, m.generate())
	require.NoError(t, Check(Options{Dir: m.dir}), "a second run must give the same output")

	list := ""
	for _, match := range regexp.MustCompile(`(?m)^//ecs:system.*\nfunc (\w+)`).FindAllStringSubmatch(source, -1) {
		list += fmt.Sprintf("\t{%q, %[1]s, ecsKernel%[1]s},\n", match[1])
	}
	m.write("list.go", "package main\n\nvar systems = []system{\n"+list+"}\n")
	return m
}

// runNatively compares the twins with every back end that can be run, and also with the
// user's functions where the compiler fuses nothing and converts as the twin does. It returns the digests.
func (m userModule) runNatively() string {
	m.buildForBackEnds()
	digests := m.run(m.on(natively, fmt.Sprint("-user=", runtime.GOARCH == "amd64"))...)
	for _, b := range backEndsHere() {
		if b.force != natively.force || b.goarch != natively.goarch {
			require.Equal(m, digests, m.run(m.on(b, "-user=false")...), b.name)
		}
	}
	require.Equal(m, strings.Count(m.read("systems.go"), "//ecs:system"), strings.Count(digests, "\n"))
	m.vetKernels()
	return digests
}

func TestRandomKernels(t *testing.T) {
	t.Parallel()
	for seed := *kernelSeed; seed < *kernelSeed+*kernelRounds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			harness(t, randomSystems(seed, systemsPerBatch)).runNatively()
		})
	}
}

// dividesByOverflow panics as a kernel, though its function does not on arm64.
const dividesByOverflow = `
//ecs:system simd
func DividesByOverflow(o *Operands_uint32) {
	huge := float64(o.Y) + 1<<70
	o.X /= uint32(huge)
}
`

func TestKernelsAgreeAcrossMachines(t *testing.T) {
	if !emulate {
		t.Skip("set ECSGEN_EMULATE=1 to run this on linux/amd64, with qemu-aarch64 and node")
	}
	t.Parallel()
	for _, emulator := range []string{"qemu-aarch64", "node"} {
		_, err := exec.LookPath(emulator)
		require.NoError(t, err, "ECSGEN_EMULATE needs %s", emulator)
	}
	m := harness(t, randomSystems(*kernelSeed+1000, systemsPerBatch)+everyOperation()+dividesByOverflow)
	want := m.runNatively()
	require.Equal(t, want, m.run(m.on(backEnd{goarch: "arm64", force: "GODEBUG=cpu.all=off"}, "-user=false")...), "the twin on arm64")
	require.Equal(t, want, m.run("GOAMD64=v3", "go", "run", ".", "-user=false"), "amd64 v3")
	if os.Getenv("ECSGEN_LONG") != "" { // each compiles all the systems, and much of the standard library, anew
		wasm := filepath.Join(strings.TrimSpace(m.run("go", "env", "GOROOT")), "lib", "wasm", "go_js_wasm_exec")
		require.Equal(t, want, m.run("GOOS=js", "GOARCH=wasm", "go", "run", "-exec="+wasm, ".", "-user=false"), "wasm")
		require.Equal(t, want, m.run("GOAMD64=v3", "go", "run", "-tags=purego", ".", "-user=false"), "amd64 v3, purego")
		// Layouts and int are smaller on 386, so it can only be built.
		m.run("GOARCH=386", "go", "build", "-o", "386.exe", ".")
		m.run("GOOS=windows", "go", "build", "-o", "windows.exe", ".")
	}
}

func TestKernelIdioms(t *testing.T) {
	t.Parallel()
	harness(t, testdata(t, "idioms.go")).runNatively()
}

func TestKernelOperations(t *testing.T) {
	if emulate {
		t.Skip("TestKernelsAgreeAcrossMachines runs them all")
	}
	t.Parallel()
	harness(t, "package main\n\nimport \"math\"\n"+everyOperation()).runNatively()
}

func TestKernelLayouts(t *testing.T) {
	t.Parallel()
	harness(t, "package main\n"+everyLayout()).runNatively()
}
