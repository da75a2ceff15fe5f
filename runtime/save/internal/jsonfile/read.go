package jsonfile

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/save/internal/format"
	"github.com/ecsgen/ecsgen/runtime/save/internal/migrate"
)

// Read fills b from a scene. b keeps its seed if the scene gives none. Read may shape.Fail.
func Read(src io.Reader, b *snapshot.Builder, lost *migrate.Losses) error {
	root, err := readRoot(src)
	if err != nil {
		return err
	}
	return readScene(root, b, lost)
}

func readRoot(src io.Reader) (node, error) {
	data, err := readText(src)
	if err != nil {
		return node{}, err
	}
	data, err = decode(data)
	if err != nil {
		return node{}, err
	}
	return parse(data), nil
}

func readScene(root node, b *snapshot.Builder, lost *migrate.Losses) error {
	r, err := openScene(root, b, format.World)
	if err != nil {
		return err
	}
	b.Walk(r)
	r.finish(lost)
	return nil
}

// openScene checks the outline of a scene, and returns a reader for what is wanted of it.
func openScene(root node, b *snapshot.Builder, wanted format.Contents) (*reader, error) {
	if !root.isObject() {
		return nil, fmt.Errorf(`%w: %sfound %s; write an object, as in {"entities": [...]}`, format.ErrForeign, root.where(), root)
	}
	if version := scalar[uint64](root.member("format")); version > format.Newest {
		return nil, format.Newer(version, format.Newest)
	}
	// A misspelt key here is the cause of other errors, and so comes first.
	top, history := sceneKeys()
	root.allowKeys(top...)
	root.member("history").allowKeys(history...)

	r := newReader(root, b, wanted)
	base := uint64(format.SceneMemory)
	if r.saved {
		base = format.SaveMemory
	}
	r.memory, r.declared = format.NewAllowance(base, len(root.doc.text)), migrate.Declarations()
	return r, nil
}

// finish comes when all has been read.
func (r *reader) finish(lost *migrate.Losses) {
	b := r.image
	b.Tick, b.Dead = sceneTick, r.ids.allDead(b.Dead)
	if f := b.Verify(); f != nil {
		r.ids.node(f.Entity).fail("the entity %s", f.Describe(r.ids.spell))
	}
	r.lost.report(r.current.node.doc, lost)
}

// sceneTick is the tick of a world from JSON. Every column has it, and no
// system, so that all count as touched.
const sceneTick = 1

