package inspect

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecsgen/ecsgen/internal/runtimetest/watched"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func TestSelectionAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for total := range 30 {
		all := random.Perm(total)
		for first := range total + 1 {
			end := min(first+4, total)
			s := newSelection(cmp.Compare[int], first, end, total)
			for _, v := range all {
				s.offer(v)
			}
			got, want := s.elements(), slices.Sorted(slices.Values(all))[first:end]
			require.True(t, slices.Equal(want, got), "%d to %d of %v: got %v", first, end, all, got)
		}
	}
}

func TestEntitiesAreSorted(t *testing.T) {
	census := searched()
	for by, want := range map[string]string{
		"-#":                 "6 5 4 3 2 1 0",
		"watched.Position.X": "0 1 5 2 3 4 6",
		"-Position.X":        "6 4 3 2 5 1 0",
		"-Health.HP":         "4 3 2 1 0 5 6",
		"-Label":             "6 5 0 1 2 3 4",
		"Shield.Up":          "5 0 1 2 3 4 6",
		"Team":               "5 0 1 2 3 4 6",
		"ChildOf.Target":     "6 0 1 2 3 4 5",
		"-Gone.X":            "0 1 2 3 4 5 6",
		"-Position":          "0 1 2 3 4 5 6",
	} {
		assert.Equal(t, want, indices(findEntities(census, "", parseOrder(by), 0)), by)
	}
	assert.Empty(t, findEntities(census, "#99", parseOrder("#"), 3).Rows)

	w := ecs.NewWorld()
	for i := range 120 {
		w.Spawn(watched.Health{HP: int32(60 - i)}, watched.Position{X: float32(60 - i)})
	}
	for _, by := range []string{"Health.HP", "Position.X"} {
		assert.True(t, strings.HasPrefix(indices(findEntities(censusOf(w), "", parseOrder(by), 1)), "69 68 67"), by)
		assert.Equal(t, "9 8 7 6 5 4 3 2 1 0", indices(findEntities(censusOf(w), "Health.HP>-50", parseOrder(by), 9)), by)
	}
}

func TestArchetypesAreSortedOverAllPages(t *testing.T) {
	w := ecs.NewWorld()
	parts := []any{watched.Position{}, watched.Velocity{}, watched.Health{}, watched.Frozen{}, watched.Shield{}, watched.Label("")}
	for set := 1; set < 1<<len(parts); set++ {
		var components []any
		for i, part := range parts {
			if set>>i&1 == 1 {
				components = append(components, part)
			}
		}
		for range 1 + set*37%64 {
			w.Spawn(components...)
		}
	}
	for column, compare := range map[string]func(a, b archetype) int{
		"number": func(a, b archetype) int { return a.Number - b.Number },
		"components": func(a, b archetype) int {
			return cmp.Compare(strings.Join(a.Components, " "), strings.Join(b.Components, " "))
		},
		"entities": func(a, b archetype) int { return a.Entities - b.Entities },
		"chunks":   func(a, b archetype) int { return a.Chunks - b.Chunks },
		"memory":   func(a, b archetype) int { return int(a.Bytes - b.Bytes) },
		"full": func(a, b archetype) int {
			return cmp.Compare(float64(a.Entities)/float64(a.Capacity), float64(b.Entities)/float64(b.Capacity))
		},
	} {
		for _, o := range []order{{column, false}, {column, true}} {
			all := slices.Concat(listArchetypes(censusOf(w), o, 0).Rows, listArchetypes(censusOf(w), o, 1).Rows)
			require.Greater(t, len(all), pageSize)
			if o.descending {
				slices.Reverse(all)
			}
			assert.True(t, slices.IsSortedFunc(all, compare), "%+v", o)
		}
	}
}
