package transform

import (
	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A moved3D is the top of a subtree to recompute.
//
//ecs:event
type moved3D struct {
	entity ecs.Entity
	matrix World3D
}

//ecs:resource
type descent3D struct{ descent[Local3D, World3D] }

//ecs:system phase=post added=World3D
func adopt3D(e ecs.Entity, children ecs.Related[ecs.ChildOf], locals ecs.LookupRW[Local3D]) {
	touchChildren(e, children, locals)
}

//ecs:system phase=post removed=World3D
func orphan3D(e ecs.Entity, children ecs.Related[ecs.ChildOf], locals ecs.LookupRW[Local3D]) {
	touchChildren(e, children, locals)
}

//ecs:system phase=post touched=Local3D,ecs.ChildOf
func findMoved3D(e ecs.Entity, l Local3D, world World3D, of ecs.ChildOf,
	locals ecs.Lookup[Local3D], worlds ecs.Lookup[World3D], parents ecs.Lookup[ecs.ChildOf], out *ecs.EventWriter[moved3D],
) {
	t := tree[Local3D, World3D]{locals, worlds, parents}
	if top, ok := t.topmostStale(e, of.Target, l, world); ok {
		out.Send(moved3D{top, t.expected(of.Target, l)})
	}
}

//ecs:system phase=post touched=Local3D without=ecs.ChildOf
func placeRoots3D(e ecs.Entity, l Local3D, world *World3D, children ecs.Related[ecs.ChildOf], out *ecs.EventWriter[moved3D]) {
	if m := l.Matrix(); m != *world {
		*world = m
		if children.Len(e) > 0 {
			out.Send(moved3D{e, m})
		}
	}
}

// Propagate3D writes the last world matrices of the frame. List transform
// in uses= before the packages whose post systems read them.
//
//ecs:system phase=post
func Propagate3D(tops ecs.EventReader[moved3D], d *descent3D, pool *job.Pool,
	locals ecs.Lookup[Local3D], children ecs.Related[ecs.ChildOf], worlds ecs.LookupRW[World3D],
) {
	for top := range tops.All() {
		d.level = append(d.level, placed[World3D]{entity: top.entity, matrix: top.matrix})
	}
	d.run(pool, placeLevel[Local3D, World3D], locals, children, worlds)
}
