package jsonfile

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// A draft is a chunk whose values are still JSON.
type draft struct {
	store.ChunkImage
	archetype int
	rows      [][]*node // by column
}

// Entities sorts the entities into chunks. One joins the last chunk that has its
// components, shared values and chunk values, unless it says that it starts one.
func (r *reader) Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage) {
	for _, n := range r.history.get("archetypes").array() {
		var types []*store.Type
		for _, item := range n.array() {
			if t := r.lookup(item, item.text(), store.Plain); t != nil && !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
		r.image.ArchetypeOf(types)
	}
	var drafts []*draft
	last, numbers := map[string]*draft{}, map[string]int{}
	for i, m := range r.current.get("entities").array() {
		members := r.members(m.member("components"), store.Plain)
		types := make([]*store.Type, len(members))
		for j := range members {
			types[j] = members[j].typ
		}
		archetype, key := r.image.ArchetypeOf(types), shape.Encoder{Sum: true}
		key.Count(archetype)
		columns := make([]store.ColumnImage, len(members))
		for j, member := range members {
			columns[j] = r.common(member, &key, shared, numbers)
		}
		c := last[string(key.Bytes)]
		if c == nil || len(c.Entities) == store.ChunkRows || !m.member("chunk").absent() {
			c = &draft{store.ChunkImage{Opening: m.member("chunk").natural(), Columns: columns}, archetype, make([][]*node, len(members))}
			drafts, last[string(key.Bytes)] = append(drafts, c), c
		}
		for j, member := range members {
			c.rows[j] = append(c.rows[j], member.node)
		}
		r.disable(m.member("disabled"), types, c)
		c.add(r.ids.handles[i])
	}
	for _, c := range drafts {
		a := &(*archetypes)[c.archetype]
		for j, t := range a.Types {
			if !t.Uniform {
				c.Columns[j].Values = r.list(t, c.rows[j])
			}
		}
		a.Chunks = append(a.Chunks, c.ChunkImage)
	}
}

func (c *draft) add(e entity.Entity) {
	c.Entities = append(c.Entities, e)
	for j := range c.Columns {
		if col := &c.Columns[j]; len(col.Off) > 0 && 64*len(col.Off) < len(c.Entities) {
			col.Off = append(col.Off, 0)
		}
	}
}

// common returns a column without rows. If all of a chunk has one value of the
// component, it adds that to the column and to key. numbers indexes shared by encoding.
func (r *reader) common(m member, key *shape.Encoder, shared *[]store.Value, numbers map[string]int) store.ColumnImage {
	col := store.ColumnImage{Stamp: sceneTick}
	if !m.typ.Uniform {
		return col
	}
	v, start := r.single(m), len(key.Bytes)
	key.Text(migrate.NameOf(m.typ).Full())
	key.Values(m.typ.Shape(), v.Ptr, 1)
	if !m.typ.Interned {
		col.Values = store.Values{First: v.Ptr, Len: 1}
		return col
	}
	n, ok := numbers[string(key.Bytes[start:])]
	if !ok {
		n = len(*shared)
		numbers[string(key.Bytes[start:])], *shared = n, append(*shared, v)
	}
	col.Shared = n
	return col
}

// disable sets the bits of the row that comes next.
func (r *reader) disable(names *node, types []*store.Type, c *draft) {
	row := len(c.Entities)
	for _, n := range names.array() {
		t := r.need(n, n.text(), store.Plain)
		switch j := slices.Index(types, t); {
		case t == nil:
		case j < 0:
			n.fail("the entity has no %s; add it to its components", t)
		case t.Flags&store.Enableable == 0:
			r.lost.Add(n.where(), "which entities have %s disabled, as it is not enableable", t)
		default:
			col := &c.Columns[j]
			col.Off = append(col.Off, make([]uint64, row/64+1-len(col.Off))...)
			col.Off[row/64] |= 1 << (row % 64)
		}
	}
}
