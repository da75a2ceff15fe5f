package sched

import "slices"

// A stage is what the workers are handed: one system, or several neighbours that interleave.
//
// Systems that only compute on their own rows give the same result in any order
// that keeps theirs on each row. So a worker runs all of them on one part of the
// rows before it takes another: each page comes from memory once, and nobody
// waits between one system and the next.
type stage struct {
	tasks []*task
	// bare is the one task, if that runs once and needs nothing readied or completed.
	bare *task
	// idleAt is the world's chunk version, plus one, at which the stage was found to have nothing to do, ever.
	idleAt uint64
	cutter
	node
}

// newStages groups a segment's tasks.
func newStages(tasks []*task) []*stage {
	var stages []*stage
	stageOf := make([]*stage, len(tasks))
	for i, t := range tasks {
		if i == 0 || !t.interleaves || !tasks[i-1].interleaves {
			stages = append(stages, new(stage))
		}
		st := stages[len(stages)-1]
		st.tasks, stageOf[i] = append(st.tasks, t), st
		if t.plain && t.rows == nil && !t.sys.Rand && len(t.lookups) == 0 {
			st.bare = t
		}
		for _, earlier := range t.after {
			if e := stageOf[earlier.index]; e != st && !slices.Contains(st.after, e) {
				st.after = append(st.after, e)
			}
		}
	}
	return stages
}

// begin readies a run, and returns the number of its parts. It comes when all
// the stages that this one waits for have ended, and writes only to the stage.
func (st *stage) begin(c *Call, firstTick uint64, workers int) (parts int) {
	active, plain := false, true
	for _, t := range st.tasks {
		c.task = t
		if tick := firstTick + uint64(t.index); t.timesSetup() {
			t.during(c, Setup, func() { t.begin(c, tick) })
		} else {
			t.begin(c, tick)
		}
		active, plain = active || t.active, plain && t.plain
	}
	first := st.tasks[0]
	switch {
	case !active:
		if plain && !slices.ContainsFunc(st.tasks, (*task).stopped) {
			st.idleAt = c.app.world.Store().ChunkVersion() + 1
		}
		return 0
	case first.rows == nil || !first.sys.Split || len(first.losers) > 0:
		parts = 1
	default:
		parts = st.cut(st.tasks, workers)
	}
	if !plain {
		first.openOutputs(parts)
		first.openPartials()
	}
	return parts
}

// inlineParts returns how many of the parts to run at a time on a single goroutine.
func (st *stage) inlineParts(parts int) int {
	switch {
	case len(st.tasks) > 1:
		return st.blockParts
	case st.tasks[0].records:
		return 1
	}
	return parts
}

// following returns the tasks that come after t, which is one of the stage's.
func (st *stage) following(t *task) []*task { return st.tasks[t.index-st.tasks[0].index+1:] }

// end completes the systems that began.
func (st *stage) end(c *Call) {
	for _, t := range st.tasks {
		if t.began {
			t.end(c)
		}
	}
}
