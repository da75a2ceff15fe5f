package sched

import (
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/internal/command"
	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
	"github.com/ecsgen/ecsgen/runtime/internal/world"
	"github.com/ecsgen/ecsgen/runtime/job"
)

// A Call gives generated code the arguments of one part of one system. Each worker has one.
type Call struct {
	_ [cacheLine]byte
	store.Walk

	app    *App
	task   *task
	part   int
	rand   world.Rand
	arena  *arena.Arena
	worker int
	_      [cacheLine]byte
}

const cacheLine = 64

// Time returns the time of the running phase.
func (c *Call) Time() world.Time { return c.app.now }

// World returns the world, for a system that takes it.
func (c *Call) World() *world.World { return c.app.world }

// Pool returns the app's workers.
func (c *Call) Pool() *job.Pool { return c.app.pool }

// Arena returns the worker's scratch memory. Generated code resets it after each call.
func (c *Call) Arena() *arena.Arena { return c.arena }

// Resource returns the i'th of System.Resources.
func (c *Call) Resource(i int) unsafe.Pointer { return c.task.resources[i] }

// Partial returns the present chunk's value of the i'th of System.Reduce.
func (c *Call) Partial(i int) unsafe.Pointer {
	c.task.visited[c.Index()] = true
	return c.task.partials[i][c.Index()]
}

// View returns the i'th of System.Queries.
func (c *Call) View(i int) store.View { return c.task.views[i] }

// Lookup returns the i'th of System.Lookups.
func (c *Call) Lookup(i int) store.Lookup { return c.task.lookups[i] }

// Related returns the i'th of System.Related.
func (c *Call) Related(i int) store.Related { return c.task.related[i] }

// Links returns the i'th of System.Links.
func (c *Call) Links(i int) store.Links { return c.task.links[i] }

// Old returns e's earlier value of the i'th of System.Old.
func (c *Call) Old(i int, e entity.Entity) unsafe.Pointer { return c.task.olds[i].Old(e) }

// Commands returns the part's recording.
func (c *Call) Commands() *command.Buffer { return &c.task.outputs[c.part].commands }

// Outbox returns the part's outbox for the i'th of System.Sends.
func (c *Call) Outbox(i int) *event.Outbox { return &c.task.outputs[c.part].outboxes[i].Outbox }

// Inbox returns the events for the i'th of System.Reads.
func (c *Call) Inbox(i int) (first unsafe.Pointer, n int) {
	in := c.task.inboxes[i]
	return in.first, in.n
}

// Rand returns the worker's generator, seeded for this run of the system and for e.
func (c *Call) Rand(e entity.Entity) *world.Rand {
	c.rand.Seed(world.EntitySeed(c.task.runKey, e))
	return &c.rand
}

// RandKey returns what the random numbers of this run of the system derive from.
func (c *Call) RandKey() uint64 { return c.task.runKey }
