package main

import (
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

func TestThePlayerKeepsItsBagFromRoomToRoom(t *testing.T) {
	pool := job.NewPool(4)
	defer pool.Close()
	var alone, shared strings.Builder
	require.NoError(t, serve(&alone, 3, 250, ecs.Workers(1)))
	require.NoError(t, serve(&shared, 3, 250, ecs.Pool(pool)))
	assert.Equal(t, alone.String(), shared.String())

	var rooms []string
	caught := 0
	for _, m := range regexp.MustCompile(`room (\d+) with (\d+) mice`).FindAllStringSubmatch(shared.String(), -1) {
		n, _ := strconv.Atoi(m[2])
		assert.Greater(t, n, caught)
		rooms, caught = append(rooms, m[1]), n
	}
	assert.Equal(t, []string{"1", "2", "0"}, rooms)
	assert.ErrorContains(t, serve(io.Discard, 0, 1, ecs.Workers(1)), "-rooms")
}
