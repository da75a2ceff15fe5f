package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// A table is a running game with no waves and no walls, for a test to set up.
type table struct {
	*ecs.World
	t    *testing.T
	app  *ecs.App
	game *sim.Game
	hero ecs.Entity
}

func newTable(t *testing.T, kit sim.Kit) table {
	w := ecs.NewWorld()
	sim.Start(w, 0)
	app, err := ecs.NewApp(w, sim.Rules, ecs.Workers(2))
	require.NoError(t, err)
	t.Cleanup(app.Close)
	tb := table{World: w, t: t, app: app, game: ecs.Resource[sim.Game](w)}
	tb.run(1)
	hero, ok := sim.NewHeroQuery(w).Single()
	require.True(t, ok)
	tb.hero = hero.Entity
	*ecs.Resource[sim.Arena](w) = sim.Arena{}
	*ecs.Resource[sim.Kit](w) = kit
	ecs.SetState(w, sim.Running)
	tb.run(1)
	return tb
}

func (tb table) run(frames int) {
	for range frames {
		require.NoError(tb.t, tb.app.Update(sim.Frame))
	}
}

func (tb table) mode() sim.Mode { return ecs.State[sim.Mode](tb.World) }

// near returns a point relative to where the player starts.
func near(x, y float32) sim.Vec { return sim.Vec{X: sim.Width/2 + x, Y: sim.Height/2 + y} }

func (tb table) place(e ecs.Entity) sim.Vec { return ecs.Mut[sim.Position](tb.World, e).Vec }

func (tb table) health() *sim.Health { return ecs.Mut[sim.Health](tb.World, tb.hero) }

// dummy hatches an enemy that stands still.
func (tb table) dummy(kind sim.Kind, at sim.Vec) ecs.Entity {
	e := sim.Hatch(tb.World, kind, at, 1)
	ecs.Mut[sim.Enemy](tb.World, e).Speed = 0
	return e
}

// wall builds a wall of nine tiles, from north to south, through at.
func (tb table) wall(at sim.Vec) {
	t := sim.TileAt(at)
	for y := t.Y - 4; y <= t.Y+4; y++ {
		ecs.Resource[sim.Arena](tb.World).Walls[y][t.X] = true
	}
}
