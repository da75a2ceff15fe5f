package snapshot

import (
	"encoding/binary"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// An Encoder is the part of a [Format] that the binary file and the hash have in common.
type Encoder struct {
	Out     shape.Encoder
	Dialect Dialect
}

// A Dialect is a format that embeds an [Encoder].
type Dialect interface {
	Format
	// Type appends what stands for a type.
	Type(*store.Type)
	Column(*store.Type, *store.ColumnImage)
}

// Uint64 implements Format, as do the methods below.
func (e *Encoder) Uint64(_ string, n *uint64)              { e.Out.Uint64(*n) }
func (e *Encoder) Duration(_ string, d *time.Duration)     { e.Out.Uint64(uint64(*d)) }
func (e *Encoder) Count(_ string, n *int)                  { e.Out.Count(*n) }
func (e *Encoder) Text(_ string, s *string)                { e.Out.Text(*s) }
func (e *Encoder) Handles(_ string, list *[]entity.Entity) { e.Out.Entities(*list) }
func (e *Encoder) Dead(list *[]entity.Entity)              { e.Out.Entities(*list) }
func (e *Encoder) Clock(c *world.Clock)                    { WalkClock(e.Dialect, c) }

func (e *Encoder) Flags(flags Flags) {
	bits := 0
	for i, flag := range flags.Used() {
		if *flag.On {
			bits |= 1 << i
		}
	}
	e.Out.Count(bits)
}

// ValuesOf leaves it to the owners to say how many values a file holds.
func (e *Encoder) ValuesOf(_ string, t *store.Type, _ []entity.Entity, _ *bool, v *store.Values) {
	if e.Out.Sum {
		e.Out.Count(v.Len)
	}
	e.Out.Values(t.Shape(), v.First, v.Len)
}

func (e *Encoder) Resources(key string, list *[]store.Value) {
	e.Out.Count(len(*list))
	for _, v := range *list {
		e.Dialect.Type(v.Type)
		e.ValuesOf(key, v.Type, nil, nil, &store.Values{First: v.Ptr, Len: 1})
	}
}

func (e *Encoder) List(_ string, _ store.Kind, types []*store.Type, record func(i int, t *store.Type)) {
	e.Out.Count(len(types))
	for i, t := range types {
		e.Dialect.Type(t)
		record(i, t)
	}
}

func (e *Encoder) Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage) {
	e.Resources("", shared)
	e.Out.Count(len(*archetypes))
	for _, a := range *archetypes {
		e.Out.Count(len(a.Types))
		for _, t := range a.Types {
			e.Dialect.Type(t)
		}
		e.Out.Count(len(a.Chunks))
		for _, c := range a.Chunks {
			e.Out.Entities(c.Entities)
			e.Out.Count(c.Opening)
			for i, t := range a.Types {
				e.Dialect.Column(t, &c.Columns[i])
			}
		}
	}
}

func (e *Encoder) Relations(relations *[]store.RelationImage) {
	e.Out.Count(len(*relations))
	for _, r := range *relations {
		e.Dialect.Type(r.Type)
		e.Out.Count(len(r.Sources))
		e.indices(r.Sources)
		e.indices(r.Targets)
	}
}

func (e *Encoder) indices(list []uint32) {
	for _, index := range list {
		if e.Out.Sum {
			e.Out.Count(int(index))
		} else {
			e.Out.Bytes = binary.LittleEndian.AppendUint32(e.Out.Bytes, index)
		}
	}
}

// Links appends how many links each row of a column has. That is nothing unless it is of a relation with many targets.
func (e *Encoder) Links(col *store.ColumnImage) {
	start := 0
	for _, end := range col.LinkEnds {
		e.Out.Count(end - start)
		start = end
	}
}
