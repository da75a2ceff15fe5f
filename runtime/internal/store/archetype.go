package store

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// An archetype is a set of components, with the chunks of the entities that have exactly those.
type archetype struct {
	types   []*Type // by id
	named   []*Type // by name; made when first saved
	columns []int32 // the index in types, plus one, of the type with id firstID+i
	firstID int
	chunks  []*Chunk
	number  int    // in World.archetypes
	rank    int    // in World.order
	leftAt  uint64 // the tick at which it was made, or a chunk last left it

	only     group             // the one group, when no type is shared
	groups   map[string]*group // otherwise, by their values
	shared   []int32           // the indices of shared types
	perChunk bool              // some type has one value a chunk
	rowBytes uintptr
	hooked   []*Type // those with hooks, by name
	disabled bool    // it has the tag ecs.Disabled

	adding, removing edges
}

// find returns the index of t's column, or -1.
func (a *archetype) find(t *Type) int {
	if i := uint(t.id - a.firstID); i < uint(len(a.columns)) {
		return int(a.columns[i]) - 1
	}
	return -1
}

// startClass returns the capacity for a new chunk of a group that has so many.
// The first starts small, since most archetypes hold few entities; later ones
// start full-sized unless their rows are huge.
func (a *archetype) startClass(chunks int) uint8 {
	class, limit := uint8(fullClass), uintptr(4<<20)
	if chunks == 0 {
		class, limit = 2, 256
	}
	for class > 0 && a.rowBytes > limit>>class {
		class--
	}
	return class
}

// nextClass returns the capacity that a chunk grows to. A small one grows
// fourfold, which wastes little and spares it half of its moves.
func (a *archetype) nextClass(class uint8) uint8 {
	if (a.rowBytes+entityType.Size)<<class <= 16<<10 {
		return min(class+2, fullClass)
	}
	return class + 1
}

// A placement says where one component of a value goes in an archetype.
type placement struct {
	column int32
	small  uint8   // the size, if it is that of a smallValue, which has no pointers; else 0
	offset uintptr // in the value
}

// places returns the placements of t's components, which a must have. Tags need none.
func (a *archetype) places(t *Type) []placement {
	places := make([]placement, 0, len(t.leaves))
	for _, l := range t.leaves {
		p := placement{column: int32(a.find(l.typ)), offset: l.offset}
		if l.typ.quick() {
			p.small = uint8(l.typ.Size)
		}
		if l.typ.Size > 0 {
			places = append(places, p)
		}
	}
	return places
}

// archetypeOf returns the archetype of types, which it sorts.
func (w *World) archetypeOf(types []*Type) *archetype {
	slices.SortFunc(types, func(a, b *Type) int { return cmp.Compare(a.id, b.id) })
	w.key = w.key[:0]
	for i, t := range types {
		if i > 0 && t == types[i-1] {
			panicTwice(t)
		}
		w.key = binary.AppendUvarint(w.key, uint64(t.id))
	}
	a := w.byKey[string(w.key)]
	if a == nil {
		a = newArchetype(slices.Clone(types), len(w.archetypes))
		a.leftAt = w.lease.Tick
		w.order.enter(a)
		w.archetypes = append(w.archetypes, a)
		w.byKey[string(w.key)] = a
		w.archetypeVersion++
		w.hooks.used = w.hooks.used || len(a.hooked) > 0
	}
	return a
}

func newArchetype(types []*Type, number int) *archetype {
	a := &archetype{types: types, number: number, hooked: hookedAmong(types), disabled: slices.ContainsFunc(types, (*Type).Disables)}
	a.only.arch = a
	if len(types) > 0 {
		a.firstID = types[0].id
		a.columns = make([]int32, types[len(types)-1].id-a.firstID+1)
	}
	for i, t := range types {
		a.columns[t.id-a.firstID] = int32(i + 1)
		a.rowBytes += t.RowBytes()
		a.perChunk = a.perChunk || t.chunkOwned()
		if t.Interned {
			a.shared = append(a.shared, int32(i))
		}
	}
	return a
}

// An edge leads to the archetype that adding or removing a component or bundle gives.
type edge struct {
	by      *Type
	to      *archetype
	columns []int32     // for each column here, its index there or -1
	at      int32       // the index there of by, or -1
	places  []placement // of by there, if the edge adds it
	// quick lists the columns that shift can move, and rest is set if there are others.
	quick []quickColumn
	rest  bool
}

type quickColumn struct {
	from, to int32
	size     uint8 // 4, 8, 12 or 16
}

// edges remembers the last edge taken, because changes come in runs.
type edges struct {
	last *edge
	all  map[*Type]*edge
}

// recent returns the last edge if it is t's, or nil. It is the part of
// [World.findEdge] that can be inlined.
func (es *edges) recent(t *Type) *edge {
	if e := es.last; e != nil && e.by == t {
		return e
	}
	return nil
}

func (w *World) edgeAdding(a *archetype, t *Type) *edge   { return w.findEdge(a, t, &a.adding) }
func (w *World) edgeRemoving(a *archetype, t *Type) *edge { return w.findEdge(a, t, &a.removing) }

func (w *World) findEdge(a *archetype, t *Type, es *edges) *edge {
	if e := es.recent(t); e != nil {
		return e
	}
	e := es.all[t]
	if e == nil {
		e = w.newEdge(a, t, es == &a.adding)
		// Most archetypes have one edge each way, and need no map.
		if es.last != nil {
			if es.all == nil {
				es.all = map[*Type]*edge{es.last.by: es.last}
			}
			es.all[t] = e
		}
	}
	es.last = e
	return e
}

func (w *World) newEdge(a *archetype, t *Type, add bool) *edge {
	types := slices.Clone(a.types)
	for _, l := range t.leaves {
		switch has := a.find(l.typ) >= 0; {
		case add && !has:
			types = append(types, l.typ)
		case !add && has:
			types = slices.DeleteFunc(types, func(u *Type) bool { return u == l.typ })
		}
	}
	e := &edge{by: t, to: w.archetypeOf(types), columns: make([]int32, len(a.types))}
	for i, u := range a.types {
		e.columns[i] = int32(e.to.find(u))
		switch {
		case !u.quick():
			e.rest = true
		case u.stride > 0:
			e.quick = append(e.quick, quickColumn{int32(i), e.columns[i], uint8(u.stride)})
		}
	}
	e.at = int32(e.to.find(t))
	if add {
		e.places = e.to.places(t)
	}
	return e
}
