// Package keyed sorts the values of maps by a field, which is their key or falls short of that.
//
//ecs:schedule Keyed deterministic
package keyed

import (
	"cmp"
	"maps"
	"slices"
	"sort"
)

type (
	Unit  struct{ ID, Score int }
	Stock struct {
		Name  string
		Count int
	}
	Lent     struct{ ID int }
	Misfiled struct{ ID int }
	Renamed  struct{ ID int }
	Member   struct{ ID int }
	Unfilled struct{ ID int }
	Numbered struct{ ID int }
)

//ecs:resource
type Army struct {
	Units    map[int]*Unit
	Stocks   map[string]Stock
	Lent     map[int]*Lent
	Misfiled map[int]*Misfiled
	Renamed  map[int]*Renamed
	ByID     map[int]*Member
	Members  map[*Member]bool
	Unfilled map[int]*Unfilled
	Numbered map[int]*Numbered
	Next     int
}

func newUnit(id int) *Unit { return &Unit{ID: id} }

func (a *Army) Enlist(u *Unit, id int) {
	a.Units[u.ID] = u
	a.Units[id] = newUnit(id)
	made := &Unit{id, 0}
	a.Units[id] = made
	a.Stocks = map[string]Stock{"axe": {Name: "axe"}}
	a.Lent[id] = &Lent{id}
	a.ByID[id] = &Member{id}
	a.Renamed[id] = &Renamed{id}
	a.Misfiled[id] = &Misfiled{id}
	a.Misfiled[id+1] = &Misfiled{id}

	n := new(Numbered)
	n.ID = a.Next
	a.Numbered[n.ID] = n
}

//ecs:system
func Change(a *Army) {
	a.Units[0].Score++
	stock := a.Stocks["axe"]
	stock.Count++
	a.Stocks["axe"] = stock
	a.Renamed[0].ID++
}

//ecs:system
func ByKey(a Army) {
	_ = slices.SortedFunc(maps.Values(a.Units), func(a, b *Unit) int { return cmp.Or(b.Score-a.Score, a.ID-b.ID) })
	_ = slices.SortedFunc(maps.Values(a.Lent), func(a, b *Lent) int { return a.ID - b.ID })
	_ = slices.SortedFunc(maps.Values(a.Numbered), func(a, b *Numbered) int { return a.ID - b.ID })
	var stocks []Stock
	for _, s := range a.Stocks {
		stocks = append(stocks, s)
	}
	sort.Slice(stocks, func(i, j int) bool { return stocks[i].Name < stocks[j].Name })
}

//ecs:system
func WithTies(a Army) {
	_ = slices.SortedFunc(maps.Values(a.Units), func(a, b *Unit) int { return a.Score - b.Score })  // want `may leave ties`
	_ = slices.SortedFunc(maps.Values(a.Misfiled), func(a, b *Misfiled) int { return a.ID - b.ID }) // want `may leave ties`
	_ = slices.SortedFunc(maps.Values(a.Renamed), func(a, b *Renamed) int { return a.ID - b.ID })   // want `may leave ties`
	_ = slices.SortedFunc(maps.Keys(a.Members), func(a, b *Member) int { return a.ID - b.ID })      // want `may leave ties`
	_ = slices.SortedFunc(maps.Values(a.Unfilled), func(a, b *Unfilled) int { return a.ID - b.ID }) // want `may leave ties`
	_ = slices.SortedFunc(maps.Keys(a.Units), byScore(a))                                           // want `may leave ties`
}

func byScore(army Army) func(a, b int) int {
	return func(a, b int) (order int) {
		if army.Units[a].Score == army.Units[b].Score {
			return
		}
		return a - b
	}
}
