package entity

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestHandlesAreNeverReused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table Table
		var live []Entity
		ever := map[Entity]bool{{}: true}
		add := func(es ...Entity) {
			for _, e := range es {
				require.False(t, ever[e])
				ever[e], live = true, append(live, e)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"new": func(*rapid.T) { add(table.New(0, 0)) },
			"new run": func(t *rapid.T) {
				run := make([]Entity, rapid.IntRange(0, 5).Draw(t, "n"))
				table.NewRun(run, 3, 10)
				for i, e := range run {
					require.Equal(t, Slot{e.gen, 3, uint32(10 + i)}, *table.Find(e))
				}
				add(run...)
			},
			"free": func(*rapid.T) {
				if len(live) > 0 {
					table.Free(live[0])
					live = live[1:]
				}
			},
			"free run": func(t *rapid.T) {
				keep := rapid.IntRange(0, len(live)).Draw(t, "keep")
				table.FreeRun(live[keep:])
				live = live[:keep]
			},
			"": func(t *rapid.T) {
				var found []Entity
				for e := range ever {
					if table.Find(e) != nil {
						found = append(found, e)
					}
				}
				require.ElementsMatch(t, live, found)
				require.Equal(t, len(live), table.Len())
			},
		})
	})
}

func TestWornOutSlotIsRetired(t *testing.T) {
	for _, free := range []func(*Table, Entity){(*Table).Free, func(t *Table, e Entity) { t.FreeRun([]Entity{e}) }} {
		table := Table{slots: []Slot{{gen: MaxGeneration}}, live: 1}
		free(&table, table.At(0))
		assert.Equal(t, Entity{1, 1}, table.New(0, 0))
	}
}

func TestString(t *testing.T) {
	assert.Equal(t, []string{"none", "12v3", "provisional 4"},
		[]string{Entity{}.String(), Entity{12, 3}.String(), Provisional(0, 4).String()})
}
