package jsonfile

import (
	"encoding/json"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/snapshot"
)

// maxGaps is how many slots below its highest handle a scene may leave unmentioned.
const maxGaps = 1 << 20

// ids gives the entities of a scene their handles. An id such as "12v3" is that
// handle. The other entities take the slots after all such, in order.
type ids struct {
	handles []entity.Entity // as in the scene
	named   map[string]entity.Entity
	nodes   map[uint32]*node // of the live entities, by index
	dead    []entity.Entity
	// gaps has the last generation of each slot that the scene leaves out, so
	// that a handle of an entity that was deleted from it never comes back to life.
	gaps            map[uint32]uint32
	explicit, slots uint32
}

func (n *node) id() string {
	if number, ok := n.token.(json.Number); ok {
		return string(number)
	}
	text, ok := n.token.(string)
	n.want(ok, "the id of an entity")
	return text
}

// newIDs takes the entities and the list of dead handles.
func newIDs(entities, dead []*node) *ids {
	names := make([]*node, len(entities))
	for i, n := range entities {
		n.want(n.isObject(), "an object")
		n.checkKeys("id", "components", "disabled", "chunk")
		names[i] = n.member("id")
	}
	x := &ids{handles: make([]entity.Entity, len(entities)), named: map[string]entity.Entity{}, nodes: map[uint32]*node{}, gaps: map[uint32]uint32{}}
	explicit := func(n *node) (entity.Entity, bool) {
		e, ok := entity.Parse(n.id())
		if ok && !snapshot.Possible(e, maxGaps+len(entities)+len(dead)) {
			n.fail("the handle %s is out of range; give the entity a name instead", n.id())
		}
		if ok {
			x.explicit = max(x.explicit, entity.Index(e)+1)
		}
		return e, ok
	}
	for i, n := range names {
		if n.absent() {
			continue
		}
		if e, ok := explicit(n); ok {
			if other := x.nodes[entity.Index(e)]; other != nil {
				n.fail("the entity on line %d has slot %d too; give one a name instead", other.line, entity.Index(e))
			}
			x.handles[i], x.nodes[entity.Index(e)] = e, entities[i]
		}
	}
	listed := map[uint32]bool{}
	for _, n := range dead {
		e, ok := explicit(n)
		n.want(ok, `a handle, such as "12v3"`)
		if index := entity.Index(e); x.nodes[index] == nil && !listed[index] {
			listed[index], x.dead = true, append(x.dead, e)
		}
	}
	for index := range x.explicit {
		if x.nodes[index] == nil && !listed[index] {
			x.gaps[index] = 1
		}
	}
	x.slots = x.explicit
	for i, n := range names {
		if x.handles[i].IsZero() {
			x.handles[i], x.nodes[x.slots] = snapshot.Handle(x.slots, 1), entities[i]
			x.slots++
			x.name(n, x.handles[i])
		}
	}
	return x
}

func (x *ids) name(n *node, e entity.Entity) {
	if n.absent() {
		return
	}
	if other, ok := x.named[n.id()]; ok {
		n.fail("the entity on line %d has the id %q too; change one", x.nodes[entity.Index(other)].line, n.id())
	}
	x.named[n.id()] = e
}

// find returns the entity that a field names.
func (x *ids) find(n *node) entity.Entity {
	e, ok := x.named[n.id()]
	if ok {
		return e
	}
	e, ok = entity.Parse(n.id())
	index := entity.Index(e)
	if !ok || index >= x.explicit && index < x.slots {
		n.fail("no entity has the id %q; give one that id, or write null for none", n.id())
	}
	if last, ok := x.gaps[index]; ok && snapshot.Possible(e, int(x.slots)) {
		x.gaps[index] = max(last, entity.Generation(e))
	}
	return e
}

// allDead appends the handles of the dead slots. It comes after the last find.
func (x *ids) allDead(out []entity.Entity) []entity.Entity {
	out = append(out, x.dead...)
	for index := range x.explicit {
		if gen, ok := x.gaps[index]; ok {
			out = append(out, snapshot.Handle(index, gen))
		}
	}
	return out
}
