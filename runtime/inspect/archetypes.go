package inspect

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type archetypePage struct {
	pager
	Bytes  int64       `json:"bytes"`  // of all archetypes
	Chunks int         `json:"chunks"` // of all archetypes
	Rows   []archetype `json:"rows"`
}

type archetype struct {
	Number     int      `json:"number"`
	Components []string `json:"components"`
	Entities   int      `json:"entities"`
	Capacity   int      `json:"capacity"`
	Chunks     int      `json:"chunks"`
	Bytes      int64    `json:"bytes"`
	// Fill is how full each chunk is, in percent; of many, each run of them.
	Fill []int `json:"fill"`

	info store.ArchetypeInfo
}

const maxFillBars = 48

// archetypeColumns compares archetypes by each column that they can be sorted by.
var archetypeColumns = map[string]func(a, b archetype) int{
	"number":     func(a, b archetype) int { return cmp.Compare(a.Number, b.Number) },
	"components": func(a, b archetype) int { return slices.Compare(a.Components, b.Components) },
	"entities":   func(a, b archetype) int { return cmp.Compare(a.Entities, b.Entities) },
	"chunks":     func(a, b archetype) int { return cmp.Compare(a.Chunks, b.Chunks) },
	"memory":     func(a, b archetype) int { return cmp.Compare(a.Bytes, b.Bytes) },
	"full": func(a, b archetype) int {
		return cmp.Compare(int64(a.Entities)*int64(b.Capacity), int64(b.Entities)*int64(a.Capacity))
	},
}

var mostPopulousFirst = order{"entities", true}

// listArchetypes returns a page of the archetypes that have a chunk. The order is by one of archetypeColumns.
func listArchetypes(census store.Census, o order, page int) *archetypePage {
	out := &archetypePage{Rows: []archetype{}}
	var all []archetype
	for info := range census.Archetypes {
		a := archetype{Number: info.Number(), info: info}
		for c := range info.Chunks {
			a.Chunks++
			a.Entities += len(c.Entities())
			a.Capacity += cap(c.Entities())
		}
		if a.Chunks > 0 {
			a.Bytes = int64(a.Capacity) * int64(info.RowBytes())
			out.Bytes, out.Chunks = out.Bytes+a.Bytes, out.Chunks+a.Chunks
			if o.column == "components" { // the other orders need the names of one page only
				a.Components = componentNames(info)
			}
			all = append(all, a)
		}
	}
	byColumn := archetypeColumns[o.column]
	slices.SortFunc(all, func(a, b archetype) int { return cmp.Or(o.direct(byColumn(a, b)), a.Number-b.Number) })
	out.pager = newPager(len(all), page)
	first, end := out.bounds()
	for _, a := range all[first:end] {
		a.Components, a.Fill = componentNames(a.info), fill(a.info, a.Chunks)
		out.Rows = append(out.Rows, a)
	}
	return out
}

func componentNames(info store.ArchetypeInfo) []string {
	names := []string{}
	for _, t := range byName(info.Types()) {
		names = append(names, t.String())
	}
	return names
}

func fill(info store.ArchetypeInfo, chunks int) (percents []int) {
	perBar := (chunks + maxFillBars - 1) / maxFillBars
	var seen int
	var used, room int64
	for c := range info.Chunks {
		used, room = used+int64(len(c.Entities())), room+int64(cap(c.Entities()))
		seen++
		if seen%perBar == 0 || seen == chunks {
			percents = append(percents, int(100*used/room))
			used, room = 0, 0
		}
	}
	return percents
}
