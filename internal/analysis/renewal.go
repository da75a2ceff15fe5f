package analysis

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// After h.Now = h.Next the two are one slice, but only until h.Next is made anew.
// A parallel loop need not fear a link that is always undone before the loop runs.

// A renewal is a slice in a resource that a system makes anew each time that it runs.
type renewal struct {
	At      location // of the elements
	First   bool     // before the system uses it
	Certain bool     // the system runs, just once, whenever its phase does
}

func (s *subject) renewals() (all []renewal) {
	sys, fn := s.system, s.summary(s.name.Pkg).Open().Func(s.name.Ident)
	if sys == nil || fn == nil {
		return nil
	}
	certain := sys.Mode == model.Once && len(sys.Conditions) == 0 && len(sys.ChangedResources) == 0
	for _, o := range fn.Ops {
		if o.Hint != ir.Renewed && o.Hint != ir.RenewedFirst {
			continue
		}
		if p := sys.Params[slices.Index(fn.Params, o.Src)]; p.Data.Kind == model.Resource && !p.Reduce {
			all = append(all, renewal{location{dataRoot(p.Data), solve.Trail(o.From + "*")}, o.Hint == ir.RenewedFirst, certain})
		}
	}
	return all
}

// undoneLinks returns the links to a slice that have always been undone when a system's loop writes it.
func (w *whole) undoneLinks(looper *systemFacts, slice location) map[link]bool {
	undone := map[link]bool{}
	for _, linker := range w.systems {
		between := func(renewer *systemFacts) bool {
			return slices.ContainsFunc(renewer.Footprint.Renewals, func(r renewal) bool {
				return r.At == slice && linker != looper && w.undoes(renewer, r, linker, looper)
			})
		}
		if !slices.ContainsFunc(w.systems, between) {
			continue
		}
		for _, l := range linker.Footprint.Links {
			if l.Target.Root == slice.Root && (l.Target == slice || l.Copy && strings.HasPrefix(string(slice.Trail), string(l.Target.Trail))) {
				undone[l] = true
			}
		}
	}
	return undone
}

// undoes reports whether a renewal always comes between the runs of two systems. It must come before
// the loop in the same frame, since an error may end a frame anywhere.
func (w *whole) undoes(renewer *systemFacts, r renewal, linker, looper *systemFacts) bool {
	if renewer == looper {
		return r.First
	}
	return r.Certain && renewer != linker && !slices.ContainsFunc(w.schedules(), func(o order) bool {
		return o.has(looper) && !o.leadsTo(renewer, looper, linker)
	})
}

// leadsTo reports whether each run of last comes after one of first in its frame, with none of other between them.
// All three write or read one resource, so they keep the order of their indexes.
func (o order) leadsTo(first, last, other *systemFacts) bool {
	a, b, c := o[first.System], o[last.System], o[other.System]
	before := func(x, y *orderedSystem) bool { return x.phase < y.phase || x.phase == y.phase && x.index < y.index }
	if a == nil || !before(a, b) || c != nil && before(a, c) && before(c, b) {
		return false
	}
	everyFrame := func(x *orderedSystem) bool {
		return x.phase == model.Pre || x.phase == model.Update || x.phase == model.Post
	}
	repeated := b.phase == model.Fixed && c != nil && c.phase == model.Fixed
	return a.phase == b.phase || everyFrame(a) && (everyFrame(b) || b.phase == model.Fixed && !repeated)
}
