package linked

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func TestLinksWithinAFamilyGoToOtherWorlds(t *testing.T) {
	src := ecs.NewWorld()
	outsider, root := src.Spawn(), src.Spawn()
	child := src.Spawn(ecs.ChildOf{Target: root}, needs{outsider})
	ecs.Link(src, outsider, likes{root, 1})
	ecs.Link(src, child, likes{root, 2})
	ecs.Link(src, root, likes{child, 3})
	ecs.Link(src, root, likes{outsider, 4})
	ecs.Link(src, root, likes{root, 5})
	ecs.Link(src, root, owes{"rent", child, entities{outsider, root}, []int16{6}})

	for way, carry := range map[string]func() (*ecs.World, ecs.Entity){
		"Import": func() (*ecs.World, ecs.Entity) {
			w := ecs.NewWorld()
			crowd(w, 5)
			return w, w.Import(src, root)
		},
		"Import into itself": func() (*ecs.World, ecs.Entity) { return src, src.Import(src, root) },
		"a file": func() (*ecs.World, ecs.Entity) {
			var file bytes.Buffer
			require.NoError(t, save.WriteEntities(&file, src, root))
			w := ecs.NewWorld()
			crowd(w, 5)
			roots, err := save.Instantiate(&file, w)
			require.NoError(t, err)
			return w, roots[0]
		},
	} {
		w, twin := carry()
		twinChild := of[ecs.ChildOf](w, twin)[0]
		assert.Equal(t, []likes{{twinChild, 3}, {twin, 5}}, from[likes](w, twin), way)
		assert.Equal(t, entities{twinChild, twin}, of[likes](w, twin), way)
		assert.False(t, ecs.Has[needs](w, twinChild), way)
		assert.Equal(t, []any{likes{twinChild, 3}, likes{twin, 5}, owes{"rent", twinChild, entities{{}, twin}, []int16{6}}}, slices.Collect(w.Components(twin)), way)
		from[owes](w, twin)[0].Terms[0]++
		assert.Equal(t, []int16{6}, from[owes](src, root)[0].Terms, way)
	}
}
