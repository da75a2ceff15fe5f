package apart

import (
	"maps"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

//ecs:component
type Skills struct {
	Grid [][]int16 `ecs:"owned"`
	Root node
}

type node struct {
	Level int16
	Kids  []node `ecs:"owned"`
}

func (n *node) train() {
	n.Level++
	for i := range n.Kids {
		n.Kids[i].train()
	}
}

func (n node) total() (sum int16) {
	for _, kid := range n.Kids {
		sum += kid.total()
	}
	return sum + n.Level
}

type Item struct{ Uses uint16 }

//ecs:resource
type Shop struct {
	Shelf  []*Item
	Prices map[string]uint16
	Best   *Item
}

var (
	novice  = Skills{Grid: [][]int16{{1}}, Root: node{Kids: []node{{Kids: []node{{}}}}}}
	catalog = []*Item{{}}
	prices  = map[string]uint16{}
)

func (s Stats) clone() Stats {
	s.Resist, s.Drops = append([]float32(nil), s.Resist...), maps.Clone(s.Drops)
	return s
}

func Furnish(w *ecs.World) {
	e := w.Spawn(novice, goblin.clone())
	skills, _ := ecs.Get[Skills](w, e)
	*ecs.Mut[Skills](w, w.Spawn(Skills{})) = skills

	shop := ecs.Resource[Shop](w)
	shop.Shelf = append(shop.Shelf, catalog...)
	shop.Prices, shop.Best = maps.Clone(prices), new(*catalog[0])

	stats := ecs.NewLookupRW[Stats](w).Mut(e)
	stats.Resist = append(stats.Resist, goblin.Resist...)
	if s, ok := ecs.NewLookup[Stats](w).Get(e); ok {
		orc = s.Kind
	}
}

//ecs:system
func Train(s *Skills) {
	s.Grid[0][0]++
	s.Root.train()
}

//ecs:system
func Restock(s *Shop) {
	s.Shelf[0] = catalog[0]
	s.Prices["axe"]++
	s.Best.Uses++
}

//ecs:system
func Browse() { _ = novice.Grid[0][0] + novice.Root.total() + int16(catalog[0].Uses+prices["axe"]) }
