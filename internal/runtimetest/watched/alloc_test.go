//go:build !ecsdebug

package watched

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMeasuredFrameDoesNotAllocate(t *testing.T) {
	for _, workers := range []int{1, 4} {
		_, app := start(t, 20000, workers)
		app.Measure(true)
		require.NoError(t, app.Update(frame))
		seen := 0
		assert.Zero(t, testing.AllocsPerRun(20, func() {
			if err := app.Update(frame); err != nil {
				t.Fatal(err)
			}
			for range app.Timings() {
				seen++
			}
		}))
		assert.Positive(t, seen)
	}
}
