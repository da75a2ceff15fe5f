package save

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

// ReadJSON replaces the state of w with a scene, from [WriteJSON] or by hand:
//
//	{
//	  "resources": {"Gravity": 9.8},
//	  "entities": [
//	    {"id": "ship", "components": {"Position": {"x": 1, "y": 2}, "Player": {}}},
//	    {"components": {"Gun": {"ammo": 30}, "ChildOf": {"target": "ship"}}}
//	  ]
//	}
//
// What is left out is zero, but for the seed, which w keeps. Keys may be in any
// case. An error gives the line and the field.
func ReadJSON(src io.Reader, w *ecs.World, options ...Option) error {
	return replace(w, options, func(d *desk, lost *losses) error {
		root, err := parse(src)
		if err != nil {
			return err
		}
		if !root.isObject() {
			return fmt.Errorf(`%w: %sfound %s; write an object, as in {"entities": [...]}`, ErrForeign, root.where(), root)
		}
		r := sceneReader{assembly: assembly{Image: &d.image}, declared: declarations(), found: map[typeKey]*store.Type{}}
		r.lost, r.Seed = lost, (*world.World)(w).Seed()
		r.scene(root)
		if f := d.verify(); f != nil {
			r.ids.nodes[entity.Index(f.entity)].fail("the entity %s", f.what)
		}
		return nil
	})
}

// A sceneReader makes an image from JSON.
type sceneReader struct {
	valueReader
	assembly
	ids      *ids
	declared []declared
	found    map[typeKey]*store.Type
}

type typeKey struct {
	text   string
	family store.Kind
}

// sceneTick is the tick of a world from JSON. Every column has it, and no
// system, so that all count as touched.
const sceneTick = 1

func (r *sceneReader) scene(root *node) {
	for _, n := range root.items {
		if fold(n.key) == "format" && scalar[uint64](n) > version {
			shape.Fail(newer(scalar[uint64](n)))
		}
	}
	top := root.keys("format", "seed", "time", "resources", "entities", "events", "history")
	history := top["history"].keys("dead", "archetypes", "links", "settled", "systems")
	entities := top["entities"].array()
	members, names := make([]map[string]*node, len(entities)), make([]*node, len(entities))
	for i, n := range entities {
		n.want(n.isObject(), "an object")
		members[i] = n.keys("id", "components", "disabled", "chunk")
		names[i] = members[i]["id"]
	}
	r.ids = newIDs(entities, names, history["dead"].array())
	r.entity, r.Tick = r.ids.find, sceneTick

	if !top["seed"].absent() {
		r.Seed = scalar[uint64](top["seed"])
	}
	r.clock(top["time"])
	r.Resources = r.resources(top["resources"])
	for _, n := range history["archetypes"].array() {
		var types []*store.Type
		for _, item := range n.array() {
			if t := r.lookup(item, item.text(), store.Plain); t != nil && !slices.Contains(types, t) {
				types = append(types, t)
			}
		}
		r.archetypeOf(types)
	}
	r.entities(members)
	for _, m := range r.members(history["links"], store.Plain) {
		links := store.RelationImage{Type: m.typ}
		for _, e := range r.handles(m.node) {
			links.Sources = append(links.Sources, entity.Index(e))
		}
		r.Relations = append(r.Relations, links)
	}
	settled := map[*store.Type]int{}
	for _, m := range r.members(history["settled"], store.Event) {
		settled[m.typ] = m.natural()
	}
	for _, m := range r.members(top["events"], store.Event) {
		events := r.list(m.typ, m.array())
		r.Queues = append(r.Queues, event.QueueImage{Type: m.typ, Events: events, Settled: min(settled[m.typ], events.Len)})
	}
	for _, n := range history["systems"].array() {
		r.Systems = append(r.Systems, r.system(n))
	}
	r.Dead = r.ids.allDead(r.Dead)
}

func (r *sceneReader) clock(n *node) {
	m := n.keys("frame", "tick", "delta", "elapsed", "fixedElapsed", "owed")
	span := func(key string) time.Duration {
		d := scalar[time.Duration](m[key])
		if d < 0 {
			m[key].fail("time cannot run backwards; write zero or more")
		}
		return d
	}
	r.Clock = world.Clock{
		Frame: scalar[uint64](m["frame"]), Tick: scalar[uint64](m["tick"]),
		Delta: span("delta"), Elapsed: span("elapsed"), FixedElapsed: span("fixedElapsed"), Owed: span("owed"),
	}
}

