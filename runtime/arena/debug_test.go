//go:build ecsdebug

package arena_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/runtime/arena"
)

func TestAllocAfterExpire(t *testing.T) {
	var a arena.Arena
	arena.Alloc[int](&a, 1)
	a.Expire("Smooth")
	a.Reset()
	defer func() { assert.Contains(t, recover(), "the arena of system Smooth was used after its call") }()
	arena.Alloc[int](&a, 1)
}
