// Package background gives funcs to timers and jobs. No system of it waits for another's.
package background

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/ecs"
	"github.com/ecsgen/ecsgen/runtime/job"
)

//ecs:component hooks
type Fuse struct{ Lit bool }

var burnt = make(chan ecs.Entity, 9)

func (f *Fuse) OnAdd(_ *ecs.World, e ecs.Entity) {
	time.AfterFunc(time.Second, func() { burnt <- e })
	time.AfterFunc(time.Second, func() { f.Lit = true; burnt <- e }) // want `hook Fuse.OnAdd hands Fuse to time.AfterFunc, whose func may run after the call`
}

//ecs:system exclusive
func Cancels(f *Fuse) {
	context.AfterFunc(context.Background(), func() { f.Lit = false }) // want `hands Fuse to context.AfterFunc`
}

//ecs:system exclusive
func AwaitsTimer(f *Fuse) {
	done := make(chan bool)
	time.AfterFunc(time.Millisecond, func() { f.Lit = true; done <- true })
	<-done
}

var group sync.WaitGroup

//ecs:system exclusive
func LeavesGroup(f *Fuse) {
	group.Go(func() { f.Lit = true }) // want `hands Fuse to sync.WaitGroup.Go`
}

//ecs:component transient
type Trip struct {
	Job   job.Handle
	Steps int
	Found *int
}

//ecs:system exclusive
func Polls(t *Trip, pool *job.Pool) {
	if t.Job.Done() {
		t.Job.Wait()
		t.Job = pool.Schedule(func() { t.Steps = 3 }) // want `hands Trip to job.Pool.Schedule`
	}
}

//ecs:system exclusive
func PollsCopy(t *Trip, pool *job.Pool) {
	if steps, found := t.Steps, new(int); t.Job.Done() {
		t.Found, t.Job = found, pool.Schedule(func() { *found = steps })
	}
}

//ecs:system exclusive
func Spins(t *Trip, pool *job.Pool) {
	for h := pool.Schedule(func() { t.Steps = 3 }); !h.Done(); {
		time.Sleep(time.Millisecond)
	}
}

//ecs:system exclusive
func SpawnsLater(cmd *ecs.Commands, pool *job.Pool) {
	pool.ScheduleAt(job.Background, func() { cmd.Spawn(Trip{}) }) // want `hands its parameter cmd \*ecs.Commands to job.Pool.ScheduleAt`
}

//ecs:resource transient
type Loader struct{ Loaded atomic.Int64 }

//ecs:system exclusive
func Loads(l *Loader, pool *job.Pool) {
	pool.Schedule(func() { l.Loaded.Add(1) })
	time.AfterFunc(time.Second, func() { l.Loaded.Add(1) })
}
