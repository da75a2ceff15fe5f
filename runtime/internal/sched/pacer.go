package sched

import (
	"slices"
	"time"
)

// A pacer decides whether a segment is worth the pool. Only the clock can tell:
// a system that runs once may take a nanosecond or a second, and another program
// may have the other cores. The results are the same either way.
//
// It starts on the pool. Unless runs are very short or very long, it now and then
// tries the other way, and stays with the faster. It goes by medians, since one
// stalled run says nothing of the next.
type pacer struct {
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
)

var epoch = time.Now()

func (p *pacer) start() time.Duration { return time.Since(epoch) }

func (p *pacer) stop(start time.Duration) { p.record(time.Since(epoch) - start) }

func (p *pacer) record(took time.Duration) {
	if p.inline && took > paceLong {
		*p = pacer{windows: paceRetry}
		return
	}
	p.times[p.runs] = took
	p.runs++
	if p.runs == paceWindow || p.runs == inlineTrial && p.trying && p.inline {
		slices.Sort(p.times[:p.runs])
		p.decide(p.times[p.runs/2])
	}
}

// decide ends a window or a trial.
func (p *pacer) decide(median time.Duration) {
	if p.trying {
		*p = pacer{inline: p.inline == (median < p.usual), usual: min(median, p.usual), windows: paceRetry}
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
