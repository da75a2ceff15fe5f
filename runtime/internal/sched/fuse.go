package sched

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// Consecutive systems that only compute on their own rows give the same result
// in any interleaving that keeps their order within each chunk. Running all of
// them on one chunk before the next brings each page from memory once.

// A fusion is the plan of a leader and its riders.
type fusion struct {
	active bool
	turns  []turn
	starts []int  // where each chunk's turns start, and where the last end
	of     uint64 // the world's version that it is for, plus one
}

// A turn is one system's run on one of its spans.
type turn struct {
	task *task
	span int
}

// fuse sets the segment's leaders, and moves the edges of riders to them.
func (s *segment) fuse() {
	leaderOf := make([]*task, len(s.tasks))
	for i, t := range s.tasks {
		leader := t
		if i > 0 && t.fusable() && s.tasks[i-1].fusable() {
			leader = leaderOf[i-1]
			leader.riders = append(leader.riders, t)
		} else {
			s.leaders = append(s.leaders, t)
		}
		leaderOf[i] = leader
		after := t.after
		t.after = nil
		for _, earlier := range after {
			if l := leaderOf[earlier.index]; l != leader && !slices.Contains(leader.after, l) {
				leader.after = append(leader.after, l)
			}
		}
	}
}

func (t *task) fusable() bool { return t.plain && t.sys.Fusable && t.sys.Split }

func (t *task) beginFused(c *Call, firstTick uint64) {
	t.begin(c, firstTick+uint64(t.index))
	for _, r := range t.riders {
		r.begin(c, firstTick+uint64(r.index))
	}
	f := &t.fused
	if version := t.app.world.Store().Version() + 1; f.of != version {
		f.plan(t)
		f.active, f.of = true, version
	}
	t.cut(len(f.starts) - 1)
}

// plan merges the systems' spans, which are all in the world's order of chunks.
func (f *fusion) plan(leader *task) {
	f.turns, f.starts = f.turns[:0], f.starts[:0]
	f.add(leader)
	for _, r := range leader.riders {
		f.add(r)
	}
	slices.SortStableFunc(f.turns, compareTurns)
	for i, t := range f.turns {
		if i == 0 || compareTurns(f.turns[i-1], t) != 0 {
			f.starts = append(f.starts, i)
		}
	}
	f.starts = append(f.starts, len(f.turns))
}

func (f *fusion) add(t *task) {
	for i := range t.spans {
		f.turns = append(f.turns, turn{t, i})
	}
}

func compareTurns(a, b turn) int {
	return store.CompareSpans(a.task.spans[a.span], b.task.spans[b.span])
}

func (t *task) runFused(c *Call, first, end int) {
	f := &t.fused
	for _, turn := range f.turns[f.starts[first*t.stride]:f.starts[min(end*t.stride, len(f.starts)-1)]] {
		c.task, c.part, c.inChunk, c.next, c.end = turn.task, first, false, turn.span, turn.span+1
		_ = turn.task.body(c) // a fusable system returns no error
	}
}
