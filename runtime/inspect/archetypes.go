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

// listArchetypes returns a page of the archetypes that have a chunk, the most populous first.
func listArchetypes(census store.Census, page int) *archetypePage {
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
			all = append(all, a)
		}
	}
	slices.SortFunc(all, func(a, b archetype) int { return cmp.Or(b.Entities-a.Entities, a.Number-b.Number) })
	out.pager = newPager(len(all), page)
	first, end := out.bounds()
	for _, a := range all[first:end] {
		a.Components, a.Fill = []string{}, fill(a.info, a.Chunks)
		for _, t := range byName(a.info.Types()) {
			a.Components = append(a.Components, t.String())
		}
		out.Rows = append(out.Rows, a)
	}
	return out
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
