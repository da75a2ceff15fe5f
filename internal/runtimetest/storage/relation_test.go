package storage

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestTwoTargetsDieInOneBatch(t *testing.T) {
	w := ecs.NewWorld()
	a, b := w.Spawn(ID(0), Tag{}), w.Spawn(ID(1), Tag{})
	fanA, fanB := w.Spawn(Likes{Target: a}), w.Spawn(Likes{Target: b})
	both := w.Spawn(Likes{Target: a}, Needs{b})
	ecs.Set(w, a, Needs{b})
	w.DespawnAll(NewTaggedQuery(w))
	assert.Equal(t, 2, w.Len())
	assert.Equal(t, []bool{false, false, false}, []bool{ecs.Has[Likes](w, fanA), ecs.Has[Likes](w, fanB), w.Alive(both)})
}

func TestOneOfTwoTargetsDies(t *testing.T) {
	w := ecs.NewWorld()
	liked, parent := w.Spawn(), w.Spawn()
	e := w.Spawn(Likes{Target: liked}, ecs.ChildOf{Target: parent})
	w.Despawn(liked)
	assert.False(t, ecs.Has[Likes](w, e))
	assert.Equal(t, []ecs.Entity{e}, slices.Collect(ecs.NewRelated[ecs.ChildOf](w).Of(parent)))
}

func TestRecycledIndexIsNoTarget(t *testing.T) {
	w := ecs.NewWorld()
	old := w.Spawn()
	fan := w.Spawn(Likes{Target: old})
	w.Despawn(old)
	fresh := w.Spawn()
	assert.Zero(t, ecs.NewRelated[Likes](w).Len(fresh))
	ecs.Set(w, fan, Likes{Target: fresh})
	assert.Zero(t, ecs.NewRelated[Likes](w).Len(old))
}

func TestRelationSurvivesOtherChanges(t *testing.T) {
	w := ecs.NewWorld()
	parent := w.Spawn(ID(0))
	first, second := w.Spawn(ID(1), ecs.ChildOf{Target: parent}), w.Spawn(ID(2), ecs.ChildOf{Target: parent})
	ecs.Set(w, first, Team{1})
	ecs.SetAll(w, NewEveryoneQuery(w), Tag{})
	ecs.Set(w, first, ecs.ChildOf{Target: parent})
	assert.Equal(t, []ecs.Entity{first, second}, slices.Collect(ecs.NewRelated[ecs.ChildOf](w).Of(parent)))
	w.Despawn(parent)
	assert.Zero(t, w.Len())
}

func TestCycleIsRefused(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn()
	leaf := w.Spawn(ecs.ChildOf{Target: w.Spawn(ecs.ChildOf{Target: root})})
	for _, target := range []ecs.Entity{root, leaf} {
		assert.Contains(t, panicText(func() { ecs.Set(w, root, ecs.ChildOf{Target: target}) }), "cycle in ecs.ChildOf")
	}
	err := play(t, w, func(cmd *ecs.Commands) {
		ecs.Set(cmd, root, ecs.ChildOf{Target: leaf})
		ecs.Set(cmd, root, Tag{})
	})
	require.ErrorContains(t, err, "cycle in ecs.ChildOf")
	require.ErrorContains(t, err, "system storage.Play")
	assert.Equal(t, []bool{false, true}, []bool{ecs.Has[ecs.ChildOf](w, root), ecs.Has[Tag](w, root)})
}

func TestDeepChain(t *testing.T) {
	w := ecs.NewWorld()
	root := w.Spawn()
	for at := root; w.Len() < 1_000_000; {
		child := ecs.Spawn(w, Tag{})
		ecs.Set(w, child, ecs.ChildOf{Target: at})
		at = child
	}
	w.Despawn(root)
	assert.Zero(t, w.Len())
}

func TestChangingARelationInsideItsLoop(t *testing.T) {
	w := ecs.NewWorld()
	parent := w.Spawn()
	ecs.SpawnN(w, 3, func(int) ecs.ChildOf { return ecs.ChildOf{Target: parent} })
	assert.Contains(t, panicText(func() {
		for child := range ecs.NewRelated[ecs.ChildOf](w).Of(parent) {
			w.Despawn(child)
		}
	}), "Commands")
}
