package save_test

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/saved"
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// checkRead holds that a file either leaves the world alone, or gives a sound one.
func checkRead(t *testing.T, read func(io.Reader, *ecs.World, ...save.Option) error, file []byte) {
	w := ecs.NewWorld()
	w.Spawn(saved.Position{X: 1}, saved.Team{})
	before := w.Checksum()
	if err := read(bytes.NewReader(file), w, save.AllowLoss()); err != nil {
		require.Equal(t, before, w.Checksum())
		return
	}
	// The fixture's own types refuse some values that can be read.
	var again bytes.Buffer
	if save.Write(&again, w) != nil {
		return
	}
	twin := ecs.NewWorld()
	require.NoError(t, save.Read(&again, twin))
	require.Equal(t, w.Checksum(), twin.Checksum())

	app, err := ecs.NewApp(w, saved.Schedule, ecs.Workers(1))
	require.NoError(t, err)
	defer app.Close()
	require.NoError(t, app.Draw())
	w.Clone(w.Spawn(saved.Position{}, saved.Team{Name: "red"}))
	ecs.RemoveAll[saved.Shield](w, saved.NewSleepersQuery(w))
	w.DespawnAll(saved.NewSleepersQuery(w))
	w.Reset()
	require.Zero(t, w.Len())
}

// FuzzRead mends the checksums, which would otherwise stop every change at the door.
func FuzzRead(f *testing.F) {
	w, _ := sample(f)
	old, _ := oldWorld()
	f.Add(bodyOf(written(f, w)))
	f.Add(bytes.ReplaceAll(bodyOf(written(f, old)), []byte("OldShip"), []byte("NewShip")))
	f.Add(bytes.ReplaceAll(bodyOf(written(f, old)), []byte("OldShip"), []byte("BadShip")))
	f.Fuzz(func(t *testing.T, body []byte) {
		checkRead(t, save.Read, body)
		checkRead(t, save.Read, seal(body))
	})
}

func FuzzReadJSON(f *testing.F) {
	for _, name := range []string{"scene.json", "format1.json"} {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, text []byte) { checkRead(t, save.ReadJSON, text) })
}

// TestEveryByteOfTheBody is the part of fuzzing that is quick enough to run always.
func TestEveryByteOfTheBody(t *testing.T) {
	w, _ := sample(t)
	body := bodyOf(written(t, w))
	for i, was := range body {
		for _, b := range []byte{0, was + 1, 0xff} {
			body[i] = b
			checkRead(t, save.Read, seal(body))
		}
		body[i] = was
	}
}
