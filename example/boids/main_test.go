package main

import (
	"fmt"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/boids/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// simulate returns a world of n boids after some frames, and a func that runs one more.
func simulate(t testing.TB, n, workers, frames int) (*ecs.World, func()) {
	w, app, err := start(n, workers)
	require.NoError(t, err)
	t.Cleanup(func() { app.Close() })
	frame := func() {
		if err := app.Update(step); err != nil {
			t.Fatal(err)
		}
	}
	for range frames {
		frame()
	}
	return w, frame
}

func TestSameResultAtAnyWorkerCount(t *testing.T) {
	w, frame := simulate(t, 50000, 1, 30)
	want := checksum(w)
	for _, workers := range []int{2, 8} {
		w, _ := simulate(t, 50000, workers, 30)
		assert.Equal(t, want, checksum(w), "%d workers", workers)
	}
	frame()
	assert.NotEqual(t, want, checksum(w), "the boids stand still")
}

func TestSchoolsChaseTargetsAndAvoidTheObstacle(t *testing.T) {
	const n = 1000
	w, frame := simulate(t, n, 1, 0)
	marks := ecs.Resource[sim.Landmarks](w)
	var following, endangered, seen int
	for range 60 {
		for range frameRate {
			frame()
		}
		for b := range sim.NewBoidsQuery(w).All() {
			at := sim.Vec(b.Position)
			within := func(d float32, of sim.Vec) bool { return at.Sub(of).Square() < d*d }
			require.True(t, within(200, sim.Vec{}), "a boid at %v is lost", at)
			require.InDelta(t, 1, sim.Vec(b.Heading).Square(), 1e-4)
			if within(40, marks.Targets[0]) || within(40, marks.Targets[1]) {
				following++
			}
			if within(15, marks.Obstacles[0]) {
				endangered++
			}
			seen++
		}
	}
	assert.Equal(t, 60*n, seen)
	assert.Greater(t, following, seen*8/10)
	assert.Less(t, endangered, seen/200)
}

func TestWritesAnAnimation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "boids.gif")
	var out strings.Builder
	require.NoError(t, run(&out, options{boids: 2000, frames: 2 * framesPerPicture, workers: 2, gif: path}))
	assert.Regexp(t, `^2000 boids, workers=2: .+ a frame, checksum [0-9a-f]{8}\n$`, out.String())

	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	movie, err := gif.DecodeAll(file)
	require.NoError(t, err)
	require.Len(t, movie.Image, 2)
	assert.NotEqual(t, movie.Image[0].Pix, movie.Image[1].Pix)
	assert.Subset(t, movie.Image[0].Pix, []uint8{1, 1 + shades, targetColor, obstacleColor})
}

func TestBadOptions(t *testing.T) {
	assert.ErrorContains(t, run(io.Discard, options{workers: 1}), "-frames")
	missing := filepath.Join(t.TempDir(), "missing", "boids.gif")
	assert.ErrorIs(t, run(io.Discard, options{frames: 1, workers: 1, gif: missing}), os.ErrNotExist)
}

func BenchmarkFrame(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprintf("workers=%d", workers), func(b *testing.B) {
			_, frame := simulate(b, 50000, workers, 3*frameRate)
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}
