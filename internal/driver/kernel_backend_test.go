package driver

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/kernel/amd64"
	"github.com/ecsgen/ecsgen/internal/kernel/ir"
	"github.com/ecsgen/ecsgen/runtime/ecsimpl"
)

// A backEnd is one way in which a kernel's rows are run.
type backEnd struct {
	name, goarch string
	force        string // the variable that makes it the best of those that a machine has
	here         bool
}

// emulate says that qemu-aarch64 and node may be used.
var emulate = os.Getenv("ECSGEN_EMULATE") != ""

// backEnds are in the order of preference.
var backEnds = []backEnd{
	{"AVX512", "amd64", "GODEBUG=", ecsimpl.AVX512},
	{"AVX2", "amd64", "GODEBUG=cpu.avx512f=off", ecsimpl.X86.HasAVX2},
	{"NEON", "arm64", "GODEBUG=", ecsimpl.ARM64.HasASIMD || emulate},
	{"twin", runtime.GOARCH, "GODEBUG=cpu.all=off", true},
}

// These tests run AVX-512 also where it is slower, or it would meet few wide rows.
// Some kernels are still left to AVX2 alone.
func init() {
	suits, minRows := amd64.AVX512.Suits, amd64.AVX512.MinRows
	amd64.AVX512.Suits = func(k *ir.Kernel) bool { return suits(k) || len(k.Body)%8 != 0 }
	amd64.AVX512.MinRows = func(*ir.Kernel) int { return minRows(&ir.Kernel{}) }
}

func backEndsHere() []backEnd {
	return slices.DeleteFunc(slices.Clone(backEnds), func(b backEnd) bool { return !b.here })
}

// buildForBackEnds builds the module's program for the architecture of each back end that can be run.
func (m userModule) buildForBackEnds(flags ...string) {
	built := map[string]bool{}
	for _, b := range backEndsHere() {
		if !built[b.goarch] {
			m.run(slices.Concat([]string{"GOARCH=" + b.goarch, "GOAMD64=v1", "go", "build", "-o", b.goarch + ".exe"}, flags, []string{"."})...)
		}
		built[b.goarch] = true
	}
}

// on returns the command line that runs that program with a back end.
func (m userModule) on(b backEnd, args ...string) []string {
	words := []string{b.force}
	if b.goarch != runtime.GOARCH {
		words = append(words, "qemu-aarch64")
	}
	return slices.Concat(words, []string{filepath.Join(m.dir, b.goarch+".exe")}, args)
}

// natively is the best back end that this machine has.
var natively = backEnd{goarch: runtime.GOARCH, force: "GODEBUG="}

// vetKernels checks the generated files of each architecture. Random source is not itself fit for vet.
func (m userModule) vetKernels() {
	for _, goarch := range []string{"amd64", "arm64"} {
		if goarch == runtime.GOARCH || emulate {
			_, findings, _ := m.try("GOARCH="+goarch, "go", "vet", ".")
			require.NotContains(m, findings, "ecs_gen", goarch)
		}
	}
}

// TestBackEnds shows that each switch has its effect, and by its skips, what
// the other tests of kernels cannot run on this machine.
func TestBackEnds(t *testing.T) {
	t.Parallel()
	m := newUserModule(t, `
-- main.go --
package main

//ecs:component
type Count struct{ N int32 }

//ecs:system simd
func Add(c *Count) { c.N++ }
`)
	require.NoError(t, m.generate())
	m.write("crash.go", `package main

import "unsafe"

// Nothing is mapped there, so the crash names the function that reads the rows.
func main() { ecsKernelAdd(unsafe.Slice((*Count)(unsafe.Pointer(uintptr(1<<20))), 100)) }
`)
	m.buildForBackEnds("-tags=ecsrelease")
	for _, b := range backEnds {
		t.Run(b.name, func(t *testing.T) {
			if !b.here && b.goarch != runtime.GOARCH {
				t.Skipf("%s kernels are generated, but neither assembled nor run; on linux/amd64, ECSGEN_EMULATE=1 runs those for arm64 under qemu", b.name)
			}
			if !b.here {
				t.Skipf("this processor lacks %s, so its kernels are assembled and vetted, but never run", b.name)
			}
			twin := backEnds[len(backEnds)-1]
			twin.goarch = b.goarch
			for _, forced := range []backEnd{b, twin} {
				_, crash, err := m.try(m.on(forced)...)
				require.Error(t, err)
				require.Contains(t, crash, "main.ecsKernelAdd")
				for _, other := range backEnds[:len(backEnds)-1] {
					require.Equal(t, other == forced, strings.Contains(crash, "main.ecs"+other.name+"Add("), "%s in:\n%s", other.name, crash)
				}
			}
		})
	}
}
