package sched

import "time"

// A pacer decides whether a segment is worth the pool. Only the clock can tell:
// a system that runs once may take a nanosecond or a second, and another program
// may have the other cores. The results are the same either way.
//
// It starts on the pool. Unless runs are very short or very long, it now and then
// tries the other way for a few runs, and stays with the faster.
type pacer struct {
	inline  bool
	runs    int           // in this window or trial
	spent   time.Duration // by them
	mean    time.Duration // of a run in the last window
	trying  bool
	windows int // until the next trial
}

const (
	paceWindow = 32
	// paceTrial is how many runs a trial has. The first finds its rows in the wrong caches, and does not count.
	paceTrial = 7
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
	p.runs++
	if !p.trying || p.runs > 1 {
		p.spent += took
	}
	switch {
	case p.trying && p.runs == paceTrial:
		tried := p.spent / (paceTrial - 1)
		*p = pacer{inline: p.inline == (tried < p.mean), mean: min(tried, p.mean), windows: paceRetry}
	case p.runs == paceWindow:
		mean := p.spent / paceWindow
		if mean > 2*p.mean && p.mean > 0 {
			p.windows = 0 // the last trial was of other work
		}
		*p = pacer{inline: p.inline, mean: mean, windows: max(p.windows-1, 0)}
		settled := p.inline && p.mean < paceShort || !p.inline && p.mean > paceLong
		if p.windows == 0 && !settled {
			p.inline, p.trying = !p.inline, true
		}
	}
}
