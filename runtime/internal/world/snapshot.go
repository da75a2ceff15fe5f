package world

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A SystemImage is what a world remembers about one system. Its parts go by
// type, so that it still fits a system whose declaration has changed.
type SystemImage struct {
	Package, Name      string
	Ran, Started, Draw bool
	LastRun            uint64
	Cursors            []event.CursorImage
	Baselines          []store.BaselineImage
	Resources          []store.Value
}

func (m *SystemState) check(use shape.Use) (err error) {
	for _, c := range m.Cursors {
		err = cmp.Or(err, c.Check(use))
	}
	for _, w := range m.Watches {
		err = cmp.Or(err, w.Check(use))
	}
	return err // a resource in changed= holds no references
}

func (m *SystemState) capture(img *SystemImage, k *store.Keeper) {
	*img = SystemImage{
		m.spec.Package, m.spec.Name, m.Ran, m.Started, m.draw, m.LastRun,
		img.Cursors[:0], img.Baselines[:0], img.Resources[:0],
	}
	for _, c := range m.Cursors {
		img.Cursors = append(img.Cursors, c.Capture(k))
	}
	for _, w := range m.Watches {
		w.Capture(store.Next(&img.Baselines), k)
	}
	for i, t := range m.spec.ChangedResources {
		img.Resources = append(img.Resources, store.Value{Type: t, Ptr: k.Keep(t, m.Resources[i], 1).First})
	}
}

// restore keeps m's cursors, baselines and copies, since tasks point at them.
func (m *SystemState) restore(img *SystemImage, k *store.Keeper) {
	m.Ran, m.Started, m.LastRun = img.Ran, img.Started, img.LastRun
	for _, c := range m.Cursors {
		from := event.CursorImage{Closed: true}
		if i := slices.IndexFunc(img.Cursors, func(o event.CursorImage) bool { return o.Type == c.Type() }); i >= 0 {
			from = img.Cursors[i]
		}
		c.Restore(from, k)
	}
	for _, w := range m.Watches {
		var from *store.BaselineImage
		if i := slices.IndexFunc(img.Baselines, func(o store.BaselineImage) bool { return o.Type == w.Type }); i >= 0 {
			from = &img.Baselines[i]
		}
		w.Restore(from, k)
	}
	for i, t := range m.spec.ChangedResources {
		if j := slices.IndexFunc(img.Resources, func(o store.Value) bool { return o.Type == t }); j >= 0 {
			k.Give(t, m.Resources[i], store.Values{First: img.Resources[j].Ptr, Len: 1})
		} else {
			t.Zero(m.Resources[i])
		}
	}
}

// A restored world may remember a system that no app has brought yet. It must
// still hear of events and deaths until one does, so a stand-in system gets a
// live state, which the real one inherits.

func (img *SystemImage) standIn() *SystemSpec {
	s := &SystemSpec{SystemID: SystemID{img.Package, img.Name}, Draw: img.Draw}
	for _, c := range img.Cursors {
		s.Reads = append(s.Reads, c.Type)
	}
	for _, b := range img.Baselines {
		if s.Added = append(s.Added, b.Type); b.HasValues {
			s.Old = append(s.Old, b.Type)
		}
	}
	for _, r := range img.Resources {
		s.ChangedResources = append(s.ChangedResources, r.Type)
	}
	return s
}

// CheckSystems returns an error if a system remembers a value that cannot be saved.
func (w *World) CheckSystems(use shape.Use) (err error) {
	for _, m := range w.systems {
		err = cmp.Or(err, m.check(use))
	}
	return err
}

// CaptureSystems appends an image of each system that remembers anything, by name.
func (w *World) CaptureSystems(images *[]SystemImage, k *store.Keeper, scratch *[]*SystemState) {
	sorted := (*scratch)[:0]
	for _, m := range w.systems {
		if m.Ran || m.Started || len(m.Cursors) > 0 {
			sorted = append(sorted, m)
		}
	}
	slices.SortFunc(sorted, func(a, b *SystemState) int {
		return cmp.Or(cmp.Compare(a.spec.Name, b.spec.Name), cmp.Compare(a.spec.Package, b.spec.Package))
	})
	for _, m := range sorted {
		m.capture(store.Next(images), k)
	}
	clear(sorted)
	*scratch = sorted
}

// RestoreSystems ends a restore: it makes the systems what their images were, and tells the app.
func (w *World) RestoreSystems(images []SystemImage, k *store.Keeper) {
	for _, m := range w.systems {
		m.restored = false
		if m.standIn {
			w.forget(m)
		}
	}
	// A system whose package has moved goes by its name, unless another has a better claim.
	var strays []*SystemImage
	for i := range images {
		from := &images[i]
		if m := w.systems[SystemID{from.Package, from.Name}]; m != nil {
			m.restore(from, k)
			m.restored = true
		} else {
			strays = append(strays, from)
		}
	}
	for _, from := range strays {
		m := w.System(from.standIn())
		m.standIn, m.restored, m.movable = true, true, k.Shallow
		m.restore(from, k)
	}
	var blank SystemImage
	for _, m := range w.systems {
		if !m.restored {
			m.restore(&blank, k)
		}
	}
	if len(strays) > 0 {
		w.inherit()
	}
	if w.app != nil {
		w.stopListening()
		w.app.Restart()
	}
}

// inherit gives the systems of the schedule what their stand-ins remember.
func (w *World) inherit() {
	var moved []*SystemSpec
	for _, spec := range w.schedule {
		switch m := w.systems[spec.SystemID]; {
		case m != nil && m.standIn:
			w.succeed(m, spec)
		case m == nil || !m.restored && !m.Ran:
			moved = append(moved, spec)
		}
	}
	for _, system := range moved {
		var heirless []*SystemState
		for _, m := range w.systems {
			if m.standIn && m.movable && m.spec.Name == system.Name {
				heirless = append(heirless, m)
			}
		}
		if len(heirless) == 1 {
			w.succeed(heirless[0], system)
		}
	}
}

func (w *World) succeed(standIn *SystemState, s *SystemSpec) {
	var img SystemImage
	k := &store.Keeper{Shallow: true}
	standIn.capture(&img, k)
	w.forget(standIn)
	m := w.System(s)
	m.restore(&img, k)
	m.restored = true
}

func (w *World) forget(m *SystemState) {
	m.Listen(false)
	for _, watch := range m.Watches {
		watch.Close()
	}
	delete(w.systems, m.spec.SystemID)
}
