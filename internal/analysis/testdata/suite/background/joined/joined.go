// Package joined starts work in one system, and waits for it in the next.
package joined

import (
	"sync"

	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component
type Heat struct{ Now, Next float32 }

//ecs:resource transient
type Work struct {
	Jobs  []job.Handle
	Group sync.WaitGroup
}

//ecs:system exclusive
func Start(hs []Heat, work *Work, pool *job.Pool) {
	work.Jobs = append(work.Jobs, pool.Schedule(func() { hs[0].Now++ }))
	work.Group.Go(func() { hs[0].Next++ })
}

//ecs:system exclusive
func Join(work *Work) {
	for _, h := range work.Jobs {
		h.Wait()
	}
	work.Jobs = work.Jobs[:0]
	work.Group.Wait()
}

//ecs:system exclusive
func DropsHandle(h *Heat, pool *job.Pool) {
	pool.Schedule(func() { h.Now++ }) // want `hands Heat to job.Pool.Schedule`
}
