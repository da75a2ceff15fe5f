package states

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// BenchmarkLeave ends 100,000 scoped entities, beside as many that are scoped to another value.
func BenchmarkLeave(b *testing.B) {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, &ecs.Plan{}, ecs.Workers(1))
	require.NoError(b, err)
	defer app.Close()
	fill := func(until screen) {
		ecs.SpawnN(w, 100_000, func(int) scenery { return scenery{scope: ecs.ScopedTo(until)} })
	}
	fill(over)
	for b.Loop() {
		b.StopTimer()
		now := ecs.State[screen](w)
		fill(now)
		b.StartTimer()
		change(b, w, app, level-now)
	}
	require.Equal(b, 100_000, w.Len())
}
