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

//ecs:system exclusive
func CallsOff(f *Fuse) {
	watchdog := time.AfterFunc(time.Minute, func() { f.Lit = true })
	defer watchdog.Stop()
}

//ecs:system exclusive
func Stops(f *Fuse) {
	stop := context.AfterFunc(context.Background(), func() { f.Lit = true })
	defer stop()
}

var delay *time.Timer

//ecs:system exclusive
func Debounces(f *Fuse) {
	delay.Stop()
	delay = time.AfterFunc(time.Second, func() { f.Lit = true }) // want `hands Fuse to time.AfterFunc`
}

//ecs:system exclusive
func SpinsOnFlag(f *Fuse, pool *job.Pool) {
	var done atomic.Bool
	pool.Schedule(func() { f.Lit = true; done.Store(true) })
	for !done.Load() {
	}
}

//ecs:trust it only waits
func wait(h job.Handle) { h.Wait() }

//ecs:system exclusive
func WaitsInTrust(f *Fuse, pool *job.Pool) { wait(pool.Schedule(func() { f.Lit = true })) }

//ecs:system exclusive
func ReadsWhatIsWritten(f *Fuse, pool *job.Pool) {
	pool.Schedule(func() { println(f.Lit) }) // want `hands Fuse to job.Pool.Schedule`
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
type Loader struct {
	Loaded            atomic.Int64
	Mu                sync.Mutex
	Job               job.Handle
	Bytes, Unreported int
}

//ecs:system exclusive
func Loads(l *Loader, pool *job.Pool) {
	pool.Schedule(func() { l.Loaded.Add(1) })
	time.AfterFunc(time.Second, func() { l.Loaded.Add(1) })
}

//ecs:system exclusive
func Races(l *Loader, pool *job.Pool) {
	pool.Schedule(func() { l.Bytes++ }) // want `hands Loader to job.Pool.Schedule, whose func writes it after the call, while system Reports may use it`
}

//ecs:system exclusive
func Reports(l *Loader) { println(l.Bytes) }

//ecs:system exclusive phase=startup
func WritesUnusedField(l *Loader, pool *job.Pool) { pool.Schedule(func() { l.Unreported++ }) }

//ecs:system exclusive
func Locks(l *Loader, pool *job.Pool) {
	pool.Schedule(func() { l.Mu.Lock(); l.Bytes++; l.Mu.Unlock() })
}

//ecs:system exclusive
func Publishes(l *Loader, pool *job.Pool) { pool.Schedule(func() { l.Bytes++; l.Loaded.Add(1) }) }

//ecs:system exclusive
func Sends(l *Loader, pool *job.Pool) { pool.Schedule(func() { l.Bytes++; burnt <- ecs.Entity{} }) }

//ecs:system exclusive
func KeepsHandle(l *Loader, pool *job.Pool) { l.Job = pool.Schedule(func() { l.Bytes++ }) }

var loading context.Context

//ecs:system exclusive
func EndsContext(l *Loader, pool *job.Pool) {
	ctx, cancel := context.WithCancel(context.Background())
	loading = ctx
	pool.Schedule(func() { l.Bytes++; cancel() })
}
