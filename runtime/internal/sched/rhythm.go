package sched

import (
	"math/bits"
	"time"
)

// A rhythm tells a window's loop from a headless one, for a pause to suit it. A
// window's loop calls Draw, and spends time outside the app between two draws,
// on the screen and on input. In doubt the answer is Hold: that can freeze a
// window until the pause ends, whereas Skip can cost a headless run its frames.
type rhythm struct {
	left   time.Duration // when the last call ended; 0 before the first
	away   time.Duration // spent outside the app since the last Draw
	rested uint8         // for each of the last draws, whether away had reached windowRest
	draws  int           // how many bits of rested count
	frames int           // calls of Update and Step, up to patience
}

const (
	windowRest = 200 * time.Microsecond
	// enoughDraws settle the question; so do patience frames without them.
	enoughDraws = 3
	patience    = 64
)

func (r *rhythm) arrive(call callKind, now time.Duration) {
	if r.left != 0 {
		r.away += now - r.left
	}
	switch call {
	case drawCall:
		if r.rested <<= 1; r.away >= windowRest {
			r.rested |= 1
		}
		r.away, r.draws = 0, min(r.draws+1, 8)
	case updateCall, stepCall:
		r.frames = min(r.frames+1, patience)
	}
}

// manner returns Hold or Skip, or Auto if it has not seen enough.
func (r *rhythm) manner(drew bool) Manner {
	switch {
	case drew && r.draws < enoughDraws && r.frames < patience:
		return Auto
	case 2*bits.OnesCount8(r.rested) > r.draws:
		return Skip
	}
	return Hold
}
