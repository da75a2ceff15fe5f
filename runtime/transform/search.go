package transform

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// mustSearch reports whether the tops in d.level will not do, and notes the turn.
//
// A frame that failed may have found tops and never descended from them. They
// may have moved again since, and a stale entity that was left to one of them will not be found again.
func (d *descent[L, M]) mustSearch(turn uint64) bool {
	last := d.frame
	d.frame = uint32(turn)
	return d.frame-last > 1 || slices.ContainsFunc(d.level, func(p placed[M]) bool { return p.entity.IsZero() })
}

// search replaces d.level by the tops that a walk down every tree finds.
func (d *descent[L, M]) search(locals ecs.Lookup[L], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[M]) {
	for _, p := range d.level {
		// An entity whose ChildOf has no target is in no tree, unless it has children.
		if !hasParent(children, p.entity) && children.Len(p.entity) == 0 {
			d.below = append(d.below, placed[M]{entity: p.entity})
		}
	}
	d.below, d.level = appendRoots(d.below, children), d.level[:0]
	for i := range d.below {
		d.below[i] = d.visit(placed[M]{noLocal: true}, d.below[i].entity, locals, worlds)
	}
	for n := len(d.below); n > 0; n = len(d.below) {
		parent := d.below[n-1]
		d.below = d.below[:n-1]
		for child := range children.Of(parent.entity) {
			d.below = append(d.below, d.visit(parent, child, locals, worlds))
		}
	}
}

// visit adds e to the tops if it is one, and returns it for its children's visits.
func (d *descent[L, M]) visit(parent placed[M], e ecs.Entity, locals ecs.Lookup[L], worlds ecs.LookupRW[M]) placed[M] {
	l, hasLocal := locals.Get(e)
	world, hasWorld := worlds.Get(e)
	if !hasLocal || !hasWorld {
		return placed[M]{entity: e, noLocal: true}
	}
	if !parent.noLocal {
		return placed[M]{entity: e}
	}
	expected := l.Matrix()
	if above, ok := worlds.Get(parent.entity); ok {
		expected = above.Mul(expected)
	}
	if expected != world {
		d.level = append(d.level, placed[M]{entity: e, matrix: expected})
	}
	return placed[M]{entity: e, noLocal: expected == world}
}

// Other modules hold output that names the hash of the systems' signatures, so
// those cannot take more. The rest comes from behind the parameter that they have.

//ecs:trust it only reads the system's own lease
func frame(children ecs.Related[ecs.ChildOf]) uint64 { return store.Related(children).Frame() }

//ecs:trust it only reads the relation
func hasParent(children ecs.Related[ecs.ChildOf], e ecs.Entity) bool {
	return store.Related(children).Points(e)
}

//ecs:trust it only reads the relation, and appends to its argument
func appendRoots[M any](to []placed[M], children ecs.Related[ecs.ChildOf]) []placed[M] {
	for root := range store.Related(children).Roots {
		to = append(to, placed[M]{entity: root})
	}
	return to
}
