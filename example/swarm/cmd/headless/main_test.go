package main

import (
	"io"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// busy is long enough for hunters and upgrades, and crowded enough for several chunks.
var busy = config{seed: 1, horde: 4, seconds: 25, workers: 1}

func played(t *testing.T, c config) *ecs.World {
	w, err := play(c, io.Discard)
	require.NoError(t, err)
	return w
}

// carryOn plays w for three more seconds, and returns its checksum.
func carryOn(t *testing.T, w *ecs.World) uint64 {
	app, err := ecs.NewApp(w, Headless)
	require.NoError(t, err)
	defer app.Close()
	for range 180 {
		require.NoError(t, app.Update(sim.Frame))
	}
	return w.Checksum()
}

func TestSameGameAtAnyWorkerCount(t *testing.T) {
	c := busy
	w := played(t, c)
	require.Greater(t, sim.NewEnemiesQuery(w).Len(), 3000)
	require.Positive(t, ecs.Resource[sim.Level](w).Number)
	for _, c.workers = range []int{2, 8} {
		assert.Equal(t, w.Checksum(), played(t, c).Checksum(), "%d workers", c.workers)
	}
	c.seed++
	assert.NotEqual(t, w.Checksum(), played(t, c).Checksum())
}

func TestLoadReplaysAlike(t *testing.T) {
	w := played(t, busy)
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	saved, future := w.Checksum(), carryOn(t, w)
	require.NotEqual(t, saved, future)

	require.NoError(t, w.Restore(&s))
	assert.Equal(t, saved, w.Checksum())
	assert.Equal(t, future, carryOn(t, w))

	sim.Start(w, 1)
	carryOn(t, w)
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, future, carryOn(t, w), "after a new game")
}

func TestFileReplaysAlike(t *testing.T) {
	w := played(t, busy)
	for _, name := range []string{"quick.save", "quick.json"} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, save.WriteFile(path, w))
		loaded := ecs.NewWorld()
		require.NoError(t, save.ReadFile(path, loaded))
		assert.Equal(t, carryOn(t, w), carryOn(t, loaded), name)
	}
}

func TestImportsNoEngine(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps").Output()
	require.NoError(t, err)
	assert.Contains(t, string(deps), "swarm/sim")
	assert.NotContains(t, string(deps), "ebiten")
}
