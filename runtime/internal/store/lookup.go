package store

import (
	"cmp"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A columnIndex has one component's column in every chunk, which spares an
// access the way through the archetype. Only components that have been looked up have one.
type columnIndex struct {
	Shortcut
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

func (x *columnIndex) rebuild(chunks []*Chunk) {
	x.columns, x.Pages = make([]*column, len(chunks)), make([]entity.Page, len(chunks))
	for _, c := range chunks {
		if c.arch != nil {
			x.note(c, c.column(x.typ))
		}
	}
}

// A Lookup reaches any entity's value of one component.
type Lookup struct {
	index *columnIndex
	lease *Lease
}

// Lookup returns a lookup for t. A nil lease is the world's own.
func (w *World) Lookup(t *Type, lease *Lease) Lookup {
	t.mustHaveOneValue()
	if !t.Component {
		panic(fmt.Sprintf("ecs: %s is a bundle, which has no lookup; make one for each of its components, or use ecs.Get", t))
	}
	w.setup.Lock()
	defer w.setup.Unlock()
	return Lookup{w.indexOf(w.stateOf(t)), cmp.Or(lease, &w.lease)}
}

func (w *World) indexOf(ts *typeState) *columnIndex {
	if ts.index == nil {
		ts.index = &columnIndex{Shortcut: Shortcut{Finder: entity.Finder{Table: &w.entities}}, typ: ts.typ}
		w.indexes = append(w.indexes, ts.index)
		ts.index.rebuild(w.chunks)
	}
	return ts.index
}

// A Shortcut is an index that can be found by its component's Go type. Generic
// code learns a Type only by a call, which costs more than the rest of a Get.
type Shortcut struct {
	entity.Finder
	Key any // a nil pointer to the component
}

// shortcuts is the size of their hash table. A type whose place is taken does without.
const shortcuts = 256

// shortcut returns the place of the type that key, a nil pointer, would point at.
// It hashes the first word of key, which any interface has; no result depends on what that is.
func (w *World) shortcut(key any) *atomic.Pointer[Shortcut] {
	return &w.shortcuts[*(*uintptr)(unsafe.Pointer(&key))/32%shortcuts]
}

// Shortcut returns that of the component that key would point at, or nil, or that of another.
func (w *World) Shortcut(key any) *Shortcut { return w.shortcut(key).Load() }

// AddShortcut makes a shortcut to the component t, which key would point at, if it can.
func (w *World) AddShortcut(key any, t *Type) {
	place := w.shortcut(key)
	if place.Load() != nil {
		return
	}
	w.setup.Lock()
	defer w.setup.Unlock()
	if ts := w.knownState(t); ts != nil && place.Load() == nil {
		w.indexOf(ts).Key = key
		place.Store(&ts.index.Shortcut)
	}
}

// check is for debug builds. In others, even the test for nil would keep a Get from being inlined.
func (l Lookup) check() {
	if l.index == nil {
		panic("ecs: a zero lookup cannot be used; take it as a system's parameter, or make it with ecs.NewLookup or ecs.NewLookupRW")
	}
	l.lease.Check("a lookup")
}

func (l Lookup) locate(e entity.Entity) (*column, int) {
	if Debug {
		l.check()
	}
	if s := l.index.Table.Find(e); s != nil {
		return l.index.columns[s.Chunk], int(s.Row)
	}
	return nil, 0
}

// Get returns e's value, for reading, or nil.
func (l Lookup) Get(e entity.Entity) unsafe.Pointer {
	if Debug {
		l.check()
	}
	return l.index.Find(e)
}

// Mut returns e's value, for writing, or nil.
func (l Lookup) Mut(e entity.Entity) unsafe.Pointer {
	col, row := l.locate(e)
	if col == nil {
		return nil
	}
	col.stamp(l.lease.Tick)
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
	l.index.typ.MustBeEnableable()
	if col == nil {
		return false
	}
	col.version = l.lease.Tick
	col.setEnabled(row, on)
	return true
}
