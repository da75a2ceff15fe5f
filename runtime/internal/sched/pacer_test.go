package sched

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// inlineShare returns the share of many runs that a pacer has inline, given what each way takes.
func inlineShare(p *pacer, inline, pool time.Duration) float64 {
	const runs = 100 * paceWindow
	n := 0
	for range runs {
		if p.inline {
			n++
			p.record(inline)
		} else {
			p.record(pool)
		}
	}
	return float64(n) / runs
}

func TestPacerFindsTheFasterWay(t *testing.T) {
	const µs = time.Microsecond
	assert.Greater(t, inlineShare(new(pacer), µs, 5*µs), 0.98)
	assert.Greater(t, inlineShare(new(pacer), 10*µs, 15*µs), 0.9)
	assert.Less(t, inlineShare(new(pacer), 40*µs, 25*µs), 0.1)
	assert.Less(t, inlineShare(new(pacer), 800*µs, 450*µs), 0.005)
	assert.Greater(t, inlineShare(new(pacer), 150*µs, 250*µs), 0.9, "as when another program has the second core")
	assert.Zero(t, inlineShare(new(pacer), 2000*µs, 1000*µs))
}

func TestPacerLeavesInlineAfterOneLongRun(t *testing.T) {
	p := &pacer{inline: true}
	p.record(time.Millisecond)
	assert.False(t, p.inline)
}

func TestPacerSoonTriesThePoolWhenTheWorkGrows(t *testing.T) {
	p := &pacer{inline: true, usual: 10 * time.Microsecond, windows: paceRetry}
	for range paceWindow {
		p.record(100 * time.Microsecond)
	}
	assert.False(t, p.inline)
}

func TestPacerStaysOnThePoolThoughSomeRunsStall(t *testing.T) {
	p := new(pacer)
	for i := range paceWindow {
		p.record([]time.Duration{100 * time.Microsecond, 100 * time.Microsecond, 4 * time.Millisecond}[i%3])
	}
	assert.Less(t, inlineShare(p, 150*time.Microsecond, 100*time.Microsecond), 0.02)
}

// sharedShare is inlineShare on a pool that apps share.
func sharedShare(p *pacer, inline, pool time.Duration) float64 {
	p.start(true)
	return inlineShare(p, inline, pool)
}

func TestPacerWakesASharedPoolOnlyForLongRuns(t *testing.T) {
	const µs = time.Microsecond
	assert.Equal(t, 1.0, sharedShare(new(pacer), 100*µs, 30*µs), "though the pool is faster")
	assert.Less(t, sharedShare(new(pacer), 400*µs, 150*µs), 0.05)
	assert.Less(t, sharedShare(new(pacer), 5000*µs, 1000*µs), 0.002)

	p := new(pacer)
	sharedShare(p, 5000*µs, 1000*µs)
	assert.Greater(t, sharedShare(p, 20*µs, 10*µs), 0.8, "a room that has emptied")
	assert.True(t, p.small)
	for range 10 {
		p.record(10 * time.Millisecond)
		p.record(20 * µs)
	}
	assert.True(t, p.small, "single stalls")

	p.start(false)
	assert.Less(t, inlineShare(p, 100*µs, 30*µs), 0.1, "the last app on the pool")
}
