package save

import (
	"fmt"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// An assembly is an image that is being read.
type assembly struct {
	*snapshot.Image
	archetypes map[string]int
	typeNumber map[*store.Type]uint32
}

// archetypeOf returns the index of the archetype of types, which it sorts. Two
// archetypes of a file are one when what told them apart is dropped.
func (a *assembly) archetypeOf(types []*store.Type) int {
	if a.archetypes == nil {
		a.archetypes, a.typeNumber = map[string]int{}, map[*store.Type]uint32{}
	}
	slices.SortFunc(types, store.CompareTypes)
	var key []byte
	for _, t := range types {
		if a.typeNumber[t] == 0 {
			a.typeNumber[t] = uint32(len(a.typeNumber)) + 1
		}
		key = le.AppendUint32(key, a.typeNumber[t])
	}
	i, ok := a.archetypes[string(key)]
	if !ok {
		i = len(a.Archetypes)
		a.archetypes[string(key)] = i
		next := store.Next(&a.Archetypes)
		next.Types, next.Chunks = types, next.Chunks[:0]
	}
	return i
}

// A flaw is what is wrong with an entity of an image.
type flaw struct {
	entity entity.Entity
	what   string
}

// deadSlot is no generation.
const deadSlot = entity.MaxGeneration + 1

func possible(e entity.Entity, slots int) bool {
	return uint64(entity.Index(e)) < uint64(slots) && entity.Generation(e)-1 < entity.MaxGeneration
}

// verify makes sure of all that a restore takes on trust, so that no file can
// break a world. What only orders things, it puts right instead.
func (d *desk) verify() *flaw {
	img := &d.image
	slots := len(img.Dead)
	for _, a := range img.Archetypes {
		for _, c := range a.Chunks {
			slots += len(c.Entities)
		}
	}
	d.gens = slices.Grow(d.gens[:0], slots)[:slots]
	clear(d.gens)
	if f := d.occupy(img.Dead, deadSlot); f != nil {
		return f
	}
	var relations []*store.Type
	for _, a := range img.Archetypes {
		for _, c := range a.Chunks {
			if f := d.occupy(c.Entities, 0); f != nil {
				return f
			}
		}
		for _, t := range a.Types {
			if t.Kind == store.Relation && !slices.Contains(relations, t) {
				relations = append(relations, t)
			}
		}
	}
	orders := img.Relations
	img.Relations = nil
	for _, t := range relations {
		if f := d.link(t, orders); f != nil {
			return f
		}
	}
	// Events of a type that has become transient are dropped.
	img.Queues = slices.DeleteFunc(img.Queues, func(q event.QueueImage) bool { return q.Type.Flags&store.Transient != 0 })
	for _, s := range img.Systems {
		for i, c := range s.Cursors {
			s.Cursors[i].Next = min(c.Next, img.Queue(c.Type).Events.Len)
			if c.Type.Flags&store.Transient != 0 {
				s.Cursors[i].Held = store.Values{}
			}
		}
		for _, b := range s.Baselines {
			for _, e := range slices.Concat(b.Remembered, b.Lost) {
				if !possible(e, slots) {
					return &flaw{e, "is remembered by system " + s.Name + ", but never was"}
				}
			}
		}
	}
	return nil
}

func (d *desk) occupy(list []entity.Entity, mark uint32) *flaw {
	gens := d.gens
	for _, e := range list {
		if !possible(e, len(gens)) || gens[entity.Index(e)] != 0 {
			return &flaw{e, "has no slot of its own"}
		}
		gens[entity.Index(e)] = entity.Generation(e) | mark
	}
	return nil
}

// link lists the sources of a relation: first as the file orders them, then any others by row.
func (d *desk) link(t *store.Type, orders []store.RelationImage) *flaw {
	targets := make([]uint32, len(d.gens)) // by index, an index plus one
	var sources []uint32
	for _, a := range d.image.Archetypes {
		at := slices.Index(a.Types, t)
		for i := 0; at >= 0 && i < len(a.Chunks); i++ {
			for row, e := range a.Chunks[i].Entities {
				switch target := t.Target(a.Chunks[i].Columns[at].Values, row); {
				case target.IsZero():
				case !possible(target, len(d.gens)) || d.gens[entity.Index(target)] != entity.Generation(target):
					return &flaw{e, fmt.Sprintf("has a %s whose target, %v, is not alive", t, target)}
				default:
					targets[entity.Index(e)], sources = entity.Index(target)+1, append(sources, entity.Index(e))
				}
			}
		}
	}
	if t.Flags&store.Hierarchy != 0 {
		if index, found := cycle(targets); found {
			return &flaw{handle(index, d.gens[index]), fmt.Sprintf("is its own ancestor by %s", t)}
		}
	}
	if i := slices.IndexFunc(orders, func(r store.RelationImage) bool { return r.Type == t }); i >= 0 {
		sources = append(orders[i].Sources, sources...)
	}
	links := store.RelationImage{Type: t}
	for _, index := range sources {
		if uint64(index) < uint64(len(targets)) && targets[index] != 0 {
			targets[index], links.Sources = 0, append(links.Sources, index)
		}
	}
	d.image.Relations = append(d.image.Relations, links)
	return nil
}

func handle(index, gen uint32) entity.Entity { return entity.FromBits(uint64(gen)<<32 | uint64(index)) }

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
