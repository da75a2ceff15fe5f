package save_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func TestAnotherDisabledIsNotTakenForTheTag(t *testing.T) {
	old := ecs.NewWorld()
	old.Spawn(ecs.Disabled{})
	losses := lost(t, save.Read(renamed(t, old, "runtime/ecs", "example/ecs"), ecs.NewWorld()))
	require.Len(t, losses, 1)
	assert.Contains(t, losses[0], "Disabled, which is not declared")
}

func TestSceneMayNameTheTagWithoutItsPackage(t *testing.T) {
	w := ecs.NewWorld()
	require.NoError(t, save.ReadJSON(strings.NewReader(`{"entities": [{"components": {"disabled": {}}}]}`), w))
	tagged := ecs.NewWorld()
	tagged.Spawn(ecs.Disabled{})
	assert.Equal(t, tagged.Checksum(), w.Checksum())
}
