package inspect

import (
	"strconv"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type entityPage struct {
	pager
	Problem string      `json:"problem,omitempty"` // with the search
	Rows    []entityRow `json:"rows"`
}

type entityRow struct {
	Handle     string  `json:"handle"`
	Archetype  int     `json:"archetype"`
	Components []value `json:"components"`
}

// A hit is the rows of one chunk that a search finds: all of them if rows is nil.
type hit struct {
	chunk store.ChunkInfo
	rows  []int
}

func (h hit) len() int {
	if h.rows == nil {
		return len(h.chunk.Entities())
	}
	return len(h.rows)
}

func (h hit) row(i int) int {
	if h.rows == nil {
		return i
	}
	return h.rows[i]
}

// hits yields what s finds. The rows of a hit are good until the next. Unless
// s tests values, it takes time by the chunk and not by the entity.
func (s *search) hits(census store.Census, yield func(hit)) {
	yieldPassing := func(c store.ChunkInfo, rows []int) {
		rows = s.filter(c, rows)
		if len(rows) > 0 {
			yield(hit{c, rows})
		}
	}
	for _, handle := range s.handles {
		if c, row, ok := locate(census, handle); ok && s.admits(c.Archetype()) {
			yieldPassing(c, []int{row})
		}
	}
	if s.handles != nil {
		return
	}
	var rows []int
	for a := range census.Archetypes {
		if !s.admits(a) {
			continue
		}
		for c := range a.Chunks {
			if s.tests == nil {
				yield(hit{chunk: c})
				continue
			}
			rows = rows[:0]
			for row := range c.Entities() {
				rows = append(rows, row)
			}
			yieldPassing(c, rows)
		}
	}
}

func findEntities(census store.Census, text string, page int) *entityPage {
	out := &entityPage{pager: newPager(0, 0), Rows: []entityRow{}}
	s, err := parseSearch(census, text)
	if err != nil {
		out.Problem = err.Error()
		return out
	}
	total, first := 0, page*pageSize
	s.hits(census, func(h hit) {
		for i := max(first-total, 0); i < h.len() && len(out.Rows) < pageSize; i++ {
			out.Rows = append(out.Rows, showRow(h.chunk, h.row(i), inBrief))
		}
		total += h.len()
	})
	out.pager = newPager(total, page)
	if out.Page != page {
		return findEntities(census, text, out.Page)
	}
	return out
}

// locate finds a live entity by its handle, or by its index alone.
func locate(census store.Census, handle string) (c store.ChunkInfo, row int, ok bool) {
	parts := handleSyntax.FindStringSubmatch(handle)
	if parts == nil {
		return c, 0, false
	}
	index, err := strconv.ParseUint(parts[1], 10, 32)
	if err != nil {
		return c, 0, false
	}
	c, row, ok = census.Locate(uint32(index))
	return c, row, ok && (parts[2] == "" || c.Entities()[row].String() == handle)
}

// showEntity returns an entity in full, or nil unless it is alive.
func showEntity(census store.Census, handle string) *entityRow {
	c, row, ok := locate(census, handle)
	if !ok {
		return nil
	}
	return new(showRow(c, row, inFull))
}

func showRow(c store.ChunkInfo, row int, b budget) entityRow {
	out := entityRow{Handle: c.Entities()[row].String(), Archetype: c.Archetype().Number(), Components: []value{}}
	for _, t := range byName(c.Archetype().Types()) {
		column := c.Column(t)
		v := show(t, column.Index(min(row, column.Len()-1)), b)
		v.Off = !c.Enabled(t, row)
		out.Components = append(out.Components, v)
	}
	return out
}
