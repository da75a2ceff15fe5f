package job

import (
	"math"
	"sync"
	"sync/atomic"
)

// closed is the value of jobs.open once the pool takes no more jobs. It stays
// negative whatever refused calls add to it.
const closed = math.MinInt64

// jobs is the pool's account of its queues.
type jobs struct {
	// here tells a job's goroutine which worker it is. Go has no goroutine-local
	// storage, but a sync.Pool gives back what was last put in on the same CPU.
	// A wrong answer costs only locality.
	here   sync.Pool
	lone   sync.Once // starts the goroutine of a pool of one
	unseen unseen
	_      pad
	open   atomic.Int64                // scheduled and not finished
	queued [numPriorities]atomic.Int64 // at least the entries in the queues
}

func (j *jobs) anyQueued() bool {
	for i := range j.queued {
		if j.queued[i].Load() > 0 {
			return true
		}
	}
	return false
}

// current returns the worker that the calling goroutine most likely is.
func (p *Pool) current() *worker {
	w, ok := p.jobs.here.Get().(*worker)
	if !ok {
		return &p.workers[0]
	}
	p.jobs.here.Put(w)
	return w
}

func (p *Pool) setCurrent(w *worker) {
	p.jobs.here.Get()
	p.jobs.here.Put(w)
}

// enqueue offers t, whose dependencies have finished, to the workers.
func (p *Pool) enqueue(w *worker, t *task) {
	p.jobs.queued[t.priority].Add(1)
	if dropped := w.queues[t.priority].push(t); dropped > 0 {
		p.jobs.queued[t.priority].Add(-dropped)
	}
	p.Notify()
	p.joining.wake()
	select {
	case p.arrived <- struct{}{}:
	default:
	}
}

// take claims the most urgent job down to priority least: the newest in w's own
// queue, or else the oldest in another's. It returns nil if there is none.
func (p *Pool) take(w *worker, least Priority) *task {
	for priority := High; priority <= least; priority++ {
		queued := &p.jobs.queued[priority]
		for i := 0; i < len(p.workers) && queued.Load() > 0; {
			t := p.workers[(w.index+i)%len(p.workers)].queues[priority].pop(i == 0)
			if t == nil {
				i++
				continue
			}
			queued.Add(-1)
			if t.claim() {
				return t
			}
		}
	}
	return nil
}

// A queue is a double-ended ring of jobs. A waiter claims a job without taking
// it out, so an entry may be spent.
type queue struct {
	mu        sync.Mutex
	ring      []*task // its length is zero or a power of two
	head, len int
}

func (q *queue) at(i int) **task { return &q.ring[(q.head+i)&(len(q.ring)-1)] }

// push adds t as the newest entry, and returns how many spent ones it dropped.
func (q *queue) push(t *task) (dropped int64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.len > 0 && (*q.at(q.len - 1)).claimed.Load() {
		q.len--
		*q.at(q.len) = nil
		dropped++
	}
	if q.len == len(q.ring) {
		ring := make([]*task, max(2*q.len, 16))
		n := copy(ring, q.ring[q.head:])
		copy(ring[n:], q.ring[:q.head])
		q.ring, q.head = ring, 0
	}
	*q.at(q.len) = t
	q.len++
	return dropped
}

// pop removes the newest or the oldest entry. It returns nil if there is none.
func (q *queue) pop(newest bool) *task {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.len == 0 {
		return nil
	}
	q.len--
	slot := q.at(q.len)
	if !newest {
		slot = q.at(0)
		q.head = (q.head + 1) & (len(q.ring) - 1)
	}
	t := *slot
	*slot = nil
	return t
}
