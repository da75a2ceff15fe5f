package worlds

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

// choir makes a family with links, hooks, a scope and a sleeper.
func choir(w *ecs.World) ecs.Entity {
	outsider, root := w.Spawn(), w.Spawn(Name("choir"), ecs.ScopedTo(Level))
	alto := w.Spawn(Name("alto"), ecs.ChildOf{Target: root}, ecs.Disabled{})
	bass := w.Spawn(Name("bass"), ecs.ChildOf{Target: root}, Voice{Echo: outsider})
	ecs.Set(w, root, Voice{Echo: bass})
	ecs.Link(w, bass, Likes{Target: alto})
	ecs.Link(w, root, Likes{bass, []ecs.Entity{outsider, alto}})
	ecs.Link(w, root, Likes{Target: outsider})
	ecs.Link(w, root, Likes{Target: alto})
	ecs.Link(w, alto, Likes{Target: outsider})
	return root
}

// checkChoir makes a copy of what choir makes, and checks it from its arrival to its end.
func checkChoir(t *testing.T, add func(*ecs.World) ecs.Entity) {
	t.Helper()
	w := used()
	app := start(t, w)
	ecs.SetState(w, Level)
	require.NoError(t, app.Update(0))

	hookCalls = nil
	root := add(w)
	assert.Equal(t, []string{"add choir bass", "add bass "}, hookCalls)
	children := sources[ecs.ChildOf](w, root)
	require.Equal(t, []Name{"alto", "bass"}, names(t, w, children))
	alto, bass := children[0], children[1]
	links := []Likes{{bass, []ecs.Entity{none, alto}}, {Target: alto}}
	assert.Equal(t, []any{links[0], links[1], Name("choir"), ecs.ScopedTo(Level), Voice{bass, true}}, slices.Collect(w.Components(root)))
	assert.Equal(t, []ecs.Entity{bass, root}, sources[Likes](w, alto))
	assert.False(t, ecs.Has[Likes](w, alto))

	require.NoError(t, app.Update(0))
	assert.ElementsMatch(t, Arrivals{"choir", "bass"}, *ecs.Resource[Arrivals](w), "the alto sleeps")
	assert.Equal(t, Level, ecs.State[Screen](w))

	hookCalls = nil
	ecs.SetState(w, Menu)
	require.NoError(t, app.Update(0))
	assert.Equal(t, 5, w.Len())
	assert.ElementsMatch(t, []string{"remove choir", "remove bass"}, hookCalls)
}

func TestLinksHooksAndScopesComeAcross(t *testing.T) {
	src := ecs.NewWorld()
	root := choir(src)
	checkChoir(t, func(w *ecs.World) ecs.Entity { return w.Import(src, root) })
	checkChoir(t, func(w *ecs.World) ecs.Entity { return instantiate(t, written(t, src, root), w)[0] })
	checkChoir(t, func(w *ecs.World) ecs.Entity {
		return instantiate(t, sample(t, "choir.sav", written(t, src, root)), w)[0]
	})
	checkChoir(t, func(w *ecs.World) ecs.Entity { return instantiate(t, sample(t, "choir.json", nil), w)[0] })
}

func TestAWholeSaveBringsNoState(t *testing.T) {
	src := ecs.NewWorld()
	app := start(t, src)
	ecs.SetState(src, Level)
	require.NoError(t, app.Update(0))
	ecs.SetState(src, Menu)
	var binary, text bytes.Buffer
	require.NoError(t, save.Write(&binary, src))
	require.NoError(t, save.WriteJSON(&text, src))
	for _, file := range [][]byte{binary.Bytes(), text.Bytes()} {
		w := used()
		assert.Empty(t, instantiate(t, file, w))
		assert.Equal(t, used().Checksum(), w.Checksum())
	}
}

func TestAFailedLoadCallsNoHook(t *testing.T) {
	hookCalls = nil
	_, err := save.Instantiate(strings.NewReader(`{"entities": [{"components": {"Voice": {}}}, {"components": {"Mana": 1}}]}`), used())
	assert.ErrorAs(t, err, new(*save.LossError))
	assert.Empty(t, hookCalls)
}

func TestComponentsWithLinksCanBeSpawned(t *testing.T) {
	w := ecs.NewWorld()
	all := slices.Collect(w.Components(choir(w)))
	require.Len(t, all, 6)
	assert.Equal(t, all, slices.Collect(w.Components(w.Spawn(all...))))
}
