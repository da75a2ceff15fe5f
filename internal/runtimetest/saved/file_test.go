package saved

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func written(t require.TestingT, w *ecs.World) []byte {
	var file bytes.Buffer
	require.NoError(t, save.Write(&file, w))
	return file.Bytes()
}

func TestFileReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkReplays(t, func(w *ecs.World) func(*ecs.World) {
			file := written(t, w)
			return func(w *ecs.World) { require.NoError(t, save.Read(bytes.NewReader(file), w)) }
		})
	})
}

func TestBytesDependOnTheHistoryAlone(t *testing.T) {
	one, many := start(t, ecs.NewWorld(), 1), start(t, ecs.NewWorld(), 4)
	defer one.app.Close()
	defer many.app.Close()
	one.play(t, history(5, 150))
	many.play(t, history(5, 150))
	file := written(t, one.World)
	require.Equal(t, file, written(t, many.World))

	w := ecs.NewWorld()
	require.NoError(t, save.Read(bytes.NewReader(file), w))
	require.Equal(t, file, written(t, w))
}

func TestJSONKeepsTheChecksum(t *testing.T) {
	for seed := range uint64(12) {
		g := start(t, ecs.NewWorld(ecs.Seed(seed)), 1)
		g.play(t, history(seed, 50))
		g.app.Close()
		var first, second bytes.Buffer
		require.NoError(t, save.WriteJSON(&first, g.World))
		w := ecs.NewWorld()
		require.NoError(t, save.ReadJSON(bytes.NewReader(first.Bytes()), w))
		require.Equal(t, g.Checksum(), w.Checksum(), "seed %d", seed)
		require.NoError(t, save.WriteJSON(&second, w))
		require.True(t, bytes.Equal(first.Bytes(), second.Bytes()), "seed %d", seed)
	}
}

var resume = flag.String("resume", "", "the file that TestFreshProcessReplays is to play on from, in its child")

func TestFreshProcessReplays(t *testing.T) {
	future := history(99, 60)
	if *resume != "" {
		// The child first uses the types in another order, which gives them other ids.
		ecs.NewWorld().Spawn(Bag{}, Follows{}, Heat(0), Team{}, Marked{}, Shield(0))
		w := ecs.NewWorld()
		require.NoError(t, save.ReadFile(*resume, w))
		g := start(t, w, 3)
		defer g.app.Close()
		seen, err := json.Marshal(g.play(t, future))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(*resume+".seen", seen, 0o666))
		return
	}
	for seed := range uint64(6) {
		g := start(t, ecs.NewWorld(ecs.Seed(seed)), 1)
		g.play(t, history(seed, ecs.NewRand(seed).IntN(150)))
		path := filepath.Join(t.TempDir(), "world.sav")
		require.NoError(t, save.WriteFile(path, g.World))
		want, err := json.Marshal(g.play(t, future))
		require.NoError(t, err)
		g.app.Close()

		out, err := exec.Command(os.Args[0], "-test.run=^TestFreshProcessReplays$", "-resume", path).CombinedOutput()
		require.NoError(t, err, "%s", out)
		got, err := os.ReadFile(path + ".seen")
		require.NoError(t, err)
		require.JSONEq(t, string(want), string(got), "seed %d", seed)
	}
}
