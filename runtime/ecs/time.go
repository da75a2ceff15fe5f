package ecs

import "time"

// Time is a system's parameter that tells the time. In the fixed phase it is
// that of the step; in startup, Delta is zero.
type Time struct {
	// Delta is the length of this frame or step, in seconds.
	Delta float32
	// Elapsed is the sum of all frames, or of all steps, up to and including this one, in seconds.
	Elapsed float64
	// Step is Delta, exactly.
	Step time.Duration
	// Frame counts the calls of Update, the running one included.
	Frame uint64
	// Tick counts the fixed steps, the running one included.
	Tick uint64
	// Alpha is how far the frame ends past its last fixed step, from 0 up to 1, for
	// blending the last two steps when drawing. It is zero in startup and fixed.
	Alpha float32
}
