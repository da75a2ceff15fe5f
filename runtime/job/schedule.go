package job

import (
	"fmt"
	"sync"
	"sync/atomic"
)

// A Priority decides which queued job a free worker starts next. A job that has
// started is never interrupted.
type Priority uint8

// The priorities, most urgent first.
const (
	High       Priority = iota
	Normal              // that of [Pool.Schedule]
	Background          // for work that spans frames
	numPriorities
)

// Schedule queues fn, at priority [Normal], to run once all of deps have
// finished. It runs whether or not anybody waits for it, but not if one of deps
// panicked: then it fails with the same panic. A nil fn makes a handle that
// only joins deps.
func (p *Pool) Schedule(fn func(), deps ...Handle) Handle {
	return p.ScheduleAt(Normal, fn, deps...)
}

// ScheduleAt is [Pool.Schedule] at the given priority.
func (p *Pool) ScheduleAt(priority Priority, fn func(), deps ...Handle) Handle {
	if priority >= numPriorities {
		panic(fmt.Sprintf("job: there is no priority %d; use High, Normal or Background", priority))
	}
	if p.jobs.open.Add(1) < 0 {
		panic("job: Schedule called on a closed pool; schedule jobs before Close")
	}
	if len(p.workers) == 1 {
		p.jobs.lone.Do(func() { p.start(&p.workers[0]) })
	}
	t := &task{pool: p, fn: fn, priority: priority}
	if len(deps) > 0 {
		t.deps = make([]*task, 0, len(deps))
	}
	for _, d := range deps {
		if d.task != nil {
			t.deps = append(t.deps, d.task)
		}
	}
	// The extra count holds t back until all its dependencies know of it.
	t.pending.Store(int64(len(t.deps)) + 1)
	for _, d := range t.deps {
		if !d.addDependent(t) {
			t.pending.Add(-1)
		}
	}
	t.release(p.current())
	return Handle{t}
}

// A task is a scheduled job.
type task struct {
	pool     *Pool
	fn       func()
	priority Priority
	pending  atomic.Int64 // it is queued when this reaches zero
	claimed  atomic.Bool  // by the one goroutine that runs it
	finished atomic.Bool
	failure  *Panic // final once finished is set

	mu         sync.Mutex
	deps       []*task // dropped at the finish, so that a handle holds no history
	settled    int     // deps[:settled] are known to have finished
	dependents []*task
	done       chan struct{} // made for the first waiter that blocks
}

func (t *task) claim() bool { return t.claimed.CompareAndSwap(false, true) }

// addDependent has t release d when it finishes, or reports false if it has finished.
func (t *task) addDependent(d *task) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.finished.Load() {
		return false
	}
	t.dependents = append(t.dependents, d)
	return true
}

// release takes one count off pending. The worker may be another pool's.
func (t *task) release(w *worker) {
	if t.pending.Add(-1) == 0 && !t.claimed.Load() {
		t.pool.enqueue(&t.pool.workers[w.index%len(t.pool.workers)], t)
	}
}

// run runs and finishes t, which the caller has claimed, and whose dependencies
// have finished.
func (t *task) run(w *worker) {
	returned := false
	defer func() {
		if !returned {
			t.failure = capture(recover())
			t.pool.jobs.unseen.add(t.failure)
		}
		t.finish(w)
	}()
	for _, d := range t.deps {
		if t.failure == nil {
			t.failure = d.failure
		}
	}
	if t.failure == nil && t.fn != nil {
		t.pool.setCurrent(w)
		t.fn()
	}
	returned = true
}

func (t *task) finish(w *worker) {
	t.mu.Lock()
	t.finished.Store(true)
	dependents, done := t.dependents, t.done
	t.fn, t.deps, t.dependents = nil, nil, nil
	t.mu.Unlock()
	for _, d := range dependents {
		d.release(w)
	}
	if done != nil {
		close(done)
	}
	if t.pool.jobs.open.Add(-1) == 0 {
		t.pool.joining.wake()
	}
}
