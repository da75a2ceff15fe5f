//go:build !ecsdebug

package states

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestFramesAndChangesAllocateNothing(t *testing.T) {
	w := ecs.NewWorld()
	app, err := ecs.NewApp(w, &ecs.Plan{Post: Schedule.Post}, ecs.Workers(1))
	require.NoError(t, err)
	defer app.Close()
	e := w.Spawn(voter(menu))
	changes := 0
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		before := ecs.State[screen](w)
		*ecs.Mut[voter](w, e) = 1 - voter(before)
		ecs.Spawn(w, scenery{scope: ecs.ScopedTo(before)})
		for range 2 {
			_ = app.Update(0)
		}
		if ecs.State[screen](w) != before && w.Len() == 1 {
			changes++
		}
	}))
	assert.Equal(t, 21, changes)
}
