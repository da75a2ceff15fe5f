package num_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBitsAgreeAcrossMachines(t *testing.T) {
	if os.Getenv("ECSGEN_EMULATE") == "" {
		t.Skip("set ECSGEN_EMULATE=1 to run this on linux/amd64, with qemu-aarch64 and node")
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	wasm := filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "go_js_wasm_exec")
	for _, machine := range []struct{ name, env, emulator string }{
		{"amd64 v1", "GOAMD64=v1", ""},
		{"amd64 v1, no FMA or SSE4.1", "GOAMD64=v1 GODEBUG=cpu.fma=off,cpu.sse41=off", ""},
		{"amd64 v3", "GOAMD64=v3", ""},
		{"arm64", "GOARCH=arm64", "qemu-aarch64"},
		{"wasm", "GOOS=js GOARCH=wasm", wasm},
	} {
		t.Run(machine.name, func(t *testing.T) {
			cmd := exec.Command("go", "test", "-v", "-count=1", "-exec="+machine.emulator, "frozen_test.go", "functions_test.go", "reference_test.go")
			cmd.Env = append(os.Environ(), strings.Fields(machine.env)...)
			out, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Contains(t, string(out), "--- PASS: TestBitsAreFrozen")
		})
	}
}
