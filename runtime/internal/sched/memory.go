package sched

import (
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A memory is what a world remembers about one system between its runs.
type memory struct {
	ran     bool
	lastRun uint64 // a tick
	// started is set once a startup system has run and its commands have been played.
	started   bool
	cursors   []*event.Cursor  // as in System.Reads
	watches   []watch          // one for each type in added=, removed= or changed=
	resources []unsafe.Pointer // copies, as in System.ChangedResources

	system   *System
	draw     bool // the system is of the draw phase
	restored bool // the last restore had something for it
	standIn  bool // system was made up by a restore
	movable  bool // it came from a file, so its package may have moved
}

// A watch is the baseline of one component, with the filters that use it.
type watch struct {
	*store.Baseline
	typ            *store.Type
	added, changed bool
}

func (w *World) memoryOf(s *System) *memory {
	m := w.memories[s.key()]
	if m != nil {
		return m
	}
	m = &memory{system: s}
	for _, t := range s.Reads {
		m.cursors = append(m.cursors, w.Queue(t).NewCursor("system "+s.Name))
	}
	for _, t := range slices.Concat(s.Added, s.Changed, s.Removed) {
		if m.baseline(t) == nil {
			changed := slices.Contains(s.Changed, t)
			b := w.store.NewBaseline(t, changed || slices.Contains(s.Old, t))
			m.watches = append(m.watches, watch{b, t, slices.Contains(s.Added, t), changed})
		}
	}
	for _, t := range s.ChangedResources {
		m.resources = append(m.resources, t.Alloc(1))
	}
	w.memories[s.key()] = m
	return m
}

func (m *memory) baseline(t *store.Type) *store.Baseline {
	for _, w := range m.watches {
		if w.typ == t {
			return w.Baseline
		}
	}
	return nil
}

// reset leaves the baselines to the store, which resets them with the entities.
func (m *memory) reset() {
	m.ran, m.started = false, false
	for _, c := range m.cursors {
		c.Forget()
	}
}
