package solve

import (
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// An append writes only to a slice that has room. So a footprint tells which
// memory is made with none, and which may be given some.

// noteResults records that a library function may return a shorter slice than it was given.
func (s *solver) noteResults(f *frame) {
	if s.Footprint != nil && f.summary == nil && f.name.Pkg != "" && !library.IsRuntime(f.name.Pkg) {
		for _, result := range f.all(f.fn.Results) {
			s.reslices = append(s.reslices, event{addr: result})
		}
	}
}

// findResized lists the memory whose slices may change their length.
func (t *tracer) findResized() {
	t.resized = map[*object]bool{}
	listed := map[Place]bool{}
	list := func(places *[]Place, e event) {
		for _, p := range e.pointers() {
			t.resized[p.obj] = true
			if place := placeOf(p); p.obj.root != nil && !listed[place] {
				listed[place], *places = true, append(*places, place)
			}
		}
	}
	for _, e := range t.reslices {
		list(&t.Footprint.Resliced, e)
	}
	for _, e := range t.events {
		if e.op.Hint == ir.Append {
			list(&t.Footprint.Appended, e)
		}
	}
}

// size returns [Link.Size] for a reference.
func (t *tracer) size(r ref) ir.Hint {
	switch {
	case r.obj.alloc == nil:
	case r.obj.alloc.Hint == ir.Empty || !t.resized[r.obj] && !r.loose && t.identify(r.obj).store == 0:
		return r.obj.alloc.Hint
	}
	return ir.NoHint
}
