package storage

import (
	"fmt"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Voice has hooks, which panic unless each add is followed by one remove of the same value.
//
//ecs:component hooks enableable
type Voice struct{ N int }

// Voices are those that have been added and not removed.
//
//ecs:resource transient
type Voices map[ecs.Entity]int

// OnAdd enters the voice in [Voices].
func (v *Voice) OnAdd(w *ecs.World, e ecs.Entity) {
	open := ecs.Resource[Voices](w)
	if _, twice := (*open)[e]; twice {
		panic(fmt.Sprintf("OnAdd of %v came twice", e))
	}
	if *open == nil {
		*open = Voices{}
	}
	(*open)[e] = v.N
}

// OnRemove takes it out again.
func (v *Voice) OnRemove(w *ecs.World, e ecs.Entity) {
	open := *ecs.Resource[Voices](w)
	if n, added := open[e]; !added || n != v.N || !ecs.Has[ID](w, e) {
		panic(fmt.Sprintf("OnRemove of %v does not match an OnAdd", e))
	}
	delete(open, e)
}
