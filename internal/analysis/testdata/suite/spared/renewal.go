package spared

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/job"
)

type grids struct{ Now, Next []float64 }

func (g *grids) step(pool *job.Pool) {
	job.For(pool, g.Next, 0, g, func(g *grids, first int, part []float64) { part[0] = g.Now[first+1] })
}

func (g *grids) renew() { g.Next = make([]float64, len(g.Next)) }

// The fields are named after when Next is made anew.
//
//ecs:resource
type Climate struct {
	Earlier, ByLooper, ByLinker                             grids
	TooEarly, Sometimes, Conditional, AfterUse, ForAllSteps grids
	Later, AfterFailure                                     grids
	Paused                                                  bool
}

func running(c Climate) bool { return !c.Paused }

//ecs:system phase=pre
func Prepare(c *Climate) {
	c.Earlier.Next = slices.Clone(c.Earlier.Now)
	c.TooEarly.renew()
	c.ForAllSteps.renew()
	if !c.Paused {
		c.Sometimes.renew()
	}
}

//ecs:system phase=pre if=running
func PrepareIfRunning(c *Climate) { c.Conditional.renew() }

//ecs:system phase=fixed
func Substep(c *Climate, pool *job.Pool) { c.ForAllSteps.step(pool) }

//ecs:system phase=fixed
func CommitSubstep(c *Climate) {
	c.ForAllSteps.Now = c.ForAllSteps.Next // want `makes Climate.ForAllSteps.Now share memory`
}

//ecs:system
func CommitFirst(c *Climate) {
	c.TooEarly.Now = c.TooEarly.Next // want `makes Climate.TooEarly.Now share memory`
}

//ecs:system
func Diffuse(c *Climate, pool *job.Pool) {
	c.ByLooper.renew()
	c.ByLooper.step(pool)
	c.Earlier.step(pool)
	c.ByLinker.step(pool)
	c.TooEarly.step(pool)
	c.Sometimes.step(pool)
	c.Conditional.step(pool)
	c.Later.step(pool)
	c.AfterFailure.step(pool)
	c.AfterUse.step(pool)
	c.AfterUse.renew()
}

//ecs:system
func Commit(c *Climate) {
	c.Earlier.Now = c.Earlier.Next
	c.ByLooper.Now = c.ByLooper.Next
	c.ByLinker.Now = c.ByLinker.Next
	c.Sometimes.Now = c.Sometimes.Next     // want `makes Climate.Sometimes.Now share memory`
	c.Conditional.Now = c.Conditional.Next // want `makes Climate.Conditional.Now share memory`
	c.AfterUse.Now = c.AfterUse.Next       // want `makes Climate.AfterUse.Now share memory`
	c.ByLinker.renew()
	c.Later.Now = c.Later.Next
	c.AfterFailure.Now = c.AfterFailure.Next // want `makes Climate.AfterFailure.Now share memory`
}

//ecs:system
func Replace(c *Climate) { c.Later.renew() }

//ecs:system phase=post
func Verify(c Climate) error { return nil }

//ecs:system phase=post
func ReplaceIfVerified(c *Climate) { c.AfterFailure.renew() }
