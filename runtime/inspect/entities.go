package inspect

import (
	"strconv"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

type entityPage struct {
	pager
	Problem string      `json:"problem,omitempty"` // with the search
	Rows    []entityRow `json:"rows"`
	Sorted  bool        `json:"sorted"`
	// Sortable holds, for each component among the rows, what can follow its name in an order.
	Sortable map[string][]string `json:"sortable"`
}

type entityRow struct {
	Handle     string  `json:"handle"`
	Archetype  int     `json:"archetype"`
	Disabled   bool    `json:"disabled,omitempty"` // by the tag ecs.Disabled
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
	for _, e := range s.handles.with {
		if c, row, ok := census.Locate(entity.Index(e)); ok && !e.IsZero() && s.admits(c.Archetype()) {
			yieldPassing(c, []int{row})
		}
	}
	if s.handles.with != nil {
		return
	}
	var rows []int
	for a := range census.Archetypes {
		if !s.admits(a) {
			continue
		}
		for c := range a.Chunks {
			if !s.filters() {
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

// findEntities returns a page of what a search finds. An order by a column that
// the world lacks, as one from an earlier run may be, counts as none.
func findEntities(census store.Census, text string, o order, page int) *entityPage {
	out := &entityPage{pager: newPager(0, 0), Rows: []entityRow{}, Sortable: map[string][]string{}}
	s, err := parseSearch(census, text)
	if err != nil {
		out.Problem = err.Error()
		return out
	}
	var rows []candidate
	if keys := o.keys(census); keys != nil {
		out.Sorted = true
		out.pager, rows = s.sortedPage(census, o, keys, page)
	} else {
		out.pager, rows = s.storedPage(census, page)
	}
	for _, r := range rows {
		out.Rows = append(out.Rows, showRow(r.chunk, r.row, inBrief))
		for _, t := range r.chunk.Archetype().Types() {
			if _, done := out.Sortable[t.String()]; !done && !t.Many {
				out.Sortable[t.String()] = comparablePaths(t)
			}
		}
	}
	return out
}

// storedPage returns a page of what s finds, in the order of iteration.
func (s *search) storedPage(census store.Census, page int) (p pager, rows []candidate) {
	total, first := 0, page*pageSize
	s.hits(census, func(h hit) {
		for i := max(first-total, 0); i < h.len() && len(rows) < pageSize; i++ {
			rows = append(rows, candidate{chunk: h.chunk, row: h.row(i)})
		}
		total += h.len()
	})
	p = newPager(total, page)
	if p.Page != page {
		return s.storedPage(census, p.Page)
	}
	return p, rows
}

const sampleEvery = 64

// sortedPage returns a page of what s finds, in the order o. It searches three times
// rather than keep the hits, which would be garbage in the user's program at every poll.
func (s *search) sortedPage(census store.Census, o order, keys chunkKeys, page int) (pager, []candidate) {
	total := 0
	s.hits(census, func(h hit) { total += h.len() })
	p := newPager(total, page)
	first, end := p.bounds()
	best := newSelection(o.compare, first, end, total)
	// Values often rise with the rows, and then each would displace one that was kept.
	// A sample that goes first sets a bar which few of the rest pass.
	for _, sample := range []bool{true, false} {
		s.hits(census, func(h hit) {
			key, entities := keys(h.chunk), h.chunk.Entities()
			for i := range h.len() {
				if (i%sampleEvery == 0) != sample {
					continue
				}
				c := candidate{lacks: key == nil, index: entity.Index(entities[h.row(i)]), chunk: h.chunk, row: h.row(i)}
				if key != nil {
					c.key = key(c.row)
				}
				best.offer(c)
			}
		})
	}
	return p, best.elements()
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
	e, whole := entity.Parse(handle)
	return c, row, ok && (parts[2] == "" || whole && c.Entities()[row] == e)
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
	out := entityRow{Handle: c.Entities()[row].String(), Archetype: c.Archetype().Number(), Disabled: c.Archetype().Disabled(), Components: []value{}}
	for _, t := range byName(c.Archetype().Types()) {
		if t.Many {
			out.Components = append(out.Components, showLinks(t, c.Links(t, row), b))
			continue
		}
		column := c.Column(t)
		v := show(t, column.Index(min(row, column.Len()-1)), b)
		v.Off = !c.Enabled(t, row)
		out.Components = append(out.Components, v)
	}
	return out
}
