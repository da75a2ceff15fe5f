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
	// Frame counts the calls of Update, from 1.
	Frame uint64
	// Tick counts the fixed steps, from 1.
	Tick uint64
	// Alpha is how far the frame is past the last fixed step, from 0 up to 1, for
	// blending the last two steps when drawing. It is set in update, post and draw.
	Alpha float32
}
