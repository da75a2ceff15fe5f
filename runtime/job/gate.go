package job

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Waking a parked goroutine takes tens of microseconds, which is longer than
// most gaps in a frame's work, so a waiter spins first.
const (
	spinTime      = 200 * time.Microsecond
	pollsPerRound = 512 // about 10 µs; the clock is read, and the CPU offered, once a round
	maxRounds     = 128 // ends the spin where the clock is coarse or fake
	crowdedRounds = 8
)

// A gate is a place to wait for a condition on atomic variables. Whoever makes
// the condition true calls wake afterwards.
type gate struct {
	workers int
	// crowded is set when there are more workers than may run at once. Spinning
	// would then keep the CPU from the very goroutine that is awaited.
	crowded atomic.Bool
	parked  atomic.Bool
	_       pad
	mu      sync.Mutex
	woken   sync.Cond
	_       pad
}

func (g *gate) init(workers int) {
	g.workers = workers
	g.woken.L = &g.mu
	g.measure()
}

// measure brings crowded up to date, as GOMAXPROCS can change. It counts a pool
// of one as crowded, since any wait there involves a second goroutine.
func (g *gate) measure() {
	g.crowded.Store(g.workers == 1 || g.workers > runtime.GOMAXPROCS(0))
}

// await returns once ready has reported true.
func (g *gate) await(ready func() bool) {
	if g.spin(ready) {
		return
	}
	g.measure()
	g.mu.Lock()
	defer g.mu.Unlock()
	for {
		// The flag goes up before the check, and wake reads it after the
		// change, so at least one side sees the other.
		g.parked.Store(true)
		if ready() {
			return
		}
		g.woken.Wait()
	}
}

func (g *gate) spin(ready func() bool) bool {
	if g.crowded.Load() {
		for range crowdedRounds {
			if ready() {
				return true
			}
			runtime.Gosched()
		}
		return false
	}
	var start time.Time
	for round := range maxRounds {
		for range pollsPerRound {
			if ready() {
				return true
			}
			pause()
		}
		if round == 0 {
			start = time.Now()
		} else if time.Since(start) > spinTime {
			break
		}
		runtime.Gosched()
	}
	return false
}

func (g *gate) wake() {
	if g.parked.Load() {
		g.mu.Lock()
		g.parked.Store(false)
		g.mu.Unlock()
		g.woken.Broadcast()
	}
}
