package sched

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

func (m *memory) check(use shape.Use) (err error) {
	for _, c := range m.cursors {
		err = cmp.Or(err, c.Check(use))
	}
	for _, w := range m.watches {
		err = cmp.Or(err, w.Check(use))
	}
	return err // a resource in changed= holds no references
}

func (m *memory) capture(img *SystemImage, k *store.Keeper) {
	*img = SystemImage{
		m.system.Package, m.system.Name, m.ran, m.started, m.draw, m.lastRun,
		img.Cursors[:0], img.Baselines[:0], img.Resources[:0],
	}
	for _, c := range m.cursors {
		img.Cursors = append(img.Cursors, c.Capture(k))
	}
	for _, w := range m.watches {
		w.Capture(store.Next(&img.Baselines), k)
	}
	for i, t := range m.system.ChangedResources {
		img.Resources = append(img.Resources, store.Value{Type: t, Ptr: k.Keep(t, m.resources[i], 1).First})
	}
}

// restore keeps m's cursors, baselines and copies, since tasks point at them.
func (m *memory) restore(img *SystemImage, k *store.Keeper) {
	m.ran, m.started, m.lastRun = img.Ran, img.Started, img.LastRun
	for _, c := range m.cursors {
		from := event.CursorImage{Closed: true}
		if i := slices.IndexFunc(img.Cursors, func(o event.CursorImage) bool { return o.Type == c.Type() }); i >= 0 {
			from = img.Cursors[i]
		}
		c.Restore(from, k)
	}
	for _, w := range m.watches {
		var from *store.BaselineImage
		if i := slices.IndexFunc(img.Baselines, func(o store.BaselineImage) bool { return o.Type == w.typ }); i >= 0 {
			from = &img.Baselines[i]
		}
		w.Restore(from, k)
	}
	for i, t := range m.system.ChangedResources {
		if j := slices.IndexFunc(img.Resources, func(o store.Value) bool { return o.Type == t }); j >= 0 {
			k.Give(t, m.resources[i], store.Values{First: img.Resources[j].Ptr, Len: 1})
		} else {
			t.Zero(m.resources[i])
		}
	}
}

// A restored world may remember a system that no app has brought yet. It must
// still hear of events and deaths until one does, so a stand-in system gets a
// live memory, which the real one inherits.

func (img *SystemImage) standIn() *System {
	s := &System{Package: img.Package, Name: img.Name}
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

func (w *World) restoreMemories(img *Image) {
	for _, m := range w.memories {
		if m.restored = false; m.standIn {
			w.forget(m)
		}
	}
	// A system whose package has moved goes by its name, unless another has a better claim.
	var strays []*SystemImage
	for i := range img.Systems {
		from := &img.Systems[i]
		if m := w.memories[systemID{from.Package, from.Name}]; m != nil {
			m.restore(from, &img.Keeper)
			m.restored = true
		} else {
			strays = append(strays, from)
		}
	}
	for _, from := range strays {
		m := w.memoryOf(from.standIn())
		m.standIn, m.restored, m.draw, m.movable = true, true, from.Draw, img.Shallow
		m.restore(from, &img.Keeper)
	}
	var blank SystemImage
	for _, m := range w.memories {
		if !m.restored {
			m.restore(&blank, &img.Keeper)
		}
	}
	if len(strays) > 0 && w.app != nil {
		w.inherit(w.app.schedule)
	}
}

// inherit gives the systems of s what their stand-ins remember.
func (w *World) inherit(s *Schedule) {
	var moved []*System
	for _, nodes := range s.phases() {
		for _, n := range nodes {
			switch m := w.memories[n.System.key()]; {
			case m != nil && m.standIn:
				w.succeed(m, n.System)
			case m == nil || !m.restored && !m.ran:
				moved = append(moved, n.System)
			}
		}
	}
	for _, system := range moved {
		var heirless []*memory
		for _, m := range w.memories {
			if m.standIn && m.movable && m.system.Name == system.Name {
				heirless = append(heirless, m)
			}
		}
		if len(heirless) == 1 {
			w.succeed(heirless[0], system)
		}
	}
}

func (w *World) succeed(standIn *memory, s *System) {
	var img SystemImage
	k := &store.Keeper{Shallow: true}
	standIn.capture(&img, k)
	w.forget(standIn)
	m := w.memoryOf(s)
	m.restore(&img, k)
	m.restored = true
}

func (w *World) forget(m *memory) {
	m.listen(false)
	for _, watch := range m.watches {
		watch.Close()
	}
	delete(w.memories, m.system.key())
}
