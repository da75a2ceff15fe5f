package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestHuntersGetRoundAWallThatStopsMites(t *testing.T) {
	tb := newTable(t, sim.Kit{})
	tb.wall(near(120, 0))
	mite := sim.Hatch(tb.World, sim.Mite, near(260, 0), 1)
	hunter := sim.Hatch(tb.World, sim.Hunter, near(260, 30), 1)
	arena := ecs.Resource[sim.Arena](tb.World)
	for range 6 * 60 {
		tb.run(1)
		require.False(t, arena.Wall(sim.TileAt(tb.place(hunter))))
	}
	assert.Less(t, tb.place(hunter).Sub(near(0, 0)).Len(), float32(20))
	assert.InDelta(t, near(164, 0).X, tb.place(mite).X, 2)
}

func TestWallsStopThePlayerAndBullets(t *testing.T) {
	tb := newTable(t, sim.Kit{Gun: 1})
	tb.wall(near(120, 0))
	mite := tb.dummy(sim.Mite, near(220, 0))
	ecs.Resource[sim.Input](tb.World).Way = sim.Vec{X: 1}
	tb.run(120)
	assert.InDelta(t, near(108, 0).X, tb.place(tb.hero).X, 3)
	assert.True(t, tb.Alive(mite))
}

func TestEachWeaponKillsWithinItsReach(t *testing.T) {
	for name, c := range map[string]struct {
		kit     sim.Kit
		in, out float32
	}{
		"gun":    {sim.Kit{Gun: 1}, 300, 400},
		"blades": {sim.Kit{Blades: 1}, 63, 90},
		"nova":   {sim.Kit{Nova: 1}, 100, 130},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, c.kit)
			in, out := tb.dummy(sim.Mite, near(c.in, 0)), tb.dummy(sim.Mite, near(0, c.out))
			tb.run(5 * 60)
			assert.False(t, tb.Alive(in))
			assert.True(t, tb.Alive(out))
			assert.EqualValues(t, 1, tb.game.Kills)
		})
	}
}

func TestBladesGoWhereThePlayerGoes(t *testing.T) {
	tb := newTable(t, sim.Kit{Blades: 1})
	ecs.Resource[sim.Input](tb.World).Way = sim.Vec{Y: 1}
	tb.run(120)
	ecs.Resource[sim.Input](tb.World).Way = sim.Vec{}
	mite := tb.dummy(sim.Mite, tb.place(tb.hero).Add(sim.Vec{X: 63}))
	tb.run(120)
	assert.False(t, tb.Alive(mite))
}

func TestBitesAreSpacedOutAndEndTheGame(t *testing.T) {
	tb := newTable(t, sim.Kit{})
	tb.dummy(sim.Brute, near(20, 0))
	tb.run(20)
	assert.EqualValues(t, 85, tb.health().Points)
	tb.run(3 * 60)
	assert.Equal(t, sim.Lost, tb.mode())

	end := *tb.game
	ecs.Send(tb.World, sim.Toggle{})
	tb.run(10)
	assert.Equal(t, end, *tb.game)

	sim.Start(tb.World, 0)
	tb.run(2)
	hero, _ := sim.NewHeroQuery(tb.World).Single()
	assert.EqualValues(t, 100, hero.Health.Points)
	assert.Equal(t, sim.Game{}, *tb.game)
	assert.Equal(t, 4, tb.Len(), "the player, the rotor and two blades")
}

func TestDawnWins(t *testing.T) {
	tb := newTable(t, sim.Kit{})
	tb.game.Clock = sim.Dawn - 0.1
	tb.run(10)
	assert.Equal(t, sim.Won, tb.mode())
}

func TestHeartsHealUpToFull(t *testing.T) {
	tb := newTable(t, sim.Kit{})
	tb.health().Points = 60
	far := sim.Drop(tb.World, sim.Heart, near(300, 0))
	for _, want := range []int32{85, 100} {
		sim.Drop(tb.World, sim.Heart, near(80, 0))
		tb.run(30)
		assert.Equal(t, want, tb.health().Points)
	}
	assert.Equal(t, near(300, 0), tb.place(far))
}

func TestBombReachesFar(t *testing.T) {
	tb := newTable(t, sim.Kit{})
	hunter := tb.dummy(sim.Hunter, near(450, 0))
	sim.Drop(tb.World, sim.Bomb, near(0, 0))
	tb.run(90)
	assert.False(t, tb.Alive(hunter))
}

func TestGemsBuyOneUpgrade(t *testing.T) {
	tb := newTable(t, sim.Kit{Blades: 2})
	level := ecs.Resource[sim.Level](tb.World)
	for range level.Cost() + 1 {
		sim.Drop(tb.World, sim.Gem, near(0, 0))
	}
	tb.run(3)
	require.Equal(t, sim.Choosing, tb.mode())
	ecs.Send(tb.World, sim.MoreBlades)
	ecs.Send(tb.World, sim.MoreGun)
	tb.run(2)
	assert.Equal(t, sim.Running, tb.mode())
	assert.Equal(t, sim.Level{Number: 1, Gems: 1}, *level)
	assert.Equal(t, sim.Kit{Blades: 3}, *ecs.Resource[sim.Kit](tb.World))
	assert.Equal(t, 5, tb.Len(), "the player, the rotor and three blades")
}

func TestPauseStopsEverything(t *testing.T) {
	tb := newTable(t, sim.Kit{Gun: 1, Blades: 2, Nova: 1})
	tb.game.Horde = 1
	mite := sim.Hatch(tb.World, sim.Mite, near(600, 0), 1)
	tb.run(30)
	ecs.Send(tb.World, sim.Toggle{})
	tb.run(2)
	game, at, entities := *tb.game, tb.place(mite), tb.Len()
	tb.run(60)
	assert.Equal(t, sim.Paused, tb.mode())
	assert.Equal(t, game, *tb.game)
	assert.Equal(t, at, tb.place(mite))
	assert.Equal(t, entities, tb.Len())

	ecs.Send(tb.World, sim.Toggle{})
	tb.run(2)
	assert.Less(t, tb.place(mite).X, at.X)
}

func TestStandingStillLoses(t *testing.T) {
	tb := newTable(t, sim.Kit{Gun: 1, Blades: 2})
	tb.game.Horde = 1
	for !tb.mode().Over() && tb.game.Clock < 120 {
		ecs.Send(tb.World, sim.Choice(ecs.Resource[sim.Level](tb.World).Number%3))
		tb.run(1)
	}
	assert.Equal(t, sim.Lost, tb.mode())
	assert.Greater(t, tb.game.Clock, float32(15), "a newcomer has time to find the keys")
	t.Log("lost at", tb.game.Clock)
}
