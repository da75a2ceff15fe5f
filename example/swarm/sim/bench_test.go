package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/example/swarm/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// BenchmarkFrame times a frame with the most enemies, crowding round an unarmed player who cannot die.
func BenchmarkFrame(b *testing.B) {
	w := ecs.NewWorld()
	sim.Start(w, 1)
	app, err := ecs.NewApp(w, sim.Rules)
	require.NoError(b, err)
	defer app.Close()
	require.NoError(b, app.Update(sim.Frame))
	hero, _ := sim.NewHeroQuery(w).Single()
	ecs.Set(w, hero.Entity, sim.Health{Points: 1e9, Full: 1e9})
	*ecs.Resource[sim.Kit](w) = sim.Kit{}
	ecs.Resource[sim.Waves](w).Due = sim.MaxEnemies
	game := ecs.Resource[sim.Game](w)
	frame := func() {
		game.Clock = 60
		ecs.SetState(w, sim.Running)
		require.NoError(b, app.Update(sim.Frame))
	}
	for range 300 {
		frame()
	}
	require.Equal(b, sim.MaxEnemies, sim.NewEnemiesQuery(w).Len())
	for b.Loop() {
		frame()
	}
}
