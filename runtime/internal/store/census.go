package store

import (
	"iter"
	"reflect"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A Census reads a world whose types are not known in advance. Unlike a query,
// it leaves no trace: it stamps no version and makes no archetype or resource.
// What it returns is the world's own memory, and is only to be read.
type Census struct{ w *World }

// Census returns a reader of w.
func (w *World) Census() Census { return Census{w} }

// Len returns the number of live entities.
func (c Census) Len() int { return c.w.Len() }

// Archetypes yields the archetypes in the order of iteration, empty ones too unless they are retired.
func (c Census) Archetypes(yield func(ArchetypeInfo) bool) {
	for a := range c.w.order.all {
		if !yield(ArchetypeInfo{a}) {
			return
		}
	}
}

// Types yields every type that the world has met.
func (c Census) Types(yield func(*Type) bool) {
	for _, ts := range c.w.states {
		if ts != nil && !yield(ts.typ) {
			return
		}
	}
}

// Resources yields each resource and state that has been asked for.
func (c Census) Resources(yield func(*Type, reflect.Value) bool) {
	for _, ts := range c.w.states {
		if ts != nil && ts.typ.Kind.PerWorld() && ts.value != nil && !yield(ts.typ, reflect.NewAt(ts.typ.Go, ts.value).Elem()) {
			return
		}
	}
}

// Locate returns the place of the entity that lives at index, if any does.
func (c Census) Locate(index uint32) (chunk ChunkInfo, row int, ok bool) {
	e, ok := c.w.entities.Occupant(index)
	if !ok {
		return ChunkInfo{}, 0, false
	}
	in, row := c.w.row(e)
	return ChunkInfo{in}, row, true
}

// An ArchetypeInfo is an archetype in a census.
type ArchetypeInfo struct{ a *archetype }

// Number identifies the archetype within its world.
func (a ArchetypeInfo) Number() int { return a.a.rank }

// Types returns its components.
func (a ArchetypeInfo) Types() []*Type { return a.a.types }

// RowBytes returns the memory that a chunk sets aside for each entity.
func (a ArchetypeInfo) RowBytes() int { return int(a.a.rowBytes + entityType.Size) }

// Chunks yields its chunks in the order of iteration.
func (a ArchetypeInfo) Chunks(yield func(ChunkInfo) bool) {
	for _, c := range a.a.chunks {
		if !yield(ChunkInfo{c}) {
			return
		}
	}
}

// A ChunkInfo is a chunk in a census.
type ChunkInfo struct{ c *Chunk }

// Archetype returns the chunk's archetype.
func (c ChunkInfo) Archetype() ArchetypeInfo { return ArchetypeInfo{c.c.arch} }

// Entities returns the entity of each row. Its capacity is the chunk's.
func (c ChunkInfo) Entities() []entity.Entity { return c.c.entities }

// Column returns a slice of the values of t, which the chunk must have: one for
// each row, or a single one that stands for them all.
func (c ChunkInfo) Column(t *Type) reflect.Value {
	n := c.c.Len()
	if t.stride == 0 {
		n = 1
	}
	// A column's data is memory of its type, with room for that many values.
	return reflect.SliceAt(t.Go, c.c.column(t).data, n)
}

// Links yields a row's links of t, a relation with many targets that the chunk must have. Its column has no values.
func (c ChunkInfo) Links(t *Type, row int) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		for v := range c.c.column(t).state.relation.linksOf(c.c.entities[row]) {
			if !yield(reflect.NewAt(t.Go, v.Ptr).Elem()) {
				return
			}
		}
	}
}

// Enabled reports whether a row's t, which the chunk must have, is enabled.
func (c ChunkInfo) Enabled(t *Type, row int) bool { return c.c.column(t).enabled(row) }
