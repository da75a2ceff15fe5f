package jsonfile

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Read fills b from a scene. b keeps its seed if the scene gives none. Read may shape.Fail.
func Read(src io.Reader, b *snapshot.Builder, lost *migrate.Losses) error {
	root, err := parse(src)
	if err != nil {
		return err
	}
	if !root.isObject() {
		return fmt.Errorf(`%w: %sfound %s; write an object, as in {"entities": [...]}`, format.ErrForeign, root.where(), root)
	}
	if version := scalar[uint64](root.member("format")); version > format.Version {
		return format.Newer(version)
	}
	// A misspelt key here is the cause of other errors, and so comes first.
	top, history := sceneKeys()
	root.checkKeys(top...)
	root.member("history").checkKeys(history...)
	root.items = slices.DeleteFunc(root.items, (*node).absent)

	r := newReader(root, b)
	r.lost, r.declared = lost, migrate.Declarations()
	b.Walk(r)
	b.Tick, b.Dead = sceneTick, r.ids.allDead(b.Dead)
	if f := b.Verify(); f != nil {
		r.ids.nodes[entity.Index(f.Entity)].fail("the entity %s", f.What)
	}
	return nil
}

// sceneTick is the tick of a world from JSON. Every column has it, and no
// system, so that all count as touched.
const sceneTick = 1

// sceneKeys returns the keys that reading asks a scene and its history for.
var sceneKeys = sync.OnceValues(func() (top, history []string) {
	var b snapshot.Builder
	r := newReader(nil, &b)
	b.Walk(r)
	return slices.Concat([]string{"format"}, r.current.asked, []string{"history"}), r.history.asked
})

// A reader is the snapshot.Format that reads a scene.
type reader struct {
	valueReader
	image    *snapshot.Builder
	current  object // the one that the walk is in
	history  object
	declared []migrate.Declared
	found    map[typeKey][]migrate.Declared
}

// An object is a JSON object, which may be absent, and the keys that it has been asked for.
type object struct {
	node  *node
	asked []string
}

func (o *object) get(key string) *node {
	o.asked = append(o.asked, key)
	return o.node.member(key)
}

// newReader gives the entities their handles, since any value may name one.
func newReader(root *node, b *snapshot.Builder) *reader {
	r := &reader{image: b, current: object{node: root}, history: object{node: root.member("history")}, found: map[typeKey][]migrate.Declared{}}
	r.ids = newIDs(root.member("entities").array(), r.history.get("dead").array())
	return r
}

// within has walk read the object n, which may have no other keys than it asks for.
func (r *reader) within(n *node, walk func()) {
	outer := r.current
	r.current = object{node: n}
	walk()
	n.checkKeys(r.current.asked...)
	r.current = outer
}

func (r *reader) Medium() snapshot.Medium    { return snapshot.JSON }
func (r *reader) Count(key string, n *int)   { *n = r.current.get(key).natural() }
func (r *reader) Text(key string, s *string) { *s = scalar[string](r.current.get(key)) }

func (r *reader) Uint64(key string, v *uint64) {
	if n := r.current.get(key); n != nil {
		*v = scalar[uint64](n)
	}
}

func (r *reader) Duration(key string, d *time.Duration) {
	n := r.current.get(key)
	*d = scalar[time.Duration](n)
	if *d < 0 {
		n.fail("time cannot run backwards; write zero or more")
	}
}

func (r *reader) Flags(flags snapshot.Flags) {
	for _, flag := range flags.Used() {
		*flag.On = scalar[bool](r.current.get(flag.Key))
	}
}

func (r *reader) Handles(key string, list *[]entity.Entity) {
	for _, item := range r.current.get(key).array() {
		*list = append(*list, r.ids.find(item))
	}
}

func (r *reader) Values(key string, t *store.Type, v *store.Values) {
	*v = r.list(t, r.current.get(key).array())
}

// gone reports whether the slot of e has been deleted from the scene.
func (r *reader) gone(e entity.Entity) bool { return !snapshot.Possible(e, int(r.ids.slots)) }

// ValuesOf leaves out the values of owners that are gone, as Systems does those owners.
func (r *reader) ValuesOf(key string, t *store.Type, owners []entity.Entity, present *bool, v *store.Values) {
	n := r.current.get(key)
	if !n.absent() && len(n.array()) != len(owners) {
		n.fail("there are %d values for %d entities; give one for each", len(n.items), len(owners))
	}
	kept := slices.DeleteFunc(n.array(), func(value *node) bool { return r.gone(owners[value.index]) })
	*present, *v = !n.absent(), r.list(t, kept)
}

func (r *reader) Resources(key string, list *[]store.Value) {
	for _, m := range r.members(r.current.get(key), store.Resource) {
		*list = append(*list, r.single(m))
	}
}

// List passes over the records of unknown types, which lose nothing unless they hold events.
func (r *reader) List(key string, kind store.Kind, _ []*store.Type, record func(i int, t *store.Type)) {
	for _, item := range r.current.get(key).object() {
		if t := r.lookup(item, item.key, kind); t != nil {
			r.within(item, func() { record(-1, t) })
		} else if kind == store.Event && len(item.member("held").array()) > 0 {
			r.need(item, item.key, kind)
		}
	}
}

func (r *reader) Clock(c *world.Clock) {
	r.within(r.current.get("time"), func() { snapshot.WalkClock(r, c) })
}

// Dead leaves the list to Read: a handle anywhere in the scene can add to it.
func (r *reader) Dead(*[]entity.Entity) {}

func (r *reader) Relations(relations *[]store.RelationImage) {
	for _, m := range r.members(r.history.get("links"), store.Plain) {
		links := store.RelationImage{Type: m.typ}
		for _, item := range m.array() {
			links.Sources = append(links.Sources, entity.Index(r.ids.find(item)))
		}
		*relations = append(*relations, links)
	}
}

func (r *reader) Queues(queues *[]event.QueueImage) {
	settled := map[*store.Type]int{}
	for _, m := range r.members(r.history.get("settled"), store.Event) {
		settled[m.typ] = m.natural()
	}
	for _, m := range r.members(r.current.get("events"), store.Event) {
		events := r.list(m.typ, m.array())
		*queues = append(*queues, event.QueueImage{Type: m.typ, Events: events, Settled: min(settled[m.typ], events.Len)})
	}
}

func (r *reader) Systems(systems *[]world.SystemImage) {
	for _, n := range r.history.get("systems").array() {
		var s world.SystemImage
		r.within(n, func() { snapshot.WalkSystem(r, &s) })
		for i := range s.Baselines {
			b := &s.Baselines[i]
			b.Remembered, b.Lost = slices.DeleteFunc(b.Remembered, r.gone), slices.DeleteFunc(b.Lost, r.gone)
		}
		*systems = append(*systems, s)
	}
}
