package placed

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/transform"
)

// launch returns an app whose world has a ship, with a flash one unit to its side.
func launch(t *testing.T, plan *ecs.Plan, workers int) (*ecs.World, *ecs.App, *script) {
	w := ecs.NewWorld()
	s := ecs.Resource[script](w)
	hull := w.Spawn(ship{}, transform.Transform2D{})
	s.Flash = w.Spawn(transform.Transform2D{Local: transform.Local2D{Position: transform.Vec2{Y: 1}}}, ecs.ChildOf{Target: hull})
	app, err := ecs.NewApp(w, plan, ecs.Workers(workers), ecs.FixedStep(time.Second))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	return w, app, s
}

func TestMatricesFollowEachStep(t *testing.T) {
	for workers, plan := range []*ecs.Plan{stepped, both} {
		w, app, s := launch(t, plan, 1+workers)
		require.NoError(t, app.Step())
		assert.Equal(t, transform.Vec2{X: 1, Y: 1}, s.Seen)
		require.NoError(t, app.Update(2*time.Second))
		assert.Equal(t, transform.Vec2{X: 3, Y: 1}, s.Seen)

		// The ship is placed and its child is not. It then stands still, so only a search finds the child.
		s.Fail = true
		require.Error(t, app.Step())
		s.Fail = false
		of, _ := ecs.Get[ecs.ChildOf](w, s.Flash)
		ecs.Mut[transform.Local2D](w, of.Target).Position.X--
		require.NoError(t, app.Step())
		assert.Equal(t, transform.Vec2{X: 4, Y: 1}, s.Seen)
		assert.Zero(t, testing.AllocsPerRun(5, func() { _ = app.Step() }))
	}
}

func TestWhatPostSpawnedIsInPlace(t *testing.T) {
	w, app, s := launch(t, drawn, 2)
	s.Fire = true
	require.NoError(t, app.Update(time.Second))
	var origins []transform.Vec2
	for row := range newFlatQuery(w).All() {
		origins = append(origins, row.World.Origin)
	}
	assert.ElementsMatch(t, []transform.Vec2{{X: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {X: 1, Y: 5}}, origins)
	row, _ := newDeepQuery(w).Single()
	assert.Equal(t, transform.Vec3{Z: 4}, row.World.Origin)
}
