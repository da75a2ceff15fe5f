package inspect

import (
	"time"

	"github.com/ecsgen/ecsgen/runtime/internal/observe"
)

const (
	// windowWait is the least that a window spends on the screen and on input between two draws.
	windowWait = 200 * time.Microsecond
	// enoughDraws settle whether a loop has a window; so do enoughFrames without them.
	enoughDraws  = 3
	enoughFrames = 64
)

// guessPauseMode tells a window's loop from a headless one, for a pause to suit
// it, and lets frames proceed until it has seen enough. A window's loop calls
// Draw, and waits between draws. In doubt the answer is Hold: that can freeze a
// window until the pause ends, whereas Skip can cost a headless run its frames.
func guessPauseMode(loop observe.Loop) observe.PauseMode {
	waited := 0
	for _, wait := range loop.Waits {
		if wait >= windowWait {
			waited++
		}
	}
	switch {
	case loop.HasDrawn && len(loop.Waits) < enoughDraws && loop.Frames < enoughFrames:
		return observe.Proceed
	case 2*waited > len(loop.Waits):
		return observe.Skip
	}
	return observe.Hold
}
