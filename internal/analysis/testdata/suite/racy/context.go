package racy

import "github.com/ecsgen/ecsgen/runtime/job"

//ecs:resource
type Ripples struct{ Now, Next []float32 }

//ecs:system
func Spread(r *Ripples, pool *job.Pool) {
	job.For(pool, r.Next, 0, r.Now, func(now []float32, first int, part []float32) {
		part[0] = now[max(first-1, 0)]
	})
}

//ecs:system
func Settle(r *Ripples) {
	r.Now = r.Next // want `makes Ripples.Now share memory with Ripples.Next`
}
