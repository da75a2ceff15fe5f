package snapshot

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// A Medium is what a [Format] writes to or reads from.
type Medium uint8

// The media.
const (
	Binary Medium = iota
	JSON
	Hash
)

// A Format writes or reads the parts of an image, as a walk hands them to it.
// A writer only looks through the pointers; a reader fills them. Keys are for
// JSON, and the other media go by the order of the calls. A method may shape.Fail.
type Format interface {
	Medium() Medium

	Uint64(key string, n *uint64)
	Duration(key string, d *time.Duration)
	Count(key string, n *int)
	Text(key string, s *string)
	Flags(Flags)
	Handles(key string, list *[]entity.Entity)
	Values(key string, t *store.Type, v *store.Values)
	// ValuesOf takes a value for each owner if *present, and otherwise none.
	ValuesOf(key string, t *store.Type, owners []entity.Entity, present *bool, v *store.Values)
	// Resources takes one value each of several types.
	Resources(key string, list *[]store.Value)
	// List takes records that each belong to a type of the kind, or to any component for
	// Plain. A writer calls record for each of types. A reader calls it with -1 for each
	// that it finds, and with nil if the program lacks the type.
	List(key string, kind store.Kind, types []*store.Type, record func(i int, t *store.Type))

	// Each medium arranges these in its own way: JSON goes by entity, the rest by column.
	Dead(*[]entity.Entity)
	Entities(shared *[]store.Value, archetypes *[]store.ArchetypeImage)
	Relations(*[]store.RelationImage)
	Queues(*[]event.QueueImage)
	// Clock must call [WalkClock], and Systems [WalkSystem] for each system.
	Clock(*world.Clock)
	Systems(*[]world.SystemImage)
	// Transitions must call [WalkTransitions], but leave no trace in a world without states.
	Transitions(*[]store.TransitionImage)
}

// Flags are as many flags as share a byte. Those at the end may be unused.
type Flags [7]Flag

// A Flag is a bool with its key.
type Flag struct {
	Key string
	On  *bool
}

// Used returns the flags that are set up.
func (f *Flags) Used() []Flag {
	n := 0
	for n < len(f) && f[n].On != nil {
		n++
	}
	return f[:n]
}

// Walk shows f all of img. It and the functions below are the one description
// of what is saved, in what order and under what keys.
func (img *Image) Walk(f Format) {
	f.Uint64("seed", &img.Seed)
	f.Clock(&img.Clock)
	if f.Medium() == Binary { // the others leave out what was touched when
		f.Uint64("changeTick", &img.Tick)
	}
	f.Dead(&img.Dead)
	f.Resources("resources", &img.Resources)
	f.Entities(&img.Shared, &img.Archetypes)
	f.Relations(&img.Relations)
	f.Queues(&img.Queues)
	f.Systems(&img.Systems)
	f.Transitions(&img.Transitions)
}

// WalkTransitions shows f how far each state is on its way to other values.
func WalkTransitions(f Format, list *[]store.TransitionImage) {
	walkList(f, "transitions", store.State, list, func(t *store.TransitionImage) **store.Type { return &t.Type }, walkTransition)
}

func walkTransition(f Format, t *store.TransitionImage) {
	f.Uint64("entries", &t.Entries)
	f.Values("target", t.Type, &t.Target)
	f.Values("next", t.Type, &t.Next)
	f.Flags(Flags{{"overruled", &t.Overruled}})
}

// SystemsVersion returns the oldest version of the files that has all that [WalkSystem] shows of img.
func (img *Image) SystemsVersion() byte {
	if slices.ContainsFunc(img.Systems, func(s world.SystemImage) bool { return s.Done || s.Reached != 0 }) {
		return 2
	}
	return 1
}

// WalkClock shows f a world's time.
func WalkClock(f Format, c *world.Clock) {
	f.Uint64("frame", &c.Frame)
	f.Uint64("tick", &c.Tick)
	f.Duration("delta", &c.Delta)
	f.Duration("elapsed", &c.Elapsed)
	f.Duration("fixedElapsed", &c.FixedElapsed)
	f.Duration("owed", &c.Owed)
}

// WalkSystem shows f what a world remembers about a system.
func WalkSystem(f Format, s *world.SystemImage) {
	f.Text("package", &s.Package)
	f.Text("name", &s.Name)
	periodic := s.Reached != 0
	f.Flags(Flags{{"ran", &s.Ran}, {"started", &s.Started}, {"draw", &s.Draw}, {"done", &s.Done}, {"periodic", &periodic}})
	if periodic {
		f.Duration("reached", &s.Reached)
	}
	if f.Medium() == Binary {
		f.Uint64("lastRun", &s.LastRun)
	}
	walkList(f, "reads", store.Event, &s.Cursors, func(c *event.CursorImage) **store.Type { return &c.Type }, walkCursor)
	walkList(f, "watches", store.Plain, &s.Baselines, func(b *store.BaselineImage) **store.Type { return &b.Type }, walkBaseline)
	f.Resources("resources", &s.Resources)
}

// walkCursor leaves Next out of a hash, which takes the events from there on instead.
func walkCursor(f Format, c *event.CursorImage) {
	if f.Medium() == JSON {
		f.Count("next", &c.Next)
	}
	f.Flags(Flags{{"paused", &c.Paused}, {"closed", &c.Closed}})
	if f.Medium() == Binary {
		f.Count("next", &c.Next)
	}
	f.Values("held", c.Type, &c.Held)
}

func walkBaseline(f Format, b *store.BaselineImage) {
	hasLinks := Flag{"hasLinks", &b.HasLinks}
	if f.Medium() == Binary {
		f.Flags(Flags{{"primed", &b.Primed}, {"hasValues", &b.HasValues}, hasLinks})
		f.Uint64("since", &b.Since)
	} else if f.Medium() == JSON {
		f.Flags(Flags{hasLinks})
	}
	f.Handles("remembered", &b.Remembered)
	f.Handles("lost", &b.Lost)
	f.ValuesOf("values", b.Type, b.Remembered, &b.HasValues, &b.Values)
	if b.HasLinks {
		f.Handles("sources", &b.Sources)
		f.ValuesOf("links", b.Type, b.Sources, &b.HasLinks, &b.Links)
	}
}

func walkList[R any](f Format, key string, kind store.Kind, records *[]R, typeOf func(*R) **store.Type, walk func(Format, *R)) {
	var types []*store.Type
	for i := range *records {
		types = append(types, *typeOf(&(*records)[i]))
	}
	f.List(key, kind, types, func(i int, t *store.Type) {
		if i < 0 {
			i, *records = len(*records), append(*records, *new(R))
			*typeOf(&(*records)[i]) = t
		}
		walk(f, &(*records)[i])
		if t == nil {
			*records = (*records)[:i]
		}
	})
}
