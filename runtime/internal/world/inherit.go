package world

import (
	"slices"
	"strings"
	"sync"

	"github.com/ecsgen/ecsgen/runtime/internal/store"
)

// declared holds the was= of each system that a schedule of the program has.
var declared sync.Map // SystemID → []string

// DeclareSystem notes that an app may yet bring the system, so that worlds keep what files say of it.
func DeclareSystem(id SystemID, was []string) { declared.Store(id, was) }

// parts splits sim.Index.Add into sim and Index.Add.
func (id SystemID) parts() (pkg, ident string) {
	pkg, ident, _ = strings.Cut(id.Name, ".")
	return pkg, ident
}

// A claim reports whether a system that gives a name in was= is the saved one.
type claim func(heir SystemID, was string, saved SystemID) bool

// claims are in order, best first.
var claims = [...]claim{
	func(heir SystemID, was string, saved SystemID) bool {
		_, ident := saved.parts()
		return was == saved.Package+"."+ident || was == ident && heir.Package == saved.Package
	},
	func(heir SystemID, was string, saved SystemID) bool {
		pkg, _ := heir.parts()
		return was == saved.Name || pkg+"."+was == saved.Name
	},
	func(_ SystemID, was string, saved SystemID) bool {
		_, ident := saved.parts()
		_, lives := declared.Load(saved)
		return was == ident && !lives
	},
}

// mayInherit reports whether the system has any claim to what was saved for another, or for itself.
func mayInherit(heir SystemID, was []string, saved SystemID) bool {
	return heir.Name == saved.Name || slices.ContainsFunc(was, func(was string) bool {
		return slices.ContainsFunc(claims[:], func(c claim) bool { return c(heir, was, saved) })
	})
}

// scheduled reports whether the present app has the system.
func (w *World) scheduled(id SystemID) bool {
	return slices.ContainsFunc(w.schedule, func(s *SystemSpec) bool { return s.SystemID == id })
}

// awaited reports whether a system that a later app could bring has a claim to what was saved.
func (w *World) awaited(saved SystemID) bool {
	for heir, was := range declared.Range {
		if heir := heir.(SystemID); mayInherit(heir, was.([]string), saved) && !w.scheduled(heir) {
			return true
		}
	}
	return false
}

// wanted reports whether a system of this app, or of a later one, has a claim to what was saved.
func (w *World) wanted(saved SystemID) bool {
	return w.awaited(saved) || slices.ContainsFunc(w.schedule, func(s *SystemSpec) bool { return mayInherit(s.SystemID, s.Was, saved) })
}

// inherit gives the systems of the schedule what their stand-ins remember. A system
// takes its own; or else that of its name in a package that has moved; or else that of
// a name in was=. What a file held for a system that the program has lost is then dropped.
func (w *World) inherit() {
	for _, spec := range w.schedule {
		if s := w.find(spec.SystemID); s != nil && s.standIn {
			w.succeed(s, spec)
		}
	}
	for _, spec := range w.schedule {
		w.bequeath(spec, func(s *SystemState) bool { return s.fromFile && s.spec.Name == spec.Name })
	}
	for _, claim := range claims {
		for _, spec := range w.schedule {
			for _, was := range spec.Was {
				w.bequeath(spec, func(s *SystemState) bool { return claim(spec.SystemID, was, s.spec.SystemID) })
			}
		}
	}
	for _, s := range slices.Backward(w.systems) {
		if s.standIn && s.fromFile && !w.awaited(s.spec.SystemID) {
			w.forget(s)
		}
	}
}

// bequeath gives a system that remembers nothing the one stand-in that answers. Between several it does not guess.
func (w *World) bequeath(heir *SystemSpec, answers func(*SystemState) bool) {
	if s := w.find(heir.SystemID); s != nil && (s.restored || s.Ran) {
		return
	}
	var found []*SystemState
	for _, s := range w.systems {
		if s.standIn && answers(s) {
			found = append(found, s)
		}
	}
	if len(found) == 1 {
		w.succeed(found[0], heir)
	}
}

func (w *World) succeed(standIn *SystemState, spec *SystemSpec) {
	var img SystemImage
	arena := &store.ValueArena{Shallow: true}
	standIn.capture(&img, arena)
	w.forget(standIn)
	s := w.System(spec)
	s.restore(&img, arena)
	s.restored = true
}

func (w *World) forget(s *SystemState) {
	s.Listen(false)
	for _, watch := range s.Watches {
		watch.Close()
	}
	i, _ := w.search(s.spec.SystemID)
	w.systems = slices.Delete(w.systems, i, i+1)
}
