package job

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
)

// A body is the work of a loop, in numbered parts.
type body interface{ part(i int) }

// A loop hands out the parts of a body. Each worker starts on a share of its
// own, so that it meets the same data from one frame to the next, and then
// takes from the far end of the others' shares.
//
// Loops are used again, and a slow worker may still be looking at one by then.
// That is harmless: it reads body only after claiming a part, and the run that
// the part belongs to cannot end before the worker has accounted for it.
type loop struct {
	shares []share
	body   body
	long   bool // its last run on a shared pool was worth the workers
	_      pad
	left   atomic.Int64 // parts not yet accounted for
	_      pad

	mu         sync.Mutex
	failure    *Panic
	failedPart int
}

// A share is a range of unclaimed parts: its start in the low half of the word,
// its end in the high half.
type share struct {
	_     pad
	parts atomic.Uint64
}

// claim takes the first or the last part of the share.
func (s *share) claim(first bool) (part int, ok bool) {
	for {
		old := s.parts.Load()
		start, end := uint32(old), uint32(old>>32)
		switch {
		case start == end:
			return 0, false
		case first && s.parts.CompareAndSwap(old, old+1):
			return int(start), true
		case !first && s.parts.CompareAndSwap(old, old-1<<32):
			return int(end - 1), true
		}
	}
}

// run runs parts 0 to n-1 of b, and returns when all have finished. If some
// panic, the others still run, and run then panics for the lowest.
func (l *loop) run(p *Pool, b body, n int) {
	if n > math.MaxInt32 {
		panic(fmt.Sprintf("job: a loop of %d parts is too fine; use a larger part size", n))
	}
	if l.shares == nil {
		l.shares = make([]share, len(p.workers), len(p.workers)+1) // the spare is padding
	}
	l.body, l.failure = b, nil
	switch {
	case n <= 1 || len(p.workers) == 1:
		for i := range n {
			l.runPart(i)
		}
	case tenancy.Shared(&p.tenants):
		l.spreadIfLong(p, n)
	default:
		l.spread(p, 0, n)
	}
	if l.failure != nil {
		panic(l.failure)
	}
}

var clockStart = time.Now()

// spreadIfLong spares many small apps the cost of waking workers. The caller
// starts alone, and judges from the parts that it has run what the rest would take.
func (l *loop) spreadIfLong(p *Pool, n int) {
	start, done := time.Since(clockStart), 0
	for look := 1; done < n && !l.long; look *= 8 {
		for ; done < min(look, n); done++ {
			l.runPart(done)
		}
		if done < n {
			each := (time.Since(clockStart) - start) / time.Duration(done)
			l.long = each > tenancy.WorthWaking/time.Duration(n-done)
		}
	}
	if done < n {
		l.spread(p, done, n)
		l.long = time.Since(clockStart)-start > tenancy.WorthWaking
	}
}

// spread offers the parts from first up to n to all the workers.
func (l *loop) spread(p *Pool, first, n int) {
	l.left.Store(int64(n - first))
	parts, workers := uint64(n-first), uint64(len(l.shares))
	for i := range workers {
		// Rounding up gives the caller, whose share is the first, a part for sure.
		start, end := (i*parts+workers-1)/workers, ((i+1)*parts+workers-1)/workers
		l.shares[i].parts.Store((uint64(first)+end)<<32 | (uint64(first) + start))
	}
	// With every slot taken the workers have enough to do, and the caller goes alone.
	var slot *atomic.Pointer[loop]
	for i := range p.loops {
		if p.loops[i].CompareAndSwap(nil, l) {
			slot = &p.loops[i]
			p.Notify()
			break
		}
	}
	l.finish(p, slot)
}

// finish runs the caller's parts and waits for the others'. It does so even if
// a part calls runtime.Goexit, as the loop is about to be used again.
func (l *loop) finish(p *Pool, slot *atomic.Pointer[loop]) {
	drained := false
	defer func() {
		if !drained {
			l.finish(p, slot)
		}
	}()
	l.work(p, 0, nil)
	drained = true
	if slot != nil {
		slot.Store(nil)
	}
	p.joining.await(func() bool { return l.left.Load() == 0 })
}

// work runs parts until none is unclaimed or, if seen is given, until the pool
// has news since that epoch. It reports whether it ran any.
func (l *loop) work(p *Pool, worker int, seen *uint64) bool {
	var ran int64
	defer func() {
		if ran > 0 && l.left.Add(-ran) == 0 {
			p.joining.wake()
		}
	}()
	for i := range l.shares {
		s := &l.shares[(worker+i)%len(l.shares)]
		for part, ok := s.claim(i == 0); ok; part, ok = s.claim(i == 0) {
			ran++
			l.runPart(part)
			if seen != nil && p.epoch.Load() != *seen {
				return true
			}
		}
	}
	return ran > 0
}

func (l *loop) runPart(i int) {
	returned := false
	defer func() {
		if returned {
			return
		}
		failure := capture(recover())
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.failure == nil || i < l.failedPart {
			l.failure, l.failedPart = failure, i
		}
	}()
	l.body.part(i)
	returned = true
}

// help joins a loop that is under way, and reports whether it ran any part.
func (p *Pool) help(worker int, seen uint64) bool {
	for i := range p.loops {
		if l := p.loops[i].Load(); l != nil && l.work(p, worker, &seen) {
			return true
		}
	}
	return false
}

// spares holds the bodies of finished loops. A loop's arguments must be on the
// heap for other workers to see them; using a body again saves the allocation.
// Unlike a sync.Pool, it keeps them across collections.
type spares struct {
	mu     sync.Mutex
	bodies []body
}

// borrow returns a spare body of type B, or a new one.
func borrow[B any, P interface {
	*B
	body
}](p *Pool) P {
	if p == nil {
		panic("job: a loop was given a nil pool; NewPool(1) makes one that starts no goroutine")
	}
	s := &p.spares
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, b := range slices.Backward(s.bodies) {
		if b, ok := b.(P); ok {
			s.bodies = slices.Delete(s.bodies, i, i+1)
			return b
		}
	}
	return new(B)
}

func (s *spares) put(b body) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bodies = append(s.bodies, b)
}
