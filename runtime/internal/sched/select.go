package sched

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/entity"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A selection is what a task's change filters pick for one run. All of it is
// picked before the first call, so the run's own writes cannot add to it.
type selection struct {
	selective       bool // the system has a change filter
	onlyResources   bool // all of them are on resources
	resourceChanged bool
	watched         []unsafe.Pointer // as in System.ChangedResources
	masks           []*store.Mask
	lost            []entity.Entity
	losers          []*store.Baseline
}

func (t *task) bindSelection() {
	s := t.sys
	onRows := len(t.state.Watches)+len(s.Touched) > 0
	t.selective = onRows || len(s.ChangedResources) > 0
	t.onlyResources = t.selective && !onRows
	for _, typ := range s.ChangedResources {
		t.watched = append(t.watched, t.app.world.Store().Resource(typ))
	}
	for _, typ := range s.Removed {
		t.losers = append(t.losers, t.state.Baseline(typ))
	}
}

// bindRows makes the query of the rows, and has the change filters follow the same entities.
func (t *task) bindRows() {
	rows := t.sys.rowFilter()
	t.rows = t.app.world.Store().NewQuery(rows)
	if rows.SeesDisabled() {
		for _, w := range t.state.Watches {
			w.SeeDisabled()
		}
	}
}

// rowFilter returns Rows, which lets disabled entities pass if a change filter names their tag.
func (s *System) rowFilter() store.Filter {
	f := *s.Rows
	f.WithDisabled = f.WithDisabled || slices.ContainsFunc(slices.Concat(s.Added, s.Removed, s.Changed, s.Touched), (*store.Type).Disables)
	return f
}

func (t *task) noteResources() {
	t.resourceChanged = false
	for i, typ := range t.sys.ChangedResources {
		if !t.state.Ran || !typ.SameBits(t.state.Resources[i], t.watched[i]) {
			t.resourceChanged = true
		}
	}
}

func (t *task) selectRows() {
	if len(t.losers) > 0 {
		t.lost = t.lost[:0]
		for i, b := range t.losers {
			t.lost = b.Lost(t.lost, t.losers[:i])
		}
		t.peak = max(t.peak, len(t.lost))
		return
	}
	t.spans = t.rows.Spans(t.spans[:0])
	t.peak = max(t.peak, len(t.spans))
	switch {
	case t.resourceChanged:
	case len(t.state.Watches) > 0:
		t.selectExactly()
	case t.state.Ran:
		t.spans = slices.DeleteFunc(t.spans, t.untouched)
	}
}

func (t *task) untouched(s store.Span) bool {
	for _, typ := range t.sys.Touched {
		if s.Touched(typ, t.state.LastRun) {
			return false
		}
	}
	return true
}

func (t *task) selectExactly() {
	kept, clean := t.spans[:0], false
	for _, s := range t.spans {
		if len(kept) == len(t.masks) {
			t.masks = append(t.masks, new(store.Mask))
		}
		mask := t.masks[len(kept)]
		if !clean {
			*mask, clean = store.Mask{}, true
		}
		for _, w := range t.state.Watches {
			if w.Select(s, mask, w.Added, w.Changed) {
				clean = false
			}
		}
		if !clean {
			kept = append(kept, s.Only(mask))
		}
	}
	t.spans = kept
}

func (t *task) commitSelection() {
	for _, w := range t.state.Watches {
		w.Commit(t.lease.Tick)
	}
	for i, typ := range t.sys.ChangedResources {
		typ.Copy(t.state.Resources[i], t.watched[i])
	}
	t.state.Ran, t.state.LastRun = true, t.lease.Tick
}
