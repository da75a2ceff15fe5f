package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBuildsASite(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	require.NoError(t, build(dir))
	for name, want := range map[string]string{"swarm.wasm": "\x00asm", "wasm_exec.js": "globalThis.Go", "index.html": "swarm.wasm"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.True(t, strings.Contains(string(data), want), "%s lacks %q", name, want)
	}
}
