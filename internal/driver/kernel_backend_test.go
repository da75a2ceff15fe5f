package driver

import (
	"path/filepath"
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
	name  string
	force string // the variable that makes it the best of those that a machine has
	here  bool
}

// backEnds are in the order of preference.
var backEnds = []backEnd{
	{"AVX512", "GODEBUG=", ecsimpl.AVX512},
	{"AVX2", "GODEBUG=cpu.avx512f=off", ecsimpl.X86.HasAVX2},
	{"twin", "GODEBUG=cpu.all=off", true},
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
	m.run("go", "build", "-tags=ecsrelease", "-o", "crash.exe", ".")
	for _, b := range backEnds {
		t.Run(b.name, func(t *testing.T) {
			if !b.here {
				t.Skipf("this processor lacks %s, so its kernels are assembled and vetted, but never run", b.name)
			}
			_, crash, err := m.try(b.force, filepath.Join(m.dir, "crash.exe"))
			require.Error(t, err)
			require.Contains(t, crash, "main.ecsKernelAdd")
			for _, other := range backEnds[:len(backEnds)-1] {
				require.Equal(t, other == b, strings.Contains(crash, "main.ecs"+other.name+"Add("), "%s in:\n%s", other.name, crash)
			}
		})
	}
}
