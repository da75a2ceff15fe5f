package snapshot

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A Builder is an image that is being read from a file, and so cannot be trusted yet.
type Builder struct {
	Image
	archetypes map[string]int
	gens       []uint32 // by slot, during Verify
}

// NewBuilder returns one that is ready for a file.
func NewBuilder() *Builder {
	b := &Builder{archetypes: map[string]int{}}
	b.Shallow = true
	return b
}

// Reset readies b for a file, and keeps its memory.
func (b *Builder) Reset() {
	b.Clear()
	b.archetypes = map[string]int{}
}

// ArchetypeOf returns the index of the archetype of types, which it sorts. Two
// archetypes of a file are one when what told them apart is dropped.
func (b *Builder) ArchetypeOf(types []*store.Type) int {
	slices.SortFunc(types, store.CompareTypes)
	var key []byte
	for _, t := range types {
		key = binary.AppendUvarint(key, uint64(reflect.ValueOf(t).Pointer()))
	}
	i, ok := b.archetypes[string(key)]
	if !ok {
		i = len(b.Archetypes)
		b.archetypes[string(key)] = i
		next := store.Next(&b.Archetypes)
		next.Types, next.Chunks = types, next.Chunks[:0]
	}
	return i
}

// A Flaw is what is wrong with an entity of an image.
type Flaw struct {
	Entity entity.Entity
	What   string
	// Other, unless it is zero, is a live entity whose name in the file must follow What.
	Other entity.Entity
}

// Describe says what is wrong, given the file's way to name an entity.
func (f *Flaw) Describe(name func(entity.Entity) string) string {
	if f.Other.IsZero() {
		return f.What
	}
	return f.What + " " + name(f.Other)
}

// deadSlot is no generation.
const deadSlot = entity.MaxGeneration + 1

// Possible reports whether e could have lived in a world with so many slots.
func Possible(e entity.Entity, slots int) bool {
	return uint64(entity.Index(e)) < uint64(slots) && entity.Generation(e)-1 < entity.MaxGeneration
}

// Verify makes sure of all that a restore takes on trust, so that no file can
// break a world. What only orders things, it puts right instead.
func (b *Builder) Verify() *Flaw {
	slots := b.Slots()
	b.gens = slices.Grow(b.gens[:0], slots)[:slots]
	clear(b.gens)
	if f := b.occupy(b.Dead, deadSlot); f != nil {
		return f
	}
	var relations []*store.Type
	for _, a := range b.Archetypes {
		for _, c := range a.Chunks {
			if f := b.occupy(c.Entities, 0); f != nil {
				return f
			}
		}
		for _, t := range a.Types {
			if t.Relates && !slices.Contains(relations, t) {
				relations = append(relations, t)
			}
		}
	}
	orders := b.Relations
	b.Relations = nil
	for _, t := range relations {
		order, link := store.RelationImage{}, b.link
		if i := slices.IndexFunc(orders, func(r store.RelationImage) bool { return r.Type == t }); i >= 0 {
			order = orders[i]
		}
		if t.Many {
			link = b.linkMany
		}
		if f := link(t, order); f != nil {
			return f
		}
	}
	// Events of a type that has become transient are dropped.
	b.Queues = slices.DeleteFunc(b.Queues, func(q event.QueueImage) bool { return q.Type.Flags&store.Transient != 0 })
	for _, s := range b.Systems {
		for i, c := range s.Cursors {
			s.Cursors[i].Next = min(c.Next, b.Queue(c.Type).Events.Len)
			if c.Type.Flags&store.Transient != 0 {
				s.Cursors[i].Held = store.Values{}
			}
		}
		for _, baseline := range s.Baselines {
			for _, e := range slices.Concat(baseline.Remembered, baseline.Lost) {
				if !Possible(e, slots) {
					return &Flaw{Entity: e, What: "is remembered by system " + s.Name + ", but never was"}
				}
			}
		}
	}
	return nil
}

func (b *Builder) occupy(list []entity.Entity, mark uint32) *Flaw {
	gens := b.gens
	for _, e := range list {
		if !Possible(e, len(gens)) || gens[entity.Index(e)] != 0 {
			return &Flaw{Entity: e, What: "has no slot of its own"}
		}
		gens[entity.Index(e)] = entity.Generation(e) | mark
	}
	return nil
}

func (b *Builder) alive(e entity.Entity) bool {
	return Possible(e, len(b.gens)) && b.gens[entity.Index(e)] == entity.Generation(e)
}

func deadTarget(e entity.Entity, t *store.Type, target entity.Entity) *Flaw {
	return &Flaw{Entity: e, What: fmt.Sprintf("has a %s whose target, %v, is not alive", t, target)}
}

// link lists the sources of a relation: first as the file orders them, then any others by row.
func (b *Builder) link(t *store.Type, order store.RelationImage) *Flaw {
	targets := make([]uint32, len(b.gens)) // by index, an index plus one
	var sources []uint32
	for _, a := range b.Archetypes {
		at := slices.Index(a.Types, t)
		for i := 0; at >= 0 && i < len(a.Chunks); i++ {
			for row, e := range a.Chunks[i].Entities {
				switch target := t.Target(a.Chunks[i].Columns[at].Values, row); {
				case target.IsZero():
				case !b.alive(target):
					return deadTarget(e, t, target)
				default:
					targets[entity.Index(e)], sources = entity.Index(target)+1, append(sources, entity.Index(e))
				}
			}
		}
	}
	if t.Flags&store.Hierarchy != 0 {
		if index, found := cycle(targets); found {
			return &Flaw{Entity: Handle(index, b.gens[index]), What: fmt.Sprintf("is its own ancestor by %s", t)}
		}
	}
	links := store.RelationImage{Type: t}
	for i, index := range append(order.Sources, sources...) {
		if uint64(index) >= uint64(len(targets)) || targets[index] == 0 {
			continue
		}
		// The file may order other links too, from when the relation had many targets.
		if target := order.Target(i); target == store.AnyTarget || target == targets[index]-1 {
			targets[index], links.Sources = 0, append(links.Sources, index)
		}
	}
	b.Relations = append(b.Relations, links)
	return nil
}

// Handle returns the entity of that slot and generation.
func Handle(index, gen uint32) entity.Entity { return entity.FromBits(uint64(gen)<<32 | uint64(index)) }

// cycle returns an index that is its own ancestor. parents holds indices plus one.
func cycle(parents []uint32) (uint32, bool) {
	walks := make([]uint32, len(parents)) // the walk that first came by
	for i := range parents {
		walk := uint32(i) + 1
		at := walk
		for ; at != 0 && walks[at-1] == 0; at = parents[at-1] {
			walks[at-1] = walk
		}
		if at != 0 && walks[at-1] == walk {
			return at - 1, true
		}
	}
	return 0, false
}
