package snapshot

import (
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

func (e *Encoder) Resources(_ string, list *[]store.Value) {
	e.Out.Count(len(*list))
	for _, v := range *list {
		e.Dialect.Type(v.Type)
		if e.Out.Sum {
			e.Out.Count(1)
		}
		e.Out.Values(v.Type.Shape(), v.Ptr, 1)
	}
}

func (e *Encoder) List(_ string, _ store.Kind, types []*store.Type, record func(*store.Type)) {
	e.Out.Count(len(types))
	for _, t := range types {
		e.Dialect.Type(t)
		record(t)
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
