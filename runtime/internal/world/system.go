package world

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A SystemID identifies a system within a world.
type SystemID struct{ Package, Name string }

func (id SystemID) compare(other SystemID) int {
	return cmp.Or(cmp.Compare(id.Name, other.Name), cmp.Compare(id.Package, other.Package))
}

// A SystemSpec is the part of a system's declaration that decides what a world
// remembers about it.
type SystemSpec struct {
	SystemID
	Was  []string // its names in earlier saves
	Draw bool     // it is of the draw phase
	// Gated is set when it reads events under a condition that can be asked at any time.
	Gated bool

	Reads                        []*store.Type // events
	Added, Removed, Changed, Old []*store.Type
	ChangedResources             []*store.Type
}

// A SystemState is what a world remembers about one system between its runs.
// Its cursors, watches and copies last as long as the world, through resets and restores.
type SystemState struct {
	SystemStatus
	Cursors   []*event.Cursor  // as in SystemSpec.Reads
	Watches   []Watch          // one for each type in added=, removed= or changed=
	Resources []unsafe.Pointer // copies, as in SystemSpec.ChangedResources

	spec     SystemSpec
	restored bool // the last restore had something for it
	standIn  bool // spec was made up by a restore
	fromFile bool // a stand-in came from a file, so its system may have moved, or be gone
}

// A SystemStatus is the part of a system's state that an image holds as it is.
type SystemStatus struct {
	Ran     bool
	LastRun uint64 // a tick
	// Started is set once a startup system has run and its commands have been played.
	Started bool
	// Done is set once an exit or enter system has run in the change of state that is under way.
	Done bool
	// Reached is the last multiple of its every= that it has had.
	Reached time.Duration
}

// A Watch is the baseline of one component, with the filters that use it.
type Watch struct {
	*store.Baseline
	Type           *store.Type
	Added, Changed bool
}

// System returns what the world remembers about a system, which is nothing at first.
func (w *World) System(spec *SystemSpec) *SystemState {
	i, found := w.search(spec.SystemID)
	if !found {
		w.systems = slices.Insert(w.systems, i, w.newSystem(spec))
	}
	w.systems[i].spec.Draw = spec.Draw // another schedule may have had it in another phase
	return w.systems[i]
}

func (w *World) search(id SystemID) (index int, found bool) {
	return slices.BinarySearchFunc(w.systems, id, func(s *SystemState, id SystemID) int { return s.spec.compare(id) })
}

func (w *World) newSystem(spec *SystemSpec) *SystemState {
	s := &SystemState{spec: *spec}
	for _, t := range spec.Reads {
		s.Cursors = append(s.Cursors, w.Queue(t).NewCursor("system "+spec.Name))
	}
	for _, t := range slices.Concat(spec.Added, spec.Changed, spec.Removed) {
		if s.Baseline(t) == nil {
			changed := slices.Contains(spec.Changed, t)
			b := w.store.NewBaseline(t, changed || slices.Contains(spec.Old, t))
			s.Watches = append(s.Watches, Watch{b, t, slices.Contains(spec.Added, t), changed})
		}
	}
	for _, t := range spec.ChangedResources {
		s.Resources = append(s.Resources, t.Alloc(1))
	}
	return s
}

// Baseline returns the system's baseline of t, or nil.
func (s *SystemState) Baseline(t *store.Type) *store.Baseline {
	for _, w := range s.Watches {
		if w.Type == t {
			return w.Baseline
		}
	}
	return nil
}

// Listen makes the queues keep events for the system, or stop doing so.
func (s *SystemState) Listen(on bool) {
	for _, c := range s.Cursors {
		if on {
			c.Open()
		} else {
			c.Close()
		}
	}
}

func (w *World) stopListening() {
	for _, s := range w.systems {
		s.Listen(false)
	}
}

// reset leaves the baselines to the store, which resets them with the entities.
func (s *SystemState) reset() {
	s.Ran, s.Started, s.Done, s.Reached = false, false, false, 0
	for _, c := range s.Cursors {
		c.Forget()
	}
}
