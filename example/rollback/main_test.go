package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDelayDoesNotChangeTheOutcome(t *testing.T) {
	want, err := duel(io.Discard, 300, 0)
	require.NoError(t, err)
	for _, delay := range []int{1, 6, 40, 400} {
		var out strings.Builder
		got, err := duel(&out, 300, delay)
		require.NoError(t, err)
		assert.Equal(t, want, got, "delay %d", delay)
		assert.NotContains(t, out.String(), " 0 rollbacks")
		assert.NotContains(t, out.String(), "score [0 0]")
	}
}