// sceneKeys returns the keys that reading asks a scene and its history for.
var sceneKeys = sync.OnceValues(func() (top, history []string) {
	var b snapshot.Builder
	r := newReader(node{}, &b, format.World)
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
	sources  map[*store.Type][]uint32 // of each relation, in the order of the text
	copies   *losses                  // of what change filters remember
}

// An object is a JSON object, which may be absent, and the keys that it has been asked for.
type object struct {
	node  node
	asked []string
}

func (o *object) get(key string) node {
	o.asked = append(o.asked, key)
	if n := o.node.member(key); !n.absent() {
		return n
	}
	return node{}
}

// newReader gives the entities their handles, since any value may name one.
func newReader(root node, b *snapshot.Builder, wanted format.Contents) *reader {
	r := &reader{
		valueReader: valueReader{lost: newLosses(), fields: map[fieldKey]*shape.Field{}},
		image:       b, current: object{node: root}, history: object{node: root.member("history")},
		found: map[typeKey][]migrate.Declared{}, sources: map[*store.Type][]uint32{}, copies: newLosses(),
	}
	// Write gives every scene these, and a person has no reason to.
	r.saved = !r.history.node.absent() || !root.member("format").absent() && !root.member("time").member("owed").absent()
	r.ids = newIDs(root.member("entities").array(), r.history.get("dead").array(), wanted == format.Entities)
	r.ids.hasHistory = !r.history.node.absent()
	return r
}

// remembering has read take the copies that a change filter keeps. They are no
// data of the user's, so they become the nearest that fits, and are never a loss.
func (r *reader) remembering(read func()) {
	data := r.lost
	r.lost = r.copies
	read()
	r.lost = data
}

// within has walk read the object n, which may have no other keys than it asks for.
func (r *reader) within(n node, walk func()) {
	outer := r.current
	r.current = object{node: n}
	walk()
	n.allowKeys(r.current.asked...)
	r.current = outer
}

func (r *reader) Medium() snapshot.Medium    { return snapshot.JSON }
func (r *reader) Count(key string, n *int)   { *n = r.current.get(key).natural() }
func (r *reader) Text(key string, s *string) { *s = scalar[string](r.current.get(key)) }

func (r *reader) Uint64(key string, v *uint64) {
	if n := r.current.get(key); !n.missing() {
		*v = scalar[uint64](n)
	}
}

func (r *reader) Duration(key string, d *time.Duration) {
	n := r.current.get(key)
	*d = scalar[time.Duration](n)
	if *d < 0 && !r.saved { // a clock overflows once it is given the time since the zero time.Time
		n.fail("time cannot run backwards; write zero or more")
	}
}

func (r *reader) Flags(flags snapshot.Flags) {
	for _, flag := range flags.Used() {
		*flag.On = scalar[bool](r.current.get(flag.Key))
	}
}

func (r *reader) Handles(key string, list *[]entity.Entity) {
	for item := range r.current.get(key).array().items {
		e := r.ids.need(item)
		item.want(snapshot.Possible(e, len(r.ids.slots)), "the handle of an entity that has lived")
		*list = append(*list, e)
	}
}

func (r *reader) Values(key string, t *store.Type, v *store.Values) {
	*v = r.readAll(r.current.get(key), t)
}

func (r *reader) ValuesOf(key string, t *store.Type, owners []entity.Entity, present *bool, v *store.Values) {
	n := r.current.get(key)
	*present = !n.absent()
	r.remembering(func() { *v = r.readAll(n, t) })
	if *present && v.Len != len(owners) {
		n.fail("there are %d values for %d entities; give one for each", v.Len, len(owners))
	}
}

func (r *reader) Resources(key string, list *[]store.Value) {
	read := func() {
		for _, m := range r.typed(r.current.get(key), store.Resource) {
			*list = append(*list, r.single(m))
		}
		r.states(list)
	}
	if list == &r.image.Resources {
		read()
	} else {
		r.remembering(read)
	}
}

// List passes over the records of unknown types, which lose nothing unless they hold events or ask for a state.
func (r *reader) List(key string, kind store.Kind, _ []*store.Type, record func(i int, t *store.Type)) {
	for item := range r.current.get(key).object().items {
		if t := r.lookup(item, item.key(), kind); t != nil {
			r.within(item, func() { record(-1, t) })
		} else if kind == store.Event && item.member("held").array().len() > 0 || kind == store.State && !item.member("next").absent() {
			r.need(item, item.key(), kind)
		}
	}
}

func (r *reader) Clock(c *world.Clock) {
	r.within(r.current.get("time"), func() { snapshot.WalkClock(r, c) })
}

// Dead leaves the list to Read: a handle anywhere in the scene can add to it.
func (r *reader) Dead(*[]entity.Entity) {}

func (r *reader) Queues(queues *[]event.QueueImage) {
	settled := map[*store.Type]int{}
	for _, m := range r.typed(r.history.get("settled"), store.Event) {
		settled[m.typ] = m.natural()
	}
	for _, m := range r.typed(r.current.get("events"), store.Event) {
		events := r.readAll(m.node, m.typ)
		*queues = append(*queues, event.QueueImage{Type: m.typ, Events: events, Settled: min(settled[m.typ], events.Len)})
	}
}

func (r *reader) Systems(systems *[]world.SystemImage) {
	for n := range r.history.get("systems").array().items {
		var s world.SystemImage
		r.within(n, func() { snapshot.WalkSystem(r, &s) })
		*systems = append(*systems, s)
	}
}
