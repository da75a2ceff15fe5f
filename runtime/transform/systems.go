package transform

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// These are the systems of either dimension. Packages fixed and late have
// instances of them too, which is the only reason that they are exported.
//
// Each takes an optional ecs.Disabled, so as not to skip such entities: their children may be awake.
// And each instance has after= the one before, since order=dataflow would find a cycle among them.

// ECSMoved is the top of a subtree to recompute. It is no part of the API.
type ECSMoved[M any] struct {
	entity ecs.Entity
	matrix M
}

// A moved is an event type made of ECSMoved.
type moved[M any] interface {
	~struct {
		entity ecs.Entity
		matrix M
	}
}

// ECSDescent is what a resource embeds for ECSPropagate. It is no part of the API.
type ECSDescent[L local[L, M], M matrix[M]] = descent[L, M]

type descentOf[R any, L local[L, M], M matrix[M]] interface {
	*R
	self() *descent[L, M]
}

func (d *descent[L, M]) self() *descent[L, M] { return d }

// ECSTouchChildren has the children of an entity that gained or lost its matrix looked at again. It is no part of the API.
func ECSTouchChildren[L any](e ecs.Entity, asleep *ecs.Disabled, children ecs.Related[ecs.ChildOf], locals ecs.LookupRW[L]) {
	for child := range children.Of(e) {
		locals.Mut(child)
	}
}

// ECSFindMoved reports a child that is the top of a stale subtree. It is no part of the API.
func ECSFindMoved[L local[L, M], M matrix[M], E moved[M]](e ecs.Entity, l L, world M, of ecs.ChildOf, asleep *ecs.Disabled,
	locals ecs.Lookup[L], worlds ecs.Lookup[M], parents ecs.Lookup[ecs.ChildOf], out *ecs.EventWriter[E],
) {
	t := tree[L, M]{locals, worlds, parents}
	if top, ok := t.topmostStale(e, of.Target, l, world); ok {
		out.Send(E{top, t.expected(of.Target, l)})
	}
}

// ECSPlaceRoot writes the matrix of an entity with no parent. It is no part of the API.
func ECSPlaceRoot[L local[L, M], M matrix[M], E moved[M]](e ecs.Entity, l L, world *M, asleep *ecs.Disabled,
	children ecs.Related[ecs.ChildOf], out *ecs.EventWriter[E],
) {
	if m := l.Matrix(); m != *world {
		*world = m
		if children.Len(e) > 0 {
			out.Send(E{e, m})
		}
	}
}

// ECSPropagate writes the matrices of the stale subtrees, once a frame. It is no part of the API.
func ECSPropagate[L local[L, M], M matrix[M], E moved[M], R any, D descentOf[R, L, M]](tops ecs.EventReader[E], d *R, pool *job.Pool,
	locals ecs.Lookup[L], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[M],
) {
	startFrom(tops, D(d).self()).run(frame(children), pool, locals, children, worlds)
}

// ECSPropagateStep is ECSPropagate once a fixed step. It is no part of the API.
func ECSPropagateStep[L local[L, M], M matrix[M], E moved[M], R any, D descentOf[R, L, M]](tops ecs.EventReader[E], d *R, pool *job.Pool,
	locals ecs.Lookup[L], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[M], t ecs.Time,
) {
	startFrom(tops, D(d).self()).run(t.Tick, pool, locals, children, worlds)
}

func startFrom[L local[L, M], M matrix[M], E moved[M]](tops ecs.EventReader[E], d *descent[L, M]) *descent[L, M] {
	for event := range tops.All() {
		top := ECSMoved[M](event)
		d.level = append(d.level, placed[M]{entity: top.entity, matrix: top.matrix})
	}
	return d
}
