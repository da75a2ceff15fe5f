package transform

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// An entity is stale when its world matrix is not its parent's times its own
// local one. That can be told from the components alone, so nothing needs a
// dirty flag, and finding what is stale writes nothing and runs on all workers.

type matrix[M any] interface {
	comparable
	Mul(inner M) M
}

type local[L, M any] interface {
	Matrix() M
	// placer returns placeLevel. Naming that in generic code would allocate a closure.
	placer() func(ecs.Lookup[L], int, []placed[M])
}

func (Local2D) placer() func(ecs.Lookup[Local2D], int, []placed[World2D]) {
	return placeLevel[Local2D, World2D]
}
func (Local3D) placer() func(ecs.Lookup[Local3D], int, []placed[World3D]) {
	return placeLevel[Local3D, World3D]
}

// A tree reads the transforms of one dimension.
type tree[L local[L, M], M matrix[M]] struct {
	locals  ecs.Lookup[L]
	worlds  ecs.Lookup[M]
	parents ecs.Lookup[ecs.ChildOf]
}

// expected returns the matrix that a child of parent should have.
func (t tree[L, M]) expected(parent ecs.Entity, l L) M {
	if above, ok := t.worlds.Get(parent); ok {
		return above.Mul(l.Matrix())
	}
	return l.Matrix()
}

// maxClimb is how many ancestors topmostStale looks at. Without a bound, the
// leaves of a deep tree would take time in the square of its size.
const maxClimb = 256

// topmostStale reports whether the child e is stale and no ancestor is. Subtrees
// under such entities, and under stale roots, never overlap. The top is e or,
// if the tree is too deep to tell, the zero entity, which asks for a search.
func (t tree[L, M]) topmostStale(e, parent ecs.Entity, l L, world M) (top ecs.Entity, ok bool) {
	if t.expected(parent, l) == world {
		return e, false
	}
	for range maxClimb {
		l, hasLocal := t.locals.Get(parent)
		world, hasWorld := t.worlds.Get(parent)
		if !hasLocal || !hasWorld {
			return e, true
		}
		up, _ := t.parents.Get(parent)
		parent = up.Target
		if t.expected(parent, l) != world {
			return e, false
		}
	}
	return ecs.Entity{}, true
}

// A placed is an entity with its new matrix, or at first its parent's.
type placed[M any] struct {
	entity  ecs.Entity
	noLocal bool // so no descent goes through it; a search sets it wherever none will
	matrix  M
}

// levelPart is how many entities of a level are worth handing to a worker.
const levelPart = 512

// A descent works down all subtrees at once, a level at a time, so that one
// wide tree spreads over the workers as well as many small ones.
type descent[L local[L, M], M matrix[M]] struct {
	level, below []placed[M] `ecs:"transient"` // empty between frames
	frame        uint32      // the low bits of the last turn in which it ran
	peak         uint32      `ecs:"transient"` // the widest level since memory was last trimmed
}

func placeLevel[L local[L, M], M matrix[M]](locals ecs.Lookup[L], _ int, part []placed[M]) {
	for i := range part {
		p := &part[i]
		l, ok := locals.Get(p.entity)
		p.matrix, p.noLocal = p.matrix.Mul(l.Matrix()), !ok
	}
}

// run starts from the tops in d.level. The turn is the number of the frame or step.
func (d *descent[L, M]) run(turn uint64, pool *job.Pool, locals ecs.Lookup[L], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[M]) {
	var l L
	if d.mustSearch(turn) {
		d.search(locals, children, worlds)
	}
	for len(d.level) > 0 {
		for i := range d.level {
			p := &d.level[i]
			if p.noLocal {
				continue
			}
			if world := worlds.Mut(p.entity); world != nil {
				*world = p.matrix
				for child := range children.Of(p.entity) {
					d.below = append(d.below, placed[M]{entity: child, matrix: p.matrix})
				}
			}
		}
		job.For(pool, d.below, levelPart, locals, l.placer())
		d.peak = max(d.peak, uint32(len(d.level)))
		d.level, d.below = d.below, d.level[:0]
	}
	if d.frame%trimFrames == 0 {
		d.trim()
	}
}

// trimFrames is how long the room for wide levels is kept unused.
const trimFrames = 128

func (d *descent[L, M]) trim() {
	if max(cap(d.level), cap(d.below)) > 4*int(d.peak)+levelPart {
		d.level, d.below = nil, nil
	}
	d.peak = 0
}
