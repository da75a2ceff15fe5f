package lifecycle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/save"
)

func TestSystemsSkipDisabledEntities(t *testing.T) {
	for _, workers := range []int{1, 3} {
		w := ecs.NewWorld()
		var awake, asleep []ecs.Entity
		for range 5000 {
			awake, asleep = append(awake, w.Spawn(Ticks{}, Disabled{})), append(asleep, w.Spawn(Ticks{}, ecs.Disabled{}))
		}
		require.NoError(t, start(t, w, workers).Update(0))
		for i := range awake {
			require.Equal(t, Ticks{Plain: 1, Next: 1, Kernel: 1, Chunk: 1, Without: 1, Optional: 1}, *ecs.Mut[Ticks](w, awake[i]))
			require.Equal(t, Ticks{With: 1, Any: 1, Optional: 11, Param: 1}, *ecs.Mut[Ticks](w, asleep[i]))
		}
	}
}

func TestWhatStillReachesADisabledEntity(t *testing.T) {
	s := newScene()
	placed := NewPlacedQuery(s.w)
	_, found := placed.Get(s.child)
	assert.True(t, found)
	ecs.Set(s.w, s.child, ecs.Disabled{})
	_, found = placed.Get(s.child)
	assert.False(t, found)
	assert.Equal(t, []int{3, 2, 1, 3}, []int{s.w.Len(), placed.Len(), NewAsleepQuery(s.w).Len(), NewAnyoneQuery(s.w).Len()})

	ecs.SetAll(s.w, placed, Pos{9})
	pos, _ := ecs.Get[Pos](s.w, s.child)
	looked, _ := ecs.NewLookup[Pos](s.w).Get(s.child)
	assert.Equal(t, []Pos{{2}, {2}}, []Pos{pos, looked})
	assert.Equal(t, 1, ecs.NewRelated[ecs.ChildOf](s.w).Len(s.parent))

	s.w.Clone(s.parent)
	assert.Equal(t, 2, NewAsleepQuery(s.w).Len())
	s.w.Despawn(s.parent)
	assert.False(t, s.w.Alive(s.child))
	ecs.RemoveAll[ecs.Disabled](s.w, NewAsleepQuery(s.w))
	assert.Equal(t, 3, placed.Len())
}

func TestChangeFiltersWaitForTheWaking(t *testing.T) {
	type step struct {
		do            func(w *ecs.World, e ecs.Entity)
		changes, naps string
	}
	sleep := step{func(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, ecs.Disabled{}) }, "", "slept"}
	wake := func(changes string) step {
		return step{func(w *ecs.World, e ecs.Entity) { ecs.Remove[ecs.Disabled](w, e) }, changes, "woke"}
	}
	hurt := func(w *ecs.World, e ecs.Entity) { ecs.Set(w, e, HP(2)) }
	strip := func(w *ecs.World, e ecs.Entity) { ecs.Remove[HP](w, e) }
	kill := func(w *ecs.World, e ecs.Entity) { w.Despawn(e) }
	link := func(w *ecs.World, e ecs.Entity) { ecs.Link(w, e, Knows{w.Spawn(Pos{})}) }
	stories := map[string][]step{
		"a nap with links":  {{link, "", ""}, sleep, wake("")},
		"linked asleep":     {{link, "", ""}, sleep, {link, "", ""}, wake("relinked")},
		"a nap":             {sleep, wake("")},
		"changed asleep":    {sleep, {hurt, "", "dreamt"}, wake("changed 1 2")},
		"removed asleep":    {sleep, {strip, "", ""}, wake("removed 1")},
		"added asleep":      {{strip, "removed 1", ""}, sleep, {hurt, "", ""}, wake("added 2")},
		"replaced asleep":   {sleep, {strip, "", ""}, {hurt, "", ""}, wake("changed 1 2")},
		"died asleep":       {sleep, {kill, "removed 1", "woke"}},
		"stripped and died": {sleep, {strip, "", ""}, {kill, "removed 1", "woke"}},
		"stripped just before": {
			{func(w *ecs.World, e ecs.Entity) { strip(w, e); sleep.do(w, e) }, "", "slept"}, wake("removed 1"),
		},
	}
	for name, steps := range stories {
		for way, saved := range waysBack {
			t.Run(name+", "+way, func(t *testing.T) {
				w := ecs.NewWorld()
				e := w.Spawn(HP(1))
				require.NoError(t, start(t, w, 1).Update(0))
				for i, s := range steps {
					// Each step is taken in a new world, which has no app yet.
					restore := saved(t, w)
					w = ecs.NewWorld()
					require.NoError(t, restore(w))
					s.do(w, e)
					app := start(t, w, 1)
					require.NoError(t, app.Update(0))
					require.NoError(t, app.Update(0))
					assert.Equal(t, s.changes, strings.Join(*ecs.Resource[Changes](w), " "), "step %d", i)
					assert.Equal(t, s.naps, strings.Join(*ecs.Resource[Naps](w), " "), "step %d", i)
				}
			})
		}
	}
}

func TestFilesTellTheTwoDisabledsApart(t *testing.T) {
	for way, saved := range waysBack {
		w, loaded := ecs.NewWorld(), ecs.NewWorld()
		own, tagged := w.Spawn(Pos{}, Disabled{"broken"}), w.Spawn(Pos{}, ecs.Disabled{})
		require.NoError(t, saved(t, w)(loaded), way)
		assert.True(t, ecs.Has[Disabled](loaded, own) && ecs.Has[ecs.Disabled](loaded, tagged), way)
		assert.Equal(t, 1, NewPlacedQuery(loaded).Len(), way)
	}
	for name, awake := range map[string]int{"Disabled": 1, "disabled": 1, "moved.Disabled": 1, "ecs.Disabled": 0} {
		w := ecs.NewWorld()
		require.NoError(t, save.ReadJSON(strings.NewReader(`{"entities": [{"components": {"Pos": {}, "`+name+`": {}}}]}`), w), name)
		assert.Equal(t, awake, NewPlacedQuery(w).Len(), name)
	}
}
