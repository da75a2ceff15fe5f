package job

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
)

// A pad keeps its neighbours on different cache lines. It covers two lines of
// 64 bytes, as many CPUs fetch them in pairs.
type pad [128]byte

// A Pool is a set of workers. Worker 0 is the goroutine that waits for the
// work; the others are goroutines that live until [Pool.Close]. Its methods may
// be called from any goroutine.
type Pool struct {
	tenants
	workers    []worker
	loops      []atomic.Pointer[loop] // those under way; nil marks a free slot
	goroutines sync.WaitGroup
	arrived    chan struct{} // tells a blocked waiter that a job was queued
	stopped    atomic.Bool

	_ pad
	// epoch rises whenever there may be new work. Idle workers watch it alone,
	// and so leave the cache lines of the busy ones in peace.
	epoch atomic.Uint64
	_     pad

	idle    gate // for those who want work
	joining gate // for those who want others to finish
	drives  drives
	_       pad
	jobs    jobs
	_       pad
	spares  spares
}

type tenants = tenancy.Count

type worker struct {
	_      pad
	index  int
	inside atomic.Pointer[drive] // set while it may be in that source's Work
	_      pad
	queues [numPriorities]queue
	_      pad
}

// NewPool returns a pool of n workers, or of GOMAXPROCS workers if n is not
// positive. A pool of one starts no goroutine unless a job is scheduled.
func NewPool(n int) *Pool {
	if n <= 0 {
		n = runtime.GOMAXPROCS(0)
	}
	p := &Pool{
		workers: make([]worker, n),
		loops:   make([]atomic.Pointer[loop], max(n, 16)),
		arrived: make(chan struct{}, 1),
	}
	p.drives.slots = make([]drive, n)
	p.idle.init(n)
	p.joining.init(n)
	for i := range p.workers {
		p.workers[i].index = i
	}
	for i := 1; i < n; i++ {
		p.start(&p.workers[i])
	}
	return p
}

// Workers returns the number of workers, counting the goroutine that waits.
func (p *Pool) Workers() int { return len(p.workers) }

// Notify announces that a source being driven has more work ready, or is
// done. A worker to which Work has answered false does not ask again until
// then. It costs one atomic addition unless a worker is parked.
func (p *Pool) Notify() {
	p.epoch.Add(1)
	p.idle.wake()
}

// Close waits for all jobs, those that they schedule included, and then ends
// the pool's goroutines; so a job must not call it. It logs panics that reached
// no waiter. Afterwards Schedule panics, and loops and Drive use only their
// caller. Closing again does nothing.
func (p *Pool) Close() {
	for !p.jobs.open.CompareAndSwap(0, closed) && p.jobs.open.Load() >= 0 {
		if t := p.take(&p.workers[0], Background); t != nil {
			t.run(&p.workers[0])
			continue
		}
		p.joining.await(func() bool { return p.jobs.open.Load() <= 0 || p.jobs.anyQueued() })
	}
	p.stopped.Store(true)
	p.Notify()
	p.goroutines.Wait()
	p.jobs.unseen.log()
}

// start gives w a goroutine, and another if user code ends that one with
// runtime.Goexit, as a failing test does.
func (p *Pool) start(w *worker) {
	p.goroutines.Go(func() {
		defer func() {
			if !p.stopped.Load() {
				p.start(w)
			}
		}()
		p.work(w)
	})
}

func (p *Pool) work(w *worker) {
	// Worker 0 has a goroutine only in a pool of one, to run the jobs that
	// nobody waits for. All other work under that number is the caller's.
	jobsOnly := w.index == 0
	for {
		seen := p.epoch.Load()
		if !jobsOnly && (p.serve(w) || p.help(w.index, seen)) {
			continue
		}
		if t := p.take(w, Background); t != nil {
			t.run(w)
			continue
		}
		if p.stopped.Load() {
			return
		}
		p.idle.await(func() bool {
			if jobsOnly {
				return p.jobs.anyQueued() || p.stopped.Load()
			}
			return p.epoch.Load() != seen
		})
	}
}
