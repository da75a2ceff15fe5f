//go:build linux || darwin

package save

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestWriteFileKeepsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("cloud/slots", 0o777))
	links := map[string]string{
		"slots": "cloud/slots", "quick.sav": "slots/latest.sav", "cloud/slots/latest.sav": "../real.sav",
		"up.sav": "slots/../up.sav", "lost.sav": "nowhere/a.sav", "loop.sav": "loop.sav",
	}
	for link, target := range links {
		require.NoError(t, os.Symlink(target, link))
	}
	for seed := range uint64(2) { // first to a target that does not exist
		for link, file := range map[string]string{"quick.sav": "cloud/real.sav", "up.sav": "cloud/up.sav"} {
			from, w := ecs.NewWorld(ecs.Seed(seed+5)), ecs.NewWorld()
			require.NoError(t, WriteFile(link, from))
			require.NoError(t, ReadFile(file, w))
			assert.Equal(t, from.Checksum(), w.Checksum())
		}
	}
	assert.ErrorIs(t, WriteFile("lost.sav", ecs.NewWorld()), fs.ErrNotExist)
	assert.ErrorContains(t, WriteFile("loop.sav", ecs.NewWorld()), "circle")
	for link, target := range links {
		got, err := os.Readlink(link)
		require.NoError(t, err)
		assert.Equal(t, target, got)
	}
}

func TestOnlyAbandonedDraftsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	abandoned, release, err := createDraft(dir)
	require.NoError(t, err)
	require.NoError(t, abandoned.Close())
	release() // as the system does for a process that is killed
	notes := filepath.Join(dir, ".save-notes")
	require.NoError(t, os.WriteFile(notes, nil, 0o666))

	require.NoError(t, replaceFile(filepath.Join(dir, "slow.sav"), func(io.Writer) error {
		return WriteFile(filepath.Join(dir, "quick.sav"), ecs.NewWorld())
	}))
	left, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{notes, filepath.Join(dir, "quick.sav"), filepath.Join(dir, "slow.sav")}, left)
}

func TestWritersShareADirectory(t *testing.T) {
	path := filepath.Join(t.TempDir(), "quick.sav")
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for range 10 {
				assert.NoError(t, WriteFile(path, ecs.NewWorld()))
				assert.NoError(t, ReadFile(path, ecs.NewWorld()))
			}
		})
	}
	writers.Wait()
}
