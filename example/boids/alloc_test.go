//go:build !ecsdebug

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The checks of the tag ecsdebug do allocate.
func TestSteadyFrameAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2, 8} {
		_, frame := simulate(t, 50000, workers, 3)
		assert.Zero(t, testing.AllocsPerRun(10, frame), "%d workers", workers)
	}
}
