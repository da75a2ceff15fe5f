package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/sprites/sim"
	"github.com/ecsgen/ecsgen/generated/sprites"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "field.png")
	var out strings.Builder
	require.NoError(t, run(config{movers: 5000, frames: 3, workers: 2, png: path}, &out))
	assert.Regexp(t, `^movers 5000, obstacles 20, workers 2, frames 3\nframe time: median `, out.String())
	f, err := os.Open(path)
	require.NoError(t, err)
	defer f.Close()
	img, err := png.Decode(f)
	require.NoError(t, err)
	assert.Equal(t, image.Pt(1280, 800), img.Bounds().Size())

	assert.ErrorContains(t, run(config{workers: 1}, &out), "-frames")
}

func TestOneFrame(t *testing.T) {
	w := ecs.NewWorld()
	red := sim.Color{R: 1}
	w.Spawn(sim.Body{Color: red}, sim.Obstacle{})
	atEdge := w.Spawn(sim.Body{Position: sim.Position{X: 79.5, Y: 10}, Velocity: sim.Velocity{X: 1, Y: 1}})
	tooClose := w.Spawn(sim.Body{Position: sim.Position{X: 2}, Velocity: sim.Velocity{X: -1}, Sprite: sim.Sprite{Scale: 2, Index: 3}})
	app, err := ecs.NewApp(w, sprites.Schedule)
	require.NoError(t, err)
	defer app.Close()
	require.NoError(t, app.Update(time.Second))

	b, _ := ecs.Get[sim.Body](w, atEdge)
	assert.Equal(t, sim.Position{X: 80, Y: 11}, b.Position)
	assert.Equal(t, sim.Velocity{X: -1, Y: 1}, b.Velocity)
	b, _ = ecs.Get[sim.Body](w, tooClose)
	assert.Equal(t, sim.Velocity{X: 1}, b.Velocity)
	assert.Equal(t, sim.Record{X: b.Position.X * 0.05, Scale: 0.1, R: 1, Index: 3}, b.Record)
	assert.InDelta(t, 2.1, b.Position.X, 1e-6)
}
