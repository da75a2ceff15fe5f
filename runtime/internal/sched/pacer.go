package sched

import "time"

// A pacer decides whether a segment is worth the pool. Only the clock can tell:
// a system that runs once may take a nanosecond or a second. The results are
// the same either way.
//
// It starts on the pool. While runs are short it tries both ways, a window of
// runs at a time, and stays with the faster.
type pacer struct {
	inline  bool
	runs    int
	spent   time.Duration // in this window
	other   time.Duration // in the last window run the other way; 0 if unknown
	windows int           // since the other way was tried
}

const (
	paceWindow = 32
	// paceRetry is after how many windows the slower way is tried again.
	paceRetry = 32
	// A run longer than paceLong always gains from the pool, and one shorter than paceShort never.
	paceLong  = 200 * time.Microsecond
	paceShort = 4 * time.Microsecond
)

var epoch = time.Now()

func (p *pacer) start() time.Duration { return time.Since(epoch) }

func (p *pacer) stop(start time.Duration) { p.record(time.Since(epoch) - start) }

func (p *pacer) record(took time.Duration) {
	if p.inline && took > paceLong {
		*p = pacer{}
		return
	}
	p.spent += took
	p.runs++
	if p.runs < paceWindow {
		return
	}
	p.windows++
	mean := p.spent / paceWindow
	settled := p.inline && mean < paceShort || !p.inline && mean > paceLong/4
	if !settled && (p.other < p.spent || p.windows >= paceRetry) {
		p.inline, p.other, p.windows = !p.inline, p.spent, 0
	}
	p.runs, p.spent = 0, 0
}
