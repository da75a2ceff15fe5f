package tour

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Health is what hits take away.
//
//ecs:component
type Health int

// Hit is an event.
//
//ecs:event
type Hit struct {
	Target ecs.Entity
	Damage Health
}

// Died is an event.
//
//ecs:event
type Died struct{ Entity ecs.Entity }

// Hurt reads one kind of event and sends another.
//
//ecs:system
func Hurt(hits ecs.EventReader[Hit], healths ecs.LookupRW[Health], deaths *ecs.EventWriter[Died]) {
	for hit := range hits.All() {
		if h := healths.Mut(hit.Target); h != nil && *h > 0 {
			*h -= hit.Damage
			if *h <= 0 {
				deaths.Send(Died{hit.Target})
			}
		}
	}
}

// Mesh names a model.
//
//ecs:component
type Mesh string

// Instances is an index of entities by mesh. Its three systems keep it up to
// date, whoever changes a Mesh, and do work only for what changed.
//
//ecs:resource
type Instances map[Mesh][]ecs.Entity

// Add enters an entity that has gained a Mesh.
//
//ecs:system phase=post added=Mesh
func (in *Instances) Add(e ecs.Entity, m Mesh) {
	if *in == nil {
		*in = Instances{}
	}
	(*in)[m] = append((*in)[m], e)
}

// Drop takes out an entity that has lost its Mesh, or died.
//
//ecs:system phase=post removed=Mesh
func (in *Instances) Drop(e ecs.Entity, old ecs.Old[Mesh]) {
	(*in)[old.Value] = slices.DeleteFunc((*in)[old.Value], func(o ecs.Entity) bool { return o == e })
}

// Refile moves an entity whose Mesh is now another.
//
//ecs:system phase=post changed=Mesh
func (in *Instances) Refile(e ecs.Entity, m Mesh, old ecs.Old[Mesh]) {
	in.Drop(e, old)
	in.Add(e, m)
}

// Radius is what Area follows.
//
//ecs:component
type Radius float32

// Area is worked out only for chunks in which a Radius may have been written.
//
//ecs:component
type Area struct {
	Value   float32
	Updates int
}

// Resize skips the chunks that nobody wrote.
//
//ecs:system touched=Radius
func Resize(a *Area, r Radius) {
	a.Value = 3.14 * float32(r*r)
	a.Updates++
}
