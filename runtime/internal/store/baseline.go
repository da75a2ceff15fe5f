package store

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Baseline remembers who had one component, and with what value, when one
// system last ran. It goes by entity index and not by row, so that moving a row
// loses nothing; chunk versions say where to look for differences.
type Baseline struct {
	world    *World
	typ      *Type
	all      *Query
	values   bool         // whether values are kept
	former   *formerLinks // in their place, for a relation with many targets
	zero     unsafe.Pointer
	sheets   []*sheet
	lost     []entity.Entity // remembered entities that were without it at some time since
	lostPeak int             // since the last trimming
	trimsDue int             // how many more trimmings may find room that forgotten entities left
	since    uint64
	primed   bool // whether since is set
}

// trimsToFree is how many trimmings it takes to give back room: the first still counts the peak.
const trimsToFree = 2

// NewBaseline returns a baseline that remembers nobody yet.
func (w *World) NewBaseline(t *Type, values bool) *Baseline {
	b := &Baseline{world: w, typ: t, values: values && !t.Many, all: w.NewQuery(Filter{Any: []*Type{t}})}
	if b.values {
		b.zero = t.Alloc(1)
	}
	ts := w.stateOf(t)
	if values && t.Many {
		b.former = newFormerLinks(ts.relation)
	}
	ts.baselines, w.tracked = append(ts.baselines, b), true
	b.watchWaking()
	return b
}

func (b *Baseline) reset() {
	b.sheets, b.lost, b.primed = nil, b.lost[:0], false
	if b.former != nil {
		b.former.reset()
	}
}

// kept returns the type of the values, or nil if none are kept.
func (b *Baseline) kept() *Type {
	if !b.values {
		return nil
	}
	return b.typ
}

// find returns where e is remembered, or nil.
func (b *Baseline) find(e entity.Entity) (*sheet, int) {
	n, i := int(entity.Index(e)/sheetSize), int(entity.Index(e)%sheetSize)
	if n < len(b.sheets) && b.sheets[n] != nil && b.sheets[n].gens[i]&^listed == entity.Generation(e) {
		return b.sheets[n], i
	}
	return nil, 0
}

func (b *Baseline) remembers(e entity.Entity) bool {
	s, _ := b.find(e)
	return s != nil
}

// Old returns the remembered value of e, or a zero value.
func (b *Baseline) Old(e entity.Entity) unsafe.Pointer {
	if s, i := b.find(e); s != nil {
		return s.value(b.typ, i)
	}
	return b.zero
}

func (b *Baseline) lose(e entity.Entity) {
	if s, i := b.find(e); s != nil && s.gens[i]&listed == 0 {
		s.gens[i] |= listed
		b.lost = append(b.lost, e)
		if b.former != nil {
			b.former.keep(e)
		}
	}
}

// suspect returns the column of c if it may differ from the baseline, or nil.
func (b *Baseline) suspect(c *Chunk) *column {
	if col := c.column(b.typ); col != nil && (!b.primed || c.touched(col, b.since)) {
		return col
	}
	return nil
}

// suspects yields the chunks that may differ from the baseline.
func (b *Baseline) suspects(yield func(*Chunk, *column) bool) {
	b.all.Refresh()
	for _, m := range b.all.matches {
		for _, c := range m.arch.chunks {
			if col := b.suspect(c); col != nil && !yield(c, col) {
				return
			}
		}
	}
}

// Select sets in mask the rows of s that gained the component (if added) or
// kept it with other bits (if changed), and reports whether there were any.
func (b *Baseline) Select(s Span, mask *Mask, added, changed bool) (some bool) {
	col := b.suspect(s.chunk)
	if col == nil {
		return false
	}
	for row, e := range s.chunk.entities {
		if !col.enabled(row) {
			continue
		}
		var picked bool
		switch at, i := b.find(e); {
		case at == nil:
			picked = added
		case b.former != nil:
			picked = changed && at.gens[i]&listed != 0 && !b.former.match(e)
		default:
			picked = changed && !b.typ.SameBits(at.value(b.typ, i), col.at(row))
		}
		if picked {
			mask.set(row)
			some = true
		}
	}
	return some
}

// Only returns s narrowed to the rows in mask.
func (s Span) Only(mask *Mask) Span {
	s.only = mask
	return s
}

// Lost appends the remembered entities that are now dead, or whose component
// is gone or disabled, leaving out those that the earlier baselines lost too.
func (b *Baseline) Lost(out []entity.Entity, earlier []*Baseline) []entity.Entity {
	if b.typ.Flags&Enableable != 0 {
		for c, col := range b.suspects {
			for row := 0; col.disabled > 0 && row < c.Len(); row++ {
				if !col.enabled(row) {
					b.lose(c.entities[row])
				}
			}
		}
	}
	for _, e := range b.lost {
		if b.hasLost(e) && !slices.ContainsFunc(earlier, func(o *Baseline) bool { return o.hasLost(e) }) {
			out = append(out, e)
		}
	}
	return out
}

func (b *Baseline) hasLost(e entity.Entity) bool {
	return b.remembers(e) && !b.world.Enabled(e, b.typ) && !b.skips(e)
}

// Commit makes the present state the baseline. It comes after the system's run,
// at that run's tick, so that the system's own writes do not count as changes.
func (b *Baseline) Commit(tick uint64) {
	for _, e := range b.lost {
		if b.skips(e) {
			b.unlist(e)
			continue
		}
		b.forget(e)
		if b.former != nil {
			b.former.drop(e)
		}
	}
	b.lost, b.lostPeak = b.lost[:0], max(b.lostPeak, len(b.lost))
	if b.former != nil {
		b.former.closeGaps()
	}
	for c, col := range b.suspects {
		for row, e := range c.entities {
			if col.enabled(row) {
				b.remember(e, col.at(row))
			} else {
				b.forget(e)
			}
		}
	}
	b.since, b.primed = tick, true
}

func (b *Baseline) forget(e entity.Entity) {
	if s, i := b.find(e); s != nil {
		s.free(b.kept(), i)
		b.trimsDue = trimsToFree
	}
}

func (b *Baseline) remember(e entity.Entity, value unsafe.Pointer) {
	n, i := int(entity.Index(e)/sheetSize), int(entity.Index(e)%sheetSize)
	if n >= len(b.sheets) {
		b.sheets = append(b.sheets, make([]*sheet, n+1-len(b.sheets))...)
	}
	s := b.sheets[n]
	if s == nil {
		s = new(sheet)
		b.sheets[n] = s
	}
	if s.gens[i] == 0 {
		s.take(b.kept(), i)
	}
	s.gens[i] = entity.Generation(e)
	if b.values {
		b.overwrite(s.value(b.typ, i), value)
	}
}

// overwrite makes a remembered value a copy of another.
func (b *Baseline) overwrite(old, value unsafe.Pointer) {
	t := b.typ
	if t.owns && !t.shares() && t.SameBits(old, value) {
		return // a copy would allocate
	}
	if t.Kind == Buffer {
		t.lists.assign(old, value, nil, 0)
	} else {
		t.Copy(old, value)
	}
	if t.owns {
		t.detachOwned(old)
	}
}
