package sched

import "unsafe"

// A reduction holds a value for each chunk of each resource in reduce=.
// They are zero between runs.
type reduction struct {
	partials [][]unsafe.Pointer // by resource, then span
	totals   []unsafe.Pointer
	visited  []bool // by span: whether it had a row to run on
}

func (t *task) bindReduction() {
	t.reduction = reduction{partials: make([][]unsafe.Pointer, len(t.sys.Reduce))}
	for _, r := range t.sys.Reduce {
		t.totals = append(t.totals, t.app.world.Store().Resource(r.Type))
	}
}

func (t *task) openPartials() {
	if len(t.partials) == 0 {
		return
	}
	n := len(t.spans) + len(t.lost)
	// Every lost entity counts, also one that does not match.
	all := len(t.lost) > 0
	t.visited = t.visited[:0]
	for range n {
		t.visited = append(t.visited, all)
	}
	for i, r := range t.sys.Reduce {
		for len(t.partials[i]) < n {
			t.partials[i] = append(t.partials[i], r.Type.Alloc(1))
		}
	}
}

// mergePartials merges the values in chunk order, or drops them.
func (t *task) mergePartials(merge bool) {
	if len(t.visited) == 0 {
		return
	}
	defer t.zeroPartials() // also when the user's Merge panics
	for i, r := range t.sys.Reduce {
		for span, visited := range t.visited {
			if visited && merge {
				r.Merge(t.totals[i], t.partials[i][span])
			}
		}
	}
}

func (t *task) zeroPartials() {
	for i, r := range t.sys.Reduce {
		for span := range t.visited {
			r.Type.Zero(t.partials[i][span])
		}
	}
	t.visited = t.visited[:0]
}
