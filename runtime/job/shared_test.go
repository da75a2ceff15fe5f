package job_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// The clock is the bubble's, so a loop takes as long as its parts sleep, one after another or side by side.
func TestASharedPoolSpreadsOnlyLongLoops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := job.NewPool(4)
		defer p.Close()
		tenancy.Join(p)
		tenancy.Join(p)
		took := func(part time.Duration) time.Duration {
			start, s := time.Now(), make([]int, 9)
			job.For(p, s, 1, part, func(d time.Duration, _ int, part []int) {
				time.Sleep(d)
				part[0]++
			})
			assert.Equal(t, slices.Repeat([]int{1}, 9), s)
			return time.Since(start) / part
		}
		assert.EqualValues(t, 9, took(time.Microsecond), "alone")
		assert.EqualValues(t, 3, took(time.Second), "one part alone, and then two each")
		assert.EqualValues(t, 3, took(time.Microsecond), "spread at once, as the last was long")
		assert.EqualValues(t, 9, took(time.Microsecond))
	})
}
