package world

import "time"

// Time is ecs.Time, which documents it.
type Time struct {
	Delta   float32
	Elapsed float64
	Step    time.Duration
	Frame   uint64
	Tick    uint64
	Alpha   float32
}

// A Clock is a world's time. It counts in whole nanoseconds, so that it never drifts.
type Clock struct {
	Frame, Tick  uint64
	Delta        time.Duration // of the last frame
	Elapsed      time.Duration
	FixedElapsed time.Duration
	Owed         time.Duration // not yet spent on fixed steps
}

// StartFrame begins a frame of length dt.
func (c *Clock) StartFrame(dt time.Duration) {
	c.Frame++
	c.Delta = dt
	c.Elapsed += dt
	c.Owed += dt
}

// LimitSteps drops the time that is owed beyond so many fixed steps, so that
// slow steps cannot make each frame longer than the last.
func (c *Clock) LimitSteps(step time.Duration, limit int) {
	if c.Owed/step > time.Duration(limit) {
		c.Owed = time.Duration(limit)*step + c.Owed%step
	}
}

// StartStep begins a fixed step, and returns its time.
func (c *Clock) StartStep(step time.Duration) Time {
	c.Tick++
	c.FixedElapsed += step
	return c.At(step, c.FixedElapsed)
}

// FrameTime returns the time of the last frame, given the length of a fixed step.
func (c *Clock) FrameTime(step time.Duration) Time {
	t := c.At(c.Delta, c.Elapsed)
	// Rounding to float32 must not reach 1.
	t.Alpha = min(float32(float64(c.Owed%step)/float64(step)), 1-1.0/(1<<24))
	return t
}

// At returns the time of a phase that lasts for delta and ends at elapsed.
func (c *Clock) At(delta, elapsed time.Duration) Time {
	return Time{Delta: float32(delta.Seconds()), Elapsed: elapsed.Seconds(), Step: delta, Frame: c.Frame, Tick: c.Tick}
}
