package inspect

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestLinksAreShownAndSearched(t *testing.T) {
	w := ecs.NewWorld()
	ann, bob, hub := w.Spawn(), w.Spawn(), w.Spawn()
	ecs.Link(w, ann, watched.Likes{Target: hub, Much: 1})
	ecs.Link(w, ann, watched.Likes{Target: bob, Much: 2})
	ecs.Link(w, bob, watched.Likes{Target: hub, Much: 3})
	for range inFull.elements + 7 {
		ecs.Link(w, hub, watched.Likes{Target: w.Spawn()})
	}
	census := censusOf(w)
	assert.Equal(t, map[string]string{"watched.Likes": "{{Target:2v1 Much:1} {Target:1v1 Much:2}}"}, byNames(showEntity(census, "0").Components))
	assert.Equal(t, 7, showEntity(census, "2").Components[0].More)

	for search, want := range map[string]string{"Likes": "0 1 2", "Likes.Target=1v1": "0", "Likes.Much>=2": "0 1", "Likes.Much=9": ""} {
		found := findEntities(census, search, order{column: "Likes.Much"}, 0)
		assert.Equal(t, want, found.Problem+indices(found), search)
		assert.False(t, found.Sorted, "an entity has no one value to sort by")
		assert.NotContains(t, found.Sortable, "watched.Likes")
	}
}
