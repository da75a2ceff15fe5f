//go:build !ecsdebug

package frames

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestSteadyFrameDoesNotAllocate(t *testing.T) {
	atEachWorkerCount(t, func(t *testing.T, workers ecs.Option) {
		w := ecs.NewWorld()
		var e ecs.Entity
		for i := range 9000 {
			e = w.Spawn(Seed{}, Pinger(i), Dice{}, Health{}, Wear(0), Weight(1), Ear{})
		}
		app := start(t, w, workers)
		run := func() {
			ecs.Mut[Health](w, e).HP++
			sum := ecs.Resource[Sum](w)
			sum.Parts = sum.Parts[:0]
			if err := app.Update(time.Second / 60); err != nil {
				t.Fatal(err)
			}
			w.DespawnAll(NewSproutsQuery(w))
		}
		for range 5 {
			run()
		}
		assert.Zero(t, testing.AllocsPerRun(20, run))
	})
}
