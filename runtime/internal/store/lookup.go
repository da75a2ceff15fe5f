package store

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A columnIndex has one component's column in every chunk, which spares an
// access the way through the archetype. Only components that a lookup names have one.
type columnIndex struct {
	entity.Finder
	columns []*column // by chunk id, like Pages
	typ     *Type
}

// note records the chunk's column, or nil for none. It does nothing to a nil index.
func (x *columnIndex) note(c *Chunk, col *column) {
	if x == nil {
		return
	}
	x.columns[c.id], x.Pages[c.id] = col, entity.Page{}
	if col != nil {
		x.Pages[c.id] = entity.Page{First: col.data, Stride: uintptr(col.stride)}
	}
}

func (x *columnIndex) extend() {
	x.columns, x.Pages = append(x.columns, nil), append(x.Pages, entity.Page{})
}

// A Lookup reaches any entity's value of one component.
type Lookup struct {
	index *columnIndex
	lease *Lease
}

// Lookup returns a lookup for t.
func (w *World) Lookup(t *Type, lease *Lease) Lookup {
	h := w.home(t)
	if h.index == nil {
		h.index = &columnIndex{Finder: entity.Finder{Table: &w.entities}, typ: t}
		w.indexes = append(w.indexes, h.index)
		for _, c := range w.chunks {
			if h.index.extend(); c.arch != nil {
				h.index.note(c, c.column(t))
			}
		}
	}
	return Lookup{h.index, lease}
}

func (l Lookup) locate(e entity.Entity) (*column, int) {
	if Debug {
		l.lease.Check("a lookup")
	}
	if s := l.index.Table.Find(e); s != nil {
		return l.index.columns[s.Chunk], int(s.Row)
	}
	return nil, 0
}

// Get returns e's value, for reading, or nil.
func (l Lookup) Get(e entity.Entity) unsafe.Pointer {
	if Debug {
		l.lease.Check("a lookup")
	}
	return l.index.Find(e)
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
	l.index.typ.MustBeEnableable()
	col, row := l.locate(e)
	if col == nil {
		return false
	}
	col.version = l.lease.Tick
	col.setEnabled(row, on)
	return true
}