// lookup returns the type of a family that text names, or nil.
func (r *sceneReader) lookup(n *node, text string, kind store.Kind) *store.Type {
	t, ok := r.found[typeKey{text, kind}]
	if ok {
		return t
	}
	ident := text[strings.LastIndex(text, ".")+1:]
	spelt := func(spellings ...string) bool {
		return slices.ContainsFunc(spellings, func(s string) bool { return fold(s) == fold(text) })
	}
	for _, answers := range []func(declared) bool{
		func(d declared) bool { return text == d.full() },
		func(d declared) bool { return text == d.String() || text == d.ident },
		func(d declared) bool { return spelt(d.full(), d.String(), d.ident) },
		func(d declared) bool { return spelt(d.was...) },
		func(d declared) bool {
			return slices.ContainsFunc(d.was, func(was string) bool {
				return spelt(d.pkg+"."+was, was[strings.LastIndex(was, "/")+1:], was[strings.LastIndex(was, ".")+1:])
			})
		},
		func(d declared) bool { return ident == d.ident || slices.Contains(d.was, ident) },
	} {
		found := slices.DeleteFunc(slices.Clone(r.declared), func(d declared) bool { return family(d.typ.Kind) != kind || !answers(d) })
		if len(found) > 1 {
			n.fail("%s could be %s or %s; write one of those", text, found[0].full(), found[1].full())
		}
		if len(found) == 1 {
			t = found[0].typ
			break
		}
	}
	r.found[typeKey{text, kind}] = t
	return t
}

// need is lookup for a name that data depends on.
func (r *sceneReader) need(n *node, text string, kind store.Kind) *store.Type {
	t := r.lookup(n, text, kind)
	if t == nil {
		noun := roles[slices.IndexFunc(roles[:], func(r role) bool { return r.kind == kind })].noun
		r.lost.add(n.where(), fmt.Sprintf("%s %s, which is not declared", noun, text))
	}
	return t
}

// A member is a value whose key names a type.
type member struct {
	*node
	typ *store.Type
}

// members returns those of an object whose types are known, by name.
func (r *sceneReader) members(n *node, kind store.Kind) []member {
	var list []member
	for _, item := range n.object() {
		t := r.need(item, item.key, kind)
		if slices.ContainsFunc(list, func(m member) bool { return m.typ == t }) {
			item.fail("%s is given twice; remove one", t)
		}
		if t != nil {
			list = append(list, member{item, t})
		}
	}
	slices.SortFunc(list, func(a, b member) int { return store.CompareTypes(a.typ, b.typ) })
	return list
}

func (r *sceneReader) list(t *store.Type, items []*node) store.Values {
	v := r.Zeros(t, len(items))
	if t.Flags&store.Transient == 0 {
		r.values(items, t.Shape(), v.First)
	}
	return v
}

func (r *sceneReader) single(m member) store.Value {
	return store.Value{Type: m.typ, Ptr: r.list(m.typ, []*node{m.node}).First}
}

func (r *sceneReader) resources(n *node) (list []store.Value) {
	for _, m := range r.members(n, store.Resource) {
		list = append(list, r.single(m))
	}
	return list
}

func (r *sceneReader) handles(n *node) (list []entity.Entity) {
	for _, item := range n.array() {
		list = append(list, r.ids.find(item))
	}
	return list
}

func (r *sceneReader) system(n *node) world.SystemImage {
	m := n.keys("package", "name", "ran", "started", "draw", "reads", "watches", "resources")
	s := world.SystemImage{
		Package: scalar[string](m["package"]), Name: scalar[string](m["name"]),
		Ran: scalar[bool](m["ran"]), Started: scalar[bool](m["started"]), Draw: scalar[bool](m["draw"]),
		Resources: r.resources(m["resources"]),
	}
	for _, item := range m["reads"].object() {
		c := item.keys("next", "paused", "closed", "held")
		find := r.lookup
		if len(c["held"].array()) > 0 {
			find = r.need
		}
		if t := find(item, item.key, store.Event); t != nil {
			s.Cursors = append(s.Cursors, event.CursorImage{
				Type: t, Next: c["next"].natural(), Held: r.list(t, c["held"].array()),
				Paused: scalar[bool](c["paused"]), Closed: scalar[bool](c["closed"]),
			})
		}
	}
	for _, item := range m["watches"].object() {
		if t := r.lookup(item, item.key, store.Plain); t != nil {
			s.Baselines = append(s.Baselines, r.baseline(item, t))
		}
	}
	return s
}

// baseline leaves out the entities whose slots have been deleted from the scene.
func (r *sceneReader) baseline(n *node, t *store.Type) store.BaselineImage {
	m := n.keys("remembered", "values", "lost")
	gone := func(e entity.Entity) bool { return !possible(e, int(r.ids.slots)) }
	b := store.BaselineImage{Type: t, HasValues: !m["values"].absent(), Lost: slices.DeleteFunc(r.handles(m["lost"]), gone)}
	remembered, values := r.handles(m["remembered"]), m["values"].array()
	if b.HasValues && len(values) != len(remembered) {
		m["values"].fail("there are %d values for %d entities; give one for each", len(values), len(remembered))
	}
	var kept []*node
	for i, e := range remembered {
		if gone(e) {
			continue
		}
		if b.Remembered = append(b.Remembered, e); b.HasValues {
			kept = append(kept, values[i])
		}
	}
	b.Values = r.list(t, kept)
	return b
}
