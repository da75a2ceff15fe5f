package transform

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A moved2D is the top of a subtree to recompute.
//
//ecs:event
type moved2D struct {
	entity ecs.Entity
	matrix World2D
}

//ecs:resource
type descent2D struct{ descent[Local2D, World2D] }

//ecs:system phase=post added=World2D
func adopt2D(e ecs.Entity, children ecs.Related[ecs.ChildOf], locals ecs.LookupRW[Local2D]) {
	touchChildren(e, children, locals)
}

//ecs:system phase=post removed=World2D
func orphan2D(e ecs.Entity, children ecs.Related[ecs.ChildOf], locals ecs.LookupRW[Local2D]) {
	touchChildren(e, children, locals)
}

//ecs:system phase=post touched=Local2D,ecs.ChildOf
func findMoved2D(e ecs.Entity, l Local2D, world World2D, of ecs.ChildOf,
	locals ecs.Lookup[Local2D], worlds ecs.Lookup[World2D], parents ecs.Lookup[ecs.ChildOf], out *ecs.EventWriter[moved2D],
) {
	t := tree[Local2D, World2D]{locals, worlds, parents}
	if top, ok := t.topmostStale(e, of.Target, l, world); ok {
		out.Send(moved2D{top, t.expected(of.Target, l)})
	}
}

//ecs:system phase=post touched=Local2D without=ecs.ChildOf
func placeRoots2D(e ecs.Entity, l Local2D, world *World2D, children ecs.Related[ecs.ChildOf], out *ecs.EventWriter[moved2D]) {
	if m := l.Matrix(); m != *world {
		*world = m
		if children.Len(e) > 0 {
			out.Send(moved2D{e, m})
		}
	}
}

// Propagate2D writes the last world matrices of the frame. List transform
// in uses= before the packages whose post systems read them.
//
//ecs:system phase=post
func Propagate2D(tops ecs.EventReader[moved2D], d *descent2D, pool *job.Pool,
	locals ecs.Lookup[Local2D], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[World2D],
) {
	for top := range tops.All() {
		d.level = append(d.level, placed[World2D]{entity: top.entity, matrix: top.matrix})
	}
	d.run(pool, placeLevel[Local2D, World2D], locals, children, worlds)
}
