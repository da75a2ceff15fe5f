package num_test

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// frozen has a digest of each function's results, for float32 and float64.
// Replays and peers depend on these bits: mend the code, never this table.
var frozen = map[string][2]string{
	"Acos":  {"779f40b21601b24f", "370ebf6a280392ff"},
	"Asin":  {"9217d972b634de85", "6fbf9664220b311a"},
	"Atan":  {"ec665e70ddd293e7", "205128fab121815e"},
	"Atan2": {"047dbf162228dd54", "ff4b9283a61f3fab"},
	"Cos":   {"e0df2851149d7633", "4c19e8b0cb972ee3"},
	"Exp":   {"a5e3d6914cb3cdd7", "c536efde62c17687"},
	"Exp2":  {"a637035a71437f8c", "6ae24486c30e44f8"},
	"Hypot": {"97b33dd9c2cf3e7e", "0e2e670506d6afd7"},
	"Log":   {"076ab43308cfc005", "0a8a00e99cd40142"},
	"Log2":  {"6d91f6dc2627d246", "d241fe5a2c3de35a"},
	"Mod":   {"6cff5d7cdfce151d", "31a46ce9e931ee2f"},
	"Pow":   {"333348ab253694f6", "6347cb1681067bb3"},
	"Sin":   {"64ab09cd07b9c55b", "7aeae9254f78a96e"},
	"Tan":   {"1c16694f5c0ee385", "c93fbdb4327825cf"},
	"Tanh":  {"bf0057dd827b8b1f", "23bd0d2b8b387ab4"},
}

func digest[F float](fn function[F]) string {
	var results []byte
	fn.each(100_000, func(x, y F) { results = binary.LittleEndian.AppendUint64(results, bits(fn.num(x, y))) })
	return fmt.Sprintf("%.8x", sha256.Sum256(results))
}

func TestBitsAreFrozen(t *testing.T) {
	got := map[string][2]string{}
	narrow := functions[float32]()
	for i, wide := range functions[float64]() {
		got[wide.name] = [2]string{digest(narrow[i]), digest(wide)}
	}
	assert.Equal(t, frozen, got)
}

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
			cmd := exec.Command("go", "test", "-v", "-count=1", "-exec="+machine.emulator, "-run=BitsAreFrozen|SincosIsSinAndCos")
			cmd.Env = append(os.Environ(), strings.Fields(machine.env)...)
			out, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Contains(t, string(out), "--- PASS: TestBitsAreFrozen")
		})
	}
}
