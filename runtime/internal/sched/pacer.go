package sched

import (
	"slices"
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/tenancy"
)

// A pacer decides whether a segment is worth the pool. Only the clock can tell:
// a system that runs once may take a nanosecond or a second, and another program
// may have the other cores. The results are the same either way.
//
// It starts on the pool. Unless runs are very short or very long, it now and then
// tries the other way, and stays with the faster. It goes by medians, since one
// stalled run says nothing of the next.
//
// Where apps share a pool, what counts is the processor time of them all. There
// it starts inline, and stays so while runs are too short to be worth waking workers for.
type pacer struct {
	shared bool // the pool was, at the last run that was timed
	small  bool // it is inline because of that
	rest   int  // how many runs go untimed before the next
	long   int  // runs in a row, while small, that were not short

	inline, trying bool
	runs           int // in this window or trial
	times          [paceWindow]time.Duration
	usual          time.Duration // in the last window
	windows        int           // until the next trial
}

const (
	paceWindow = 32
	// inlineTrial is how many runs a trial off the pool has. One on it has a whole window, as the workers must wake.
	inlineTrial = 7
	// paceRetry is how many windows lie between two trials.
	paceRetry = 16
	// A run longer than paceLong stays on the pool, where a trial would show as a hitch. One shorter than paceShort never gains from it.
	paceLong  = 500 * time.Microsecond
	paceShort = 4 * time.Microsecond
	// paceRest is how many runs go untimed after a small one that reading the clock would slow.
	paceRest = 15
	// paceOutgrown is how many long runs in a row end being small. Fewer may be cold, or have been preempted.
	paceOutgrown = 3
)

var epoch = time.Now()

// takeRest uses up one of the runs that are to be inline and untimed, and reports whether there was one.
func (p *pacer) takeRest() bool {
	if p.rest == 0 {
		return false
	}
	p.rest--
	return true
}

func (p *pacer) start(shared bool) time.Duration {
	if shared != p.shared {
		*p = pacer{shared: shared, small: shared, inline: shared}
	}
	return time.Since(epoch)
}

func (p *pacer) stop(start time.Duration) { p.record(time.Since(epoch) - start) }

func (p *pacer) record(took time.Duration) {
	if p.small {
		p.recordSmall(took)
		return
	}
	if p.inline && took > paceLong {
		*p = pacer{shared: p.shared, windows: paceRetry}
		return
	}
	p.times[p.runs] = took
	p.runs++
	if p.runs == paceWindow || p.runs == inlineTrial && p.trying && p.inline {
		slices.Sort(p.times[:p.runs])
		p.decide(p.times[p.runs/2])
	}
}

func (p *pacer) recordSmall(took time.Duration) {
	if took > tenancy.WorthWaking {
		p.long++
		if p.long == paceOutgrown {
			*p = pacer{shared: true}
		}
		return
	}
	p.long = 0
	if took < tenancy.WorthWaking/8 {
		p.rest = paceRest
	}
}

// decide ends a window or a trial.
func (p *pacer) decide(median time.Duration) {
	if p.shared && p.inline && median < tenancy.WorthWaking {
		*p = pacer{shared: true, small: true, inline: true}
		return
	}
	if p.trying {
		*p = pacer{shared: p.shared, inline: p.inline == (median < p.usual), usual: min(median, p.usual), windows: paceRetry}
		return
	}
	if median > 2*p.usual && p.usual > 0 {
		p.windows = 0 // the last trial was of other work
	}
	p.runs, p.usual, p.windows = 0, median, max(p.windows-1, 0)
	settled := p.inline && median < paceShort || !p.inline && median > paceLong
	if p.windows == 0 && !settled {
		p.inline, p.trying = !p.inline, true
	}
}
