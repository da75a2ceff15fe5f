package store

import (
	"cmp"
	"fmt"
	"iter"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
)

// A relation with many targets has a column without values, as a tag has, so filters treat it like
// any component. An entity has that column exactly while it has a link in the relation's [linkTable].

// MustHaveManyTargets panics unless t is a relation that can be linked.
func (t *Type) MustHaveManyTargets() {
	if !t.Many {
		panic(fmt.Sprintf("ecs: %s has no links; declare it //ecs:relation many, or use ecs.Set, ecs.Get and ecs.Remove", t))
	}
}

// mustHaveOneValue panics if an entity may have several of t, or of a component in it.
func (t *Type) mustHaveOneValue() {
	if t.links != nil {
		panic(fmt.Sprintf("ecs: an entity may have many %s, so it has no one value; read them with ecs.NewLinks, and change one with ecs.Link", t.links))
	}
}

// firstLink returns the first link of the entity at index, or 0.
func (r *relation) firstLink(index uint32) uint32 { return r.node(index).next }

// linksOf yields e's links, in their order. The loop's body may add links to other entities.
func (r *relation) linksOf(e entity.Entity) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for id := r.firstLink(entity.Index(e)); id != 0 && yield(Value{r.typ, r.many.value(id)}); {
			id = r.many.at(id).nextFrom
		}
	}
}

// link gives source a copy of v, in place of its link to the same target if it has one.
func (ts *typeState) link(source entity.Entity, v Value) {
	r, t := ts.relation, ts.typ
	s, target := entity.Index(source)+1, entity.Index(v.target())+1
	id := r.many.find(s, target)
	if id == 0 || len(ts.baselines) > 0 && !t.SameBits(r.many.value(id), v.Ptr) {
		ts.noteRelinking(source)
	}
	if id == 0 {
		id = r.addLink(s, target)
	}
	v.copyDetached(r.many.value(id))
}

// Aim makes the memory at p a value of the relation t that has only a target.
func (t *Type) Aim(p unsafe.Pointer, target entity.Entity) Value {
	t.Zero(p)
	*(*entity.Entity)(unsafe.Add(p, t.target)) = target
	return Value{t, p}
}

// Unlink removes e's link of t to target, and reports whether there was one.
func (w *World) Unlink(e entity.Entity, t *Type, target entity.Entity) bool {
	t.MustHaveManyTargets()
	w.mustNotBeInHook()
	ts := w.knownState(t)
	if ts == nil {
		return false
	}
	id := w.findLink(ts.relation, e, target)
	if id != 0 {
		w.removeLink(ts.relation, e, id)
	}
	return id != 0
}

func (w *World) findLink(r *relation, source, target entity.Entity) uint32 {
	if !w.Alive(source) || !w.Alive(target) {
		return 0
	}
	return r.many.find(entity.Index(source)+1, entity.Index(target)+1)
}

// removeLink takes one link from source, and the component if that is its last.
func (w *World) removeLink(r *relation, source entity.Entity, id uint32) {
	if l := r.many.at(id); l.prevFrom == 0 && l.nextFrom == 0 {
		w.Remove(source, r.typ)
		return
	}
	col, _ := w.locate(source, r.typ)
	col.version = w.lease.Tick
	col.state.noteRelinking(source)
	r.dropLink(id)
}

// loseTarget is the part of [World.cascade] for a link whose target is ending.
func (w *World) loseTarget(r *relation, id uint32) {
	source := w.entities.At(r.many.at(id).source - 1)
	if r.typ.Flags&Cascade == 0 {
		w.removeLink(r, source, id)
		return
	}
	r.dropLinks(entity.Index(source))
	w.doomed = append(w.doomed, source)
}

// dropLinks drops all those from the entity at index.
func (r *relation) dropLinks(index uint32) {
	for r.firstLink(index) != 0 {
		r.dropLink(r.firstLink(index))
	}
}

// removeUnlinked takes the component t from e if e has no link of it.
func (w *World) removeUnlinked(e entity.Entity, t *Type) {
	if w.stateOf(t).relation.firstLink(entity.Index(e)) == 0 {
		w.Remove(e, t)
	}
}

// Links reads the links of one relation.
type Links struct {
	world    *World
	relation *relation
	lease    *Lease
}

// Links returns the reader of the relation t. A nil lease is the world's own.
func (w *World) Links(t *Type, lease *Lease) Links {
	t.MustHaveManyTargets()
	w.setup.Lock()
	defer w.setup.Unlock()
	return Links{w, w.stateOf(t).relation, cmp.Or(lease, &w.lease)}
}

func (l Links) check() {
	if l.world == nil {
		panic("ecs: a zero ecs.Links cannot be used; take it as a system's parameter, or make it with ecs.NewLinks")
	}
	l.lease.Check("an ecs.Links")
}

// Get returns e's link to target, for reading, or nil.
func (l Links) Get(e, target entity.Entity) unsafe.Pointer {
	l.check()
	if id := l.world.findLink(l.relation, e, target); id != 0 {
		return l.relation.many.value(id)
	}
	return nil
}

// A LinkCursor is a place among the links of one entity, which may come and go meanwhile.
type LinkCursor struct {
	relation *relation
	source   uint32 // an index
	newest   uint64 // the serial of the last link that there was at the start
	// last is the link that Next gave last, and before and after are those that were then beside it.
	before, last, after linkMark
}

// A linkMark names a link in a way that shows when it has gone or moved.
type linkMark struct {
	id     uint32
	serial uint64
}

func (x *linkTable) mark(id uint32) linkMark {
	if id == 0 {
		return linkMark{}
	}
	return linkMark{id, x.at(id).serial}
}

func (x *linkTable) holds(m linkMark) bool {
	return uint(m.id-1) < uint(len(x.links)) && x.at(m.id).serial == m.serial
}

// From starts on the links that e has now, in the order in which they were made.
func (l Links) From(e entity.Entity) LinkCursor {
	l.check()
	r := l.relation
	if !l.world.Alive(e) {
		return LinkCursor{relation: r}
	}
	return LinkCursor{relation: r, source: entity.Index(e), newest: r.many.serial, after: r.many.mark(r.firstLink(entity.Index(e)))}
}

// Next returns the next of those links that is still there, for reading, or nil at the end.
func (c *LinkCursor) Next() unsafe.Pointer {
	x, id := c.relation.many, c.after.id
	if id != 0 && !x.holds(c.after) {
		id = c.resume()
	}
	if id == 0 || x.at(id).serial > c.newest {
		return nil
	}
	l := x.at(id)
	c.before, c.last, c.after = x.mark(l.prevFrom), linkMark{id, l.serial}, x.mark(l.nextFrom)
	return x.value(id)
}

// resume returns the first link that is newer than the last one given. It starts
// from the source's first only if that one and both its neighbours have gone.
func (c *LinkCursor) resume() uint32 {
	x, id := c.relation.many, c.relation.firstLink(c.source)
	if x.holds(c.last) {
		id = c.last.id
	} else if x.holds(c.before) {
		id = c.before.id
	}
	for id != 0 && x.at(id).serial <= c.last.serial {
		id = x.at(id).nextFrom
	}
	return id
}
