package store

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Lookup reaches any entity's value of one component.
type Lookup struct {
	entities *entity.Table
	home     *home
	lease    *Lease
}

// Lookup returns a lookup for t. From now on the world keeps a table of t's
// column in every chunk, which spares each access the way through the archetype.
func (w *World) Lookup(t *Type, lease *Lease) Lookup {
	h := w.home(t)
	if !h.indexed {
		h.indexed, h.byChunk = true, make([]*column, len(w.chunks))
		w.indexed = append(w.indexed, h)
		for i, c := range w.chunks {
			if c.arch != nil {
				h.byChunk[i] = c.column(t)
			}
		}
	}
	return Lookup{&w.entities, h, lease}
}

func (l Lookup) locate(e entity.Entity) (*column, int) {
	if Debug {
		l.lease.Check("a lookup")
	}
	if s := l.entities.Find(e); s != nil {
		return l.home.byChunk[s.Chunk], int(s.Row)
	}
	return nil, 0
}

// Get returns e's value, for reading, or nil.
func (l Lookup) Get(e entity.Entity) unsafe.Pointer {
	if col, row := l.locate(e); col != nil {
		return col.at(row)
	}
	return nil
}

// Mut returns e's value, for writing, or nil.
func (l Lookup) Mut(e entity.Entity) unsafe.Pointer {
	col, row := l.locate(e)
	if col == nil {
		return nil
	}
	col.version = l.lease.Tick
	return col.at(row)
}

// Enabled reports whether e has the component and it is not disabled.
func (l Lookup) Enabled(e entity.Entity) bool {
	col, row := l.locate(e)
	return col != nil && col.enabled(row)
}

// SetEnabled enables or disables e's component, and reports whether e has it.
func (l Lookup) SetEnabled(e entity.Entity, on bool) bool {
	col, row := l.locate(e)
	return flip(l.home.typ, col, row, on, l.lease.Tick)
}
