package sched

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

// A clock counts in whole nanoseconds, so that it never drifts.
type clock struct {
	frame, tick  uint64
	delta        time.Duration // of the last frame
	elapsed      time.Duration
	fixedElapsed time.Duration
	owed         time.Duration // not yet spent on fixed steps
}

func (c *clock) startFrame(dt time.Duration) {
	c.frame++
	c.delta = dt
	c.elapsed += dt
	c.owed += dt
}

// takeSteps returns how many fixed steps are due. Time beyond the limit is
// dropped, so that slow steps cannot make each frame longer than the last.
func (c *clock) takeSteps(step time.Duration, limit int) int {
	due := c.owed / step
	c.owed %= step
	return int(min(due, time.Duration(limit)))
}

func (c *clock) startStep(step time.Duration) Time {
	c.tick++
	c.fixedElapsed += step
	return c.at(step, c.fixedElapsed)
}

func (c *clock) frameTime(step time.Duration) Time {
	t := c.at(c.delta, c.elapsed)
	// Rounding to float32 must not reach 1.
	t.Alpha = min(float32(float64(c.owed%step)/float64(step)), 1-1.0/(1<<24))
	return t
}

func (c *clock) at(delta, elapsed time.Duration) Time {
	return Time{Delta: float32(delta.Seconds()), Elapsed: elapsed.Seconds(), Step: delta, Frame: c.frame, Tick: c.tick}
}
