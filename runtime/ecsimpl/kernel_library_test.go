package ecsimpl

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALibraryIsGuardedByItsVersion(t *testing.T) {
	l := KernelLibrary{Package: "example.com/Lib/vec", Module: "example.com/Lib", Release: "example.com/Lib@v1.0.0"}
	release := func(path, version string) *debug.Module {
		return &debug.Module{Path: path, Version: version, Sum: "h1:x"}
	}
	replaced := func(by *debug.Module) *debug.Module {
		return &debug.Module{Path: l.Module, Version: "v1.0.0", Replace: by}
	}
	for name, c := range map[string]struct {
		module *debug.Module
		want   string
	}{
		"the same":    {release(l.Module, "v1.0.0"), "^$"},
		"another":     {release(l.Module, "v1.0.1"), "the version of example.com/Lib has changed"},
		"a fork":      {replaced(release("example.com/fork", "v1.0.0")), "the version of example.com/Lib has changed"},
		"a directory": {replaced(&debug.Module{Path: "../lib", Version: "(devel)"}), "not there to check"},
		"vendored":    {&debug.Module{Path: l.Module, Version: "v1.0.0"}, "not there to check"},
		"not listed":  {release("example.com/other", "v1.0.0"), "not there to check"},
	} {
		assert.Regexp(t, c.want, l.staleness(build{modules: []*debug.Module{c.module}}), name)
	}

	// A test lists no modules.
	assert.Equal(t, l.Release, l.builtRelease(build{}, "/go/pkg/mod/example.com/!lib@v1.0.0/vec"))
	for _, dir := range []string{"/go/pkg/mod/example.com/!lib@v1.0.1/vec", "/game/vendor/example.com/Lib/vec", ""} {
		assert.Empty(t, l.builtRelease(build{}, dir), dir)
	}
}

func TestACopyOfALibraryIsCheckedOnDisk(t *testing.T) {
	here := KernelLibrary{Anchor: LibraryHash}.dir()
	if here == "" {
		t.Skip("-trimpath leaves no way to the source")
	}
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	write("vec.go", "package vec\n")
	l := KernelLibrary{Package: "example.com/vec", Anchor: LibraryHash}
	var err error
	l.Dir, err = filepath.Rel(here, dir)
	require.NoError(t, err)
	l.Hash, _, err = LibraryHash(dir)
	require.NoError(t, err)

	write("vec.go", "package vec\r\n")
	write("vec_test.go", "package vec\n")
	write(".#vec.go", "")
	write("gen.go", "//go:build ignore\n\npackage main\n")
	assert.Empty(t, l.staleness(build{}))
	assert.Empty(t, l.staleness(build{finished: time.Now().Add(time.Hour)}))
	assert.Contains(t, l.staleness(build{finished: time.Now().Add(-time.Hour)}), "not there to check")

	write("new.go", "package vec\n")
	assert.Equal(t, "example.com/vec has changed", l.staleness(build{}))
}
