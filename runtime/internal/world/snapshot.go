package world

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/ecsgen/ecsgen/runtime/internal/event"
	"github.com/ecsgen/ecsgen/runtime/internal/shape"
	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// A SystemImage is what a world remembers about one system. Its parts go by
// type, so that it still fits a system whose declaration has changed.
type SystemImage struct {
	SystemID
	SystemStatus
	Draw      bool
	Cursors   []event.CursorImage
	Baselines []store.BaselineImage
	Resources []store.Value

	fromFile bool // as in SystemState
}

// CheckSystems returns an error if a system remembers a value that cannot be saved.
// A resource in changed= always can be, as it holds no references.
func (w *World) CheckSystems(use shape.Use) (err error) {
	for _, s := range w.systems {
		for _, c := range s.Cursors {
			err = cmp.Or(err, c.Check(use))
		}
		for _, watch := range s.Watches {
			err = cmp.Or(err, watch.Check(use))
		}
	}
	return err
}

// CaptureSystems appends an image of each system that remembers anything, by name.
func (w *World) CaptureSystems(images *[]SystemImage, arena *store.ValueArena) {
	for _, s := range w.systems {
		if s.Ran || s.Started || s.Done || s.Reached != 0 || len(s.Cursors) > 0 {
			s.capture(store.Next(images), arena)
		}
	}
}

func (s *SystemState) capture(img *SystemImage, arena *store.ValueArena) {
	*img = SystemImage{s.spec.SystemID, s.SystemStatus, s.spec.Draw, img.Cursors[:0], img.Baselines[:0], img.Resources[:0], s.fromFile}
	for _, c := range s.Cursors {
		img.Cursors = append(img.Cursors, c.Capture(arena))
	}
	for _, w := range s.Watches {
		w.Capture(store.Next(&img.Baselines), arena)
	}
	for i, t := range s.spec.ChangedResources {
		img.Resources = append(img.Resources, arena.CaptureWhole(t, s.Resources[i]))
	}
}

// restore keeps the cursors, baselines and copies, since the app points at them.
func (s *SystemState) restore(img *SystemImage, arena *store.ValueArena) {
	s.SystemStatus = img.SystemStatus
	for _, c := range s.Cursors {
		from := event.CursorImage{CursorStatus: event.CursorStatus{Closed: true}}
		if i := slices.IndexFunc(img.Cursors, func(o event.CursorImage) bool { return o.Type == c.Type() }); i >= 0 {
			from = img.Cursors[i]
		}
		c.Restore(from, arena)
	}
	for _, w := range s.Watches {
		var from *store.BaselineImage
		if i := slices.IndexFunc(img.Baselines, func(o store.BaselineImage) bool { return o.Type == w.Type }); i >= 0 {
			from = &img.Baselines[i]
		}
		w.Restore(from, arena)
	}
	for i, t := range s.spec.ChangedResources {
		if j := slices.IndexFunc(img.Resources, func(o store.Value) bool { return o.Type == t }); j >= 0 {
			t.Copy(s.Resources[i], img.Resources[j].Ptr)
		} else {
			t.Zero(s.Resources[i])
		}
	}
}

// RestoreSystems ends a restore: it makes the systems what their images were, and tells the app.
//
// An image may be of a system that no app has brought yet. That must still hear
// of events and deaths until one does, so a stand-in gets a live state, which
// the real system inherits.
func (w *World) RestoreSystems(images []SystemImage, arena *store.ValueArena) {
	for _, s := range slices.Backward(w.systems) {
		s.restored = false
		if s.standIn {
			w.forget(s)
		}
	}
	if arena.Shallow {
		images = w.adopt(images)
	}
	strays := false
	for i := range images {
		img := &images[i]
		s := w.find(img.SystemID)
		if s == nil {
			s, strays = w.System(img.standIn()), true
			s.standIn, s.fromFile = true, img.fromFile
		}
		s.restore(img, arena)
		s.restored = true
	}
	for _, s := range w.systems {
		if !s.restored {
			s.restore(&SystemImage{}, arena)
		}
	}
	if strays && w.app != nil {
		w.inherit()
	}
	if w.app != nil {
		w.stopListening()
		w.app.Restart()
	}
}

// adopt fits the systems of a file to this world, and leaves out those that the program has lost.
// That a startup system has run is kept until an app comes, as this may be a tool that has none.
func (w *World) adopt(images []SystemImage) (kept []SystemImage) {
	for _, img := range images {
		s := w.find(img.SystemID)
		if s == nil && !w.wanted(img.SystemID) {
			if !img.Started {
				continue
			}
			img = SystemImage{SystemID: img.SystemID, SystemStatus: img.SystemStatus}
		}
		// A file holds nothing of a transient resource, so what the system has seen of one stays as it is.
		for i, r := range img.Resources {
			if r.Type.Flags&store.Transient != 0 {
				img.Resources[i].Ptr = w.lastSeen(s, r.Type)
			}
		}
		img.fromFile = true
		kept = append(kept, img)
	}
	slices.SortStableFunc(kept, func(a, b SystemImage) int { return a.compare(b.SystemID) })
	return slices.CompactFunc(kept, func(a, b SystemImage) bool { return a.SystemID == b.SystemID })
}

// lastSeen returns the system's copy of a resource, or the resource if it has none. s may be nil.
func (w *World) lastSeen(s *SystemState, t *store.Type) unsafe.Pointer {
	if s != nil && s.Ran {
		if i := slices.Index(s.spec.ChangedResources, t); i >= 0 {
			return s.Resources[i]
		}
	}
	return w.store.Resource(t)
}

func (w *World) find(id SystemID) *SystemState {
	if i, found := w.search(id); found {
		return w.systems[i]
	}
	return nil
}

func (img *SystemImage) standIn() *SystemSpec {
	spec := &SystemSpec{SystemID: img.SystemID, Draw: img.Draw}
	for _, c := range img.Cursors {
		spec.Reads = append(spec.Reads, c.Type)
	}
	for _, b := range img.Baselines {
		spec.Added = append(spec.Added, b.Type)
		if b.HasValues || b.HasLinks {
			spec.Old = append(spec.Old, b.Type)
		}
	}
	for _, r := range img.Resources {
		spec.ChangedResources = append(spec.ChangedResources, r.Type)
	}
	return spec
}
