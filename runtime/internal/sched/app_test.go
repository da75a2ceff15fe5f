package sched

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

func TestShrinkFreesThePagesThatASystemsQueryHasReached(t *testing.T) {
	for _, inSystem := range []bool{false, true} {
		w := counts(100, 0)
		e, value := w.Store().SpawnPlain(count)
		page := weak.Make((*int)(value))
		get := &System{Name: "get", Queries: []store.Filter{{Columns: []store.Term{{Type: count}}}}, Run: func(c *Call) error {
			assert.True(t, c.View(0).Locate(e).Found())
			return nil
		}}
		shrink := &System{Name: "shrink", Exclusive: true, Sync: true, TakesWorld: true, Run: func(*Call) error {
			if inSystem {
				w.Shrink()
			}
			return nil
		}}
		app, err := NewApp(w, &Schedule{Update: []Node{{System: get}, {System: shrink}}}, Config{Workers: 1, FixedStep: time.Second, MaxSteps: 1})
		require.NoError(t, err)
		require.NoError(t, app.Update(0))
		if !inSystem {
			w.Shrink()
		}
		runtime.GC()
		assert.Nil(t, page.Value(), "in a system: %v", inSystem)
		app.Close()
	}
}
