package jsonfile

import (
	"encoding/binary"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A draft is a chunk whose values are still JSON.
type draft struct {
	store.ChunkImage
	archetype int
	values    [][]int32 // by column, the offsets of their keys
}

// A layout is what follows from the keys of an entity's components, which most entities have in common with many.
type layout struct {
	archetype int
	types     []*store.Type
	columns   []int // for each key, its place in types, or -1
	rowBytes  uintptr
}

// A sorter sorts the entities of a scene into chunks. One joins the last chunk that has its
// components, shared values and chunk values, unless it says that it starts one.
type sorter struct {
	*reader
	shared  *[]store.Value
	drafts  []*draft
	layouts map[string]*layout
	last    map[string]*draft
	// Equal values of a shared or chunk component have one number. For a shared one it is the index in shared.
	byText, byEncoding map[typedText]int

	key     []byte
	members []node
	common  []int // by column
}

type typedText struct {
	typ  *store.Type
	text string
}

// Entities reads the values of rows last, so that a scene over the limit takes little memory before it is refused.
func (r *reader) Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage) {
	for n := range r.history.get("archetypes").array().items {
		var types []*store.Type
		for item := range n.array().items {
			if t := r.lookup(item, item.name(), store.Plain); t != nil && !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
		r.image.ArchetypeOf(types)
	}
	s := &sorter{reader: r, shared: shared, layouts: map[string]*layout{}, last: map[string]*draft{}, byText: map[typedText]int{}, byEncoding: map[typedText]int{}}
	handles := r.ids.handles
	for n := range r.current.get("entities").array().items {
		s.place(n, handles[0])
		handles = handles[1:]
	}
	for _, c := range s.drafts {
		a := &(*archetypes)[c.archetype]
		for j, t := range a.Types {
			if t.Many {
				r.readLinks(&c.Columns[j], t, c.values[j])
				continue
			}
			c.Columns[j].Values = r.image.Zeros(t, len(c.values[j]))
			for row, key := range c.values[j] {
				n := r.ids.doc.member(int(key))
				if t.Relates {
					n = r.firstLink(n, t)
				}
				r.read(n, t, t.At(c.Columns[j].First, row))
			}
		}
		a.Chunks = append(a.Chunks, c.ChunkImage)
	}
}

func (s *sorter) place(n node, e entity.Entity) {
	parts := n.entityParts()
	l := s.layoutOf(parts[componentsPart])
	s.spend(n, 1, l.rowBytes)
	c := s.draftFor(l, parts[chunkPart])
	for i, j := range l.columns {
		if j < 0 {
			continue
		}
		t := l.types[j]
		if len(c.values[j]) < t.PerRows(len(c.Entities)+1) {
			c.values[j] = append(c.values[j], int32(s.members[i].keyAt))
		}
		if t.Relates {
			s.sources[t] = append(s.sources[t], entity.Index(e))
		}
	}
	s.disable(parts[disabledPart], l.types, c)
	c.Entities = append(c.Entities, e)
	for j := range c.Columns {
		if col := &c.Columns[j]; len(col.Off) > 0 && 64*len(col.Off) < len(c.Entities) {
			col.Off = append(col.Off, 0)
		}
	}
}

// layoutOf also sets s.members.
func (s *sorter) layoutOf(components node) *layout {
	s.key, s.members = s.key[:0], s.members[:0]
	for item := range components.object().items {
		s.key, s.members = append(s.key, item.doc.text[item.keyAt:item.at]...), append(s.members, item)
	}
	if l := s.layouts[string(s.key)]; l != nil {
		return l
	}
	l := new(layout)
	known := s.typed(components, store.Plain)
	for _, m := range known {
		l.types, l.rowBytes = append(l.types, m.typ), l.rowBytes+m.typ.RowBytes()
	}
	for _, item := range s.members {
		l.columns = append(l.columns, slices.IndexFunc(known, func(m member) bool { return m.node == item }))
	}
	l.archetype = s.image.ArchetypeOf(l.types)
	s.layouts[string(s.key)] = l
	return l
}

// draftFor returns the chunk for the entity of s.members.
func (s *sorter) draftFor(l *layout, opening node) *draft {
	s.common = append(s.common[:0], make([]int, len(l.types))...)
	for i, j := range l.columns {
		if j >= 0 && l.types[j].Uniform {
			s.common[j] = s.numberOf(member{s.members[i], l.types[j]})
		}
	}
	s.key = binary.AppendUvarint(s.key[:0], uint64(l.archetype))
	for _, number := range s.common {
		s.key = binary.AppendUvarint(s.key, uint64(number))
	}
	if c := s.last[string(s.key)]; c != nil && len(c.Entities) < store.ChunkRows && opening.absent() {
		return c
	}
	c := &draft{archetype: l.archetype, values: make([][]int32, len(l.types))}
	c.Opening, c.Columns = opening.natural(), make([]store.ColumnImage, len(l.types))
	for j, t := range l.types {
		c.Columns[j].Stamp = sceneTick
		if t.Interned {
			c.Columns[j].Shared = s.common[j]
		} else if t.Uniform {
			s.spend(s.members[0], 1, t.Size)
		}
	}
	s.drafts, s.last[string(s.key)] = append(s.drafts, c), c
	return c
}

// numberOf returns the number that tells m from the other values of its component.
func (s *sorter) numberOf(m member) int {
	text := typedText{m.typ, m.source()}
	if n, ok := s.byText[text]; ok {
		return n
	}
	v, out := s.single(m), shape.Encoder{Sum: true}
	out.Values(m.typ.Shape(), v.Ptr, 1)
	encoding := typedText{m.typ, string(out.Bytes)}
	n, ok := s.byEncoding[encoding]
	switch {
	case ok:
	case m.typ.Interned:
		n, *s.shared = len(*s.shared), append(*s.shared, v)
	default:
		n = len(s.byEncoding)
	}
	s.byText[text], s.byEncoding[encoding] = n, n
	return n
}

// disable sets the bits of the row that comes next.
func (r *reader) disable(names node, types []*store.Type, c *draft) {
	row := len(c.Entities)
	for n := range names.array().items {
		t := r.need(n, n.name(), store.Plain)
		switch j := slices.Index(types, t); {
		case t == nil:
		case j < 0:
			n.fail("the entity has no %s; add it to its components", t)
		case t.Flags&store.Enableable == 0:
			r.lost.add(n, t.Shape(), "", "which entities have %s disabled, as it is not enableable", t)
		default:
			col := &c.Columns[j]
			col.Off = append(col.Off, make([]uint64, row/64+1-len(col.Off))...)
			col.Off[row/64] |= 1 << (row % 64)
		}
	}
}
