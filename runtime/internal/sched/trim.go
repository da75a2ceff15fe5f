package sched

import (
	"slices"

	"github.com/ecsgen/ecsgen/runtime/arena"
	"github.com/ecsgen/ecsgen/runtime/internal/scratch"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// trimFrames is how long memory must lie idle before it is given back. Work that
// comes round more often than that allocates nothing.
const trimFrames = 128

// countFrame comes at the end of Update and Step.
func (a *App) countFrame() {
	a.untrimmed++
	if a.untrimmed == trimFrames {
		a.untrimmed = 0
		a.world.TrimIdle()
	}
}

// Trim implements world.App. For a system that calls Shrink, it keeps what the frame may be using.
func (a *App) Trim(how store.Trimming, stale bool) {
	inUse := how == store.All && a.running
	for _, t := range a.tasks {
		if stale {
			for _, v := range t.views {
				v.Trim()
			}
		}
		if !inUse {
			t.trimRows(how)
			t.trimOutputs(how)
		}
	}
	if inUse {
		return
	}
	for _, c := range a.calls {
		c.Walk = store.Walk{}
		if how == store.All {
			*c.arena = arena.Arena{}
		} else {
			scratch.Trim(c.arena)
		}
	}
}

// trimRows gives back what the task keeps for each chunk or lost entity.
func (t *task) trimRows(how store.Trimming) {
	if t.rows == nil {
		return
	}
	t.rows.Refresh()
	t.refreshSpans()
	if t.selective {
		t.spans = t.spans[:0]
	}
	n := max(len(t.spans), t.peak)
	t.spans, t.lost, t.peak = store.Trimmed(t.spans, n, how), store.Trimmed(t.lost[:0], n, how), 0
	clear(t.spans[len(t.spans):cap(t.spans)]) // or they would keep the records of dead chunks
	t.masks = surplusDropped(t.masks, n, how)
	for i := range t.partials {
		t.partials[i] = surplusDropped(t.partials[i], n, how)
	}
	t.visited = store.Trimmed(t.visited, n, how)
}

func (t *task) trimOutputs(how store.Trimming) {
	t.outputs, t.peakUsed = surplusDropped(t.outputs, t.peakUsed, how), 0
	for _, o := range t.outputs {
		o.commands.Trim(how)
		for i := range o.outboxes {
			o.outboxes[i].Trim(how)
		}
	}
}

// surplusDropped returns a list of reusable things, of which n were needed lately, without the rest if those are many.
func surplusDropped[T any](s []T, n int, how store.Trimming) []T {
	const few = 16
	switch {
	case how == store.All:
		return nil
	case len(s) > 2*n+few:
		return slices.Clone(s[:n])
	}
	return s
}
