package repeatable

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:resource
type Grudges struct {
	Held  map[ecs.Entity]int
	Order []ecs.Entity
}

//ecs:system
func SortsEntities(g *Grudges) {
	g.Order = slices.SortedFunc(maps.Keys(g.Held), ecs.Entity.Compare)
	g.Order = slices.SortedFunc(maps.Keys(g.Held), func(a, b ecs.Entity) int { return cmp.Or(g.Held[b]-g.Held[a], a.Compare(b)) })

	var order []ecs.Entity
	for e := range g.Held {
		order = append(order, e)
	}
	sort.Slice(order, func(i, j int) bool { return order[i].Compare(order[j]) < 0 })
	g.Order = order
}
