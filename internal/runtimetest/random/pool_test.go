package random

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// Worlds of all sizes, some with failing systems, update at once on one pool.
func TestSameWorldsOnOnePool(t *testing.T) {
	pkg := readModel(t)
	pool := job.NewPool(3)
	defer pool.Close()
	frames := func(w *ecs.World, app *ecs.App) {
		for range 3 {
			failureOf(w, app)
		}
	}
	var want, got [9]uint64
	var plans [9]*ecs.Plan
	for i := range plans {
		plans[i], _ = randomPlan(t, pkg, rand.New(rand.NewPCG(uint64(i), 4)))
		if i%2 == 1 {
			injectFailures(plans[i], rand.New(rand.NewPCG(uint64(i), 5)))
		}
		want[i] = simulate(t, plans[i], uint64(i), ecs.Workers(1), frames)
	}
	var rooms sync.WaitGroup
	for i, plan := range plans {
		rooms.Go(func() { got[i] = simulate(t, plan, uint64(i), ecs.Pool(pool), frames) })
	}
	rooms.Wait()
	assert.Equal(t, want, got)
}

func TestAnAppStartsNoWorkerOnAPoolAndLeavesItOpen(t *testing.T) {
	pool := job.NewPool(3)
	defer pool.Close()
	before := runtime.NumGoroutine()
	app, err := ecs.NewApp(ecs.NewWorld(), Schedule, ecs.Pool(pool), ecs.Workers(0))
	require.NoError(t, err)
	assert.LessOrEqual(t, runtime.NumGoroutine(), before)
	assert.Equal(t, 3, app.Workers())
	app.Close()
	ran := false
	pool.Schedule(func() { ran = true }).Wait()
	assert.True(t, ran)

	_, err = ecs.NewApp(ecs.NewWorld(), Schedule, ecs.Pool(nil))
	assert.EqualError(t, err, "ecs: Pool was given nil; make one with job.NewPool, or leave the option out")
}
