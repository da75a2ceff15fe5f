package sched

// reachMultiple reports whether the time of the task's phase has come to another multiple of every=, and uses
// that up. It goes by what the system has seen, and not by the length of the frame, since a failure
// may keep a frame from reaching the system, and Draw may be called any number of times for one frame.
func (t *task) reachMultiple() bool {
	if t.app.alone { // App.Run uses up nothing
		return true
	}
	period, clock := t.sys.Every, t.app.world.Clock()
	elapsed := clock.Elapsed
	if t.phase == fixed {
		elapsed = clock.FixedElapsed
	}
	if elapsed/period == t.state.Reached/period {
		return false
	}
	t.state.Reached = elapsed - elapsed%period
	return true
}
