package spared

import "github.com/ecsgen/ecsgen/runtime/job"

//ecs:state
type Season uint8

const (
	Summer Season = iota
	Winter
)

// The fields are named after what may keep Next from being made anew in time.
//
//ecs:resource
type Ocean struct {
	Nothing, In, Every, Enter, Exit grids
	LinkedOnEntry, LoopOnEntry      grids
	FailedEntry                     grids
}

//ecs:system phase=pre
func Flood(o *Ocean) {
	o.Nothing.renew()
	o.LinkedOnEntry.renew()
}

//ecs:system phase=pre in=Winter
func FloodInWinter(o *Ocean) { o.In.renew() }

//ecs:system phase=pre every=1s
func FloodSeldom(o *Ocean) { o.Every.renew() }

//ecs:system exit=Winter
func Thaw(o *Ocean) { o.Exit.renew() }

//ecs:system enter=Winter
func Freeze(o *Ocean, pool *job.Pool) error {
	o.Enter.renew()
	o.LoopOnEntry.step(pool)
	return nil
}

//ecs:system enter=Summer
func Warm(o *Ocean) {
	o.LinkedOnEntry.Now = o.LinkedOnEntry.Next // want `makes Ocean.LinkedOnEntry.Now share memory`
}

//ecs:system phase=pre
func Churn(o *Ocean, pool *job.Pool) { o.FailedEntry.step(pool) }

//ecs:system phase=pre
func EbbEarly(o *Ocean) {
	o.FailedEntry.Now = o.FailedEntry.Next // want `makes Ocean.FailedEntry.Now share memory`
}

//ecs:system
func FloodLate(o *Ocean) { o.FailedEntry.renew() }

//ecs:system in=Summer every=1s
func Flow(o *Ocean, pool *job.Pool) {
	o.Nothing.step(pool)
	o.In.step(pool)
	o.Every.step(pool)
	o.Enter.step(pool)
	o.Exit.step(pool)
	o.LinkedOnEntry.step(pool)
}

//ecs:system
func Ebb(o *Ocean) {
	o.Nothing.Now = o.Nothing.Next
	o.In.Now = o.In.Next                   // want `makes Ocean.In.Now share memory`
	o.Every.Now = o.Every.Next             // want `makes Ocean.Every.Now share memory`
	o.Enter.Now = o.Enter.Next             // want `makes Ocean.Enter.Now share memory`
	o.Exit.Now = o.Exit.Next               // want `makes Ocean.Exit.Now share memory`
	o.LoopOnEntry.Now = o.LoopOnEntry.Next // want `makes Ocean.LoopOnEntry.Now share memory`
}
