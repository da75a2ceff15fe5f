package unsaved

import (
	"io"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func TestALinkThatOnlyAFilterRemembersIsStillRefused(t *testing.T) {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, Schedule, ecs.Workers(1))
	require.NoError(t, err)
	defer app.Close()
	a, b := w.Spawn(), w.Spawn()
	ecs.Link(w, a, calls{b, slog.Default()})
	require.NoError(t, app.Update(0))

	ecs.Unlink[calls](w, a, b)
	assert.ErrorContains(t, save.Write(io.Discard, w), "calls.Line")
	require.NoError(t, app.Update(0))
	assert.NoError(t, save.Write(io.Discard, w))
}
