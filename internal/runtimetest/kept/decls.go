//go:generate go tool ecsgen

// Package kept declares what is easily lost on the way through a snapshot or a file:
// memory that values share, and what is remembered of systems that are renamed or deleted.
package kept

import (
	"maps"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/ecs"
)

// Stats is copied through a pointer.
type Stats struct{ N int }

// Clone copies the stats.
func (s *Stats) Clone() *Stats { return new(*s) }

// A Rig can be copied only as a whole. Art is never written, so Clone leaves it.
type Rig struct {
	Age    int
	Weight *int
	Ammo   []int
	Names  map[string]*int
	Counts map[int]int
	Any    any
	Art    []int
}

// Clone copies the rig, and expects it to have a weight.
func (r Rig) Clone() Rig {
	r.Weight, r.Ammo, r.Names = new(*r.Weight), slices.Clone(r.Ammo), maps.Clone(r.Names)
	r.Counts = maps.Clone(r.Counts)
	for name, n := range r.Names {
		r.Names[name] = new(*n)
	}
	if n, ok := r.Any.(*int); ok {
		r.Any = new(*n)
	}
	return r
}

// Refs has each sort of reference.
type Refs struct {
	Ints   []int
	Lists  [][]int
	Grid   [][2]int
	Counts map[int]int
	Named  map[int][]int
	Stats  *Stats
	All    []Stats
	Rigs   []Rig
	Nodes  []Node
}

// A Node is of a tree, and may keep its numbers in itself.
type Node struct {
	Kids  []Node
	Links map[int]Node
	Ints  []int
	Room  [2]int `ecs:"transient"`
}

type (
	// Holder is a component with references.
	//
	//ecs:component
	Holder struct{ Refs }
	// Rigged has its references under a Clone method.
	//
	//ecs:component
	Rigged struct{ Rig Rig }
	// Owner has references that no other value can have.
	//
	//ecs:component
	Owner struct {
		Ints []int `ecs:"owned"`
	}
	// Pocket is a buffer's element with references.
	//
	//ecs:buffer inline=1
	Pocket struct{ Ints []int }
	// Parcel is an event with references.
	//
	//ecs:event
	Parcel struct{ Refs Refs }
	// Depot is a resource with references, and with memory that they may lead to.
	//
	//ecs:resource
	Depot struct {
		Refs
		Ring [4]int
		Best Stats
	}

	// Window is left out of saves.
	//
	//ecs:resource transient
	Window struct{ Width int }
	// Tally counts the runs of the systems.
	//
	//ecs:resource
	Tally struct{ Built, Furnished, Resized, Moved, Heard int }
	// Spot is watched.
	//
	//ecs:component
	Spot struct{ X int }
	// Knock is an event.
	//
	//ecs:event
	Knock struct{}
)

//ecs:system phase=startup was=erect,old.construct,example.com/far/away.assemble
func build(t *Tally) { t.Built++ }

//ecs:system phase=startup was=Tally.decorate
func (t *Tally) furnish() { t.Furnished++ }

//ecs:system changed=Window
func resize(t *Tally) { t.Resized++ }

//ecs:system changed=Spot was=notice
func watch(_ Spot, t *Tally) { t.Moved++ }

//ecs:system was=hearken
func hear(in ecs.EventReader[Knock], t *Tally) { t.Heard += in.Len() }
