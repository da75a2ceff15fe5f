package ecsimpl

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/sched"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
)

type (
	// A World is what ecs.World is made of.
	World = world.World
	// A System is a user's function with all that its declaration says.
	System = sched.System
	// A Node is a system in its place in a schedule.
	Node = sched.Node
	// An Edge makes a system wait for an earlier one.
	Edge = sched.Edge
	// A Reduction is a resource in reduce=.
	Reduction = sched.Reduction
	// A Call gives a system its arguments.
	Call = sched.Call
)

// Reduce returns the reduction of the resource R.
func Reduce[R any](d *Decl, merge func(resource, partial *R)) Reduction {
	return Reduction{Type: d, Merge: func(resource, partial unsafe.Pointer) { merge((*R)(resource), (*R)(partial)) }}
}

// ResourceAt returns the i'th of the system's resources.
func ResourceAt[R any](c *Call, i int) *R { return (*R)(c.Resource(i)) }

// Partial returns the chunk's own value of the i'th of the system's reductions.
func Partial[R any](c *Call, i int) *R { return (*R)(c.Partial(i)) }

// Old returns e's earlier value of the i'th of the system's Old types.
func Old[T any](c *Call, i int, e entity.Entity) T { return *(*T)(c.Old(i, e)) }

// Inbox returns the events of the i'th type that the system reads.
func Inbox[E any](c *Call, i int) event.Reader[E] { return event.Fixed[E](c.Inbox(i)) }

// ByName returns a package's systems by their names. Every release's output calls it for
// each package that a schedule runs, so this is also how worlds learn which systems the program has.
func ByName(systems []*System) map[string]*System {
	named := make(map[string]*System, len(systems))
	for _, s := range systems {
		named[s.Name] = s
		world.DeclareSystem(world.SystemID{Package: s.Package, Name: s.Name}, s.Was)
	}
	return named
}
