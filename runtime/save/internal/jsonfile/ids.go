package jsonfile

import (
	"strconv"
	"strings"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
)

// maxGaps is how many slots below its highest handle a scene may leave unmentioned.
const maxGaps = 1 << 20

// ids gives the entities of a scene their handles. An id such as "12v3" is that
// handle. The other entities take the slots after all such, in order.
type ids struct {
	doc     *document
	handles []entity.Entity // as in the scene
	named   map[string]entity.Entity
	dead    []entity.Entity // as the history lists them
	slots   []slot
	limit   int // of slots
	// explicit is the first slot that an entity without a handle takes, and implicit how many do.
	explicit, implicit uint32
	hasHistory         bool
	// renumbered is set when every id is a name. See [ReadEntities].
	renumbered bool
	outsiders  []entity.Entity
}

// A slot is that of a live entity, of a listed dead one, or a gap.
type slot struct {
	at int32 // the offset of its live entity, or 0, or listed
	// gen is, for a gap, the last generation that the scene mentions, so that
	// the handle of an entity that is not in it never comes back to life.
	gen uint32
}

const listed = -1

func (n node) id() string {
	if n.isNumber() {
		return n.source()
	}
	n.want(n.isString(), "the id of an entity")
	return n.unquoted()
}

// The parts of an entity, as [node.entityParts] returns them.
const (
	idPart = iota
	componentsPart
	disabledPart
	chunkPart
)

func (n node) entityParts() (parts [4]node) {
	n.want(n.isObject(), "an object")
	n.checkKeys(parts[:], "id", "components", "disabled", "chunk")
	return parts
}

// newIDs takes the entities and the list of dead handles.
func newIDs(entities, dead node, renumbered bool) *ids {
	if renumbered {
		dead = node{}
	}
	count := entities.len()
	x := &ids{doc: entities.doc, handles: make([]entity.Entity, 0, count), named: map[string]entity.Entity{}, limit: maxGaps + count + dead.len(), renumbered: renumbered}
	x.slots = make([]slot, 0, x.limit-maxGaps)
	type handleless struct{ index, at, idKey int32 }
	waiting := make([]handleless, 0, count)
	for n := range entities.items {
		id, e := n.entityParts()[idPart], entity.Entity{}
		if !id.absent() && !renumbered {
			e = x.reserve(id)
		}
		if e.IsZero() {
			waiting = append(waiting, handleless{int32(len(x.handles)), int32(n.at), int32(id.keyAt)})
		} else {
			x.occupy(e, n, id)
		}
		x.handles = append(x.handles, e)
	}
	for n := range dead.items {
		e := x.reserve(n)
		n.want(!e.IsZero(), `a handle, such as "12v3"`)
		if s := &x.slots[entity.Index(e)]; s.at == 0 {
			s.at, x.dead = listed, append(x.dead, e)
		}
	}
	x.explicit = uint32(len(x.slots))
	x.implicit = uint32(len(waiting))
	for _, w := range waiting {
		e := snapshot.Handle(uint32(len(x.slots)), 1)
		x.handles[w.index], x.slot(e).at = e, w.at
		if w.idKey > 0 {
			x.name(x.doc.member(int(w.idKey)), e)
		}
	}
	return x
}

// reserve returns the handle that id is, and makes sure of a slot for it. For a name it returns the zero handle.
func (x *ids) reserve(id node) entity.Entity {
	e, ok := entity.Parse(id.id())
	if !ok {
		return entity.Entity{}
	}
	if !snapshot.Possible(e, x.limit) {
		id.fail("the handle %s is out of range; give the entity a name instead", id.id())
	}
	x.slot(e)
	return e
}

// slot returns that of e, and adds it if need be, with gaps before it.
func (x *ids) slot(e entity.Entity) *slot {
	if more := int(entity.Index(e)) + 1 - len(x.slots); more > 0 {
		x.slots = append(x.slots, make([]slot, more)...)
	}
	return &x.slots[entity.Index(e)]
}

func (x *ids) occupy(e entity.Entity, n, id node) {
	s := &x.slots[entity.Index(e)]
	if s.at != 0 {
		id.fail("the entity on line %d has slot %d too; give one a name instead", x.line(e), entity.Index(e))
	}
	s.at = int32(n.at)
}

// node returns the entity of the scene that lives in the slot of e.
func (x *ids) node(e entity.Entity) node {
	return node{doc: x.doc, at: int(x.slots[entity.Index(e)].at)}
}

// spell returns, in quotes, the id that the scene has for a live entity.
func (x *ids) spell(e entity.Entity) string {
	for id, named := range x.named {
		if named == e {
			return strconv.Quote(id)
		}
	}
	return strconv.Quote(e.String())
}

func (x *ids) line(e entity.Entity) int { return 1 + breaks(x.doc.text[:x.node(e).at]) }

func (x *ids) name(n node, e entity.Entity) {
	if n.absent() {
		return
	}
	if other, ok := x.named[n.id()]; ok {
		n.fail("the entity on line %d has the id %q too; change one", x.line(other), n.id())
	}
	x.named[n.id()] = e
}

// foreignMark begins a handle that was beyond the slots of the world that was saved, as one from
// another world may be. It gets no slot, where that of an entity deleted from the text does.
const foreignMark = "00"

const unknownID = "no entity has the id %.200q; give one that id, or write null for none"

// find returns the entity that a field names.
func (x *ids) find(n node) (entity.Entity, bool) {
	id := n.id()
	if e, ok := x.named[id]; ok {
		return e, true
	}
	e, ok := entity.Parse(id)
	switch index := entity.Index(e); {
	case ok && x.renumbered:
		return x.outsider(id), true
	case !ok || index >= x.explicit && index < x.explicit+x.implicit:
		return entity.Entity{}, false
	case strings.HasPrefix(id, foreignMark):
	case snapshot.Possible(e, x.limit):
		s := x.slot(e)
		s.gen = max(s.gen, entity.Generation(e))
	case !x.hasHistory && entity.Generation(e)-1 < entity.MaxGeneration:
		n.fail("the handle %s leaves more than %d slots unmentioned, so it cannot be kept dead; write null, or keep the history", id, maxGaps)
	}
	return e, true
}

// need is find for an id that must be known.
func (x *ids) need(n node) entity.Entity {
	e, ok := x.find(n)
	if !ok {
		n.fail(unknownID, n.id())
	}
	return e
}

// allDead appends the handles of the dead slots. It comes after the last find.
func (x *ids) allDead(out []entity.Entity) []entity.Entity {
	out = append(out, x.dead...)
	for index, s := range x.slots {
		if s.at == 0 {
			out = append(out, snapshot.Handle(uint32(index), max(s.gen, 1)))
		}
	}
	return out
}
