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
	certain := sys.Mode == model.Once && !sys.Conditional()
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

// undoes reports whether a renewal always comes between the runs of two systems: in each frame just
// before the loop, or just after the link if no system's error can end the frame there.
func (w *whole) undoes(renewer *systemFacts, r renewal, linker, looper *systemFacts) bool {
	if renewer == looper {
		return r.First
	}
	if !r.Certain || renewer == linker {
		return false
	}
	// A hook has no one place in a frame. Nor have the systems of a change of state, which may come before pre or any fixed step.
	if linker.Hook || looper.Hook || slices.ContainsFunc(w.schedules(), func(o order) bool { return o.transitional(linker) || o.transitional(looper) }) {
		return false
	}
	leads := func(o order) bool { return o.leadsTo(renewer, looper, linker) && o.runsWith(renewer, looper, linker) }
	follows := func(o order) bool {
		return o.leadsTo(linker, renewer, looper) && o.runsWith(renewer, linker, looper) && !w.mayFail(o, o[linker.System].Phase, o[renewer.System].Phase)
	}
	return !slices.ContainsFunc(w.schedules(), func(o order) bool { return o.has(looper) && !leads(o) }) ||
		!slices.ContainsFunc(w.schedules(), func(o order) bool { return o.has(linker) && !follows(o) })
}

func (o order) transitional(sys *systemFacts) bool {
	return o.has(sys) && o[sys.System].Phase.Transitional()
}

// leadsTo reports whether first comes before last in a frame, and other does not come between them.
// All three write or read one resource, so they keep the order of their indexes.
func (o order) leadsTo(first, last, other *systemFacts) bool {
	before := func(a, b *systemFacts) bool {
		x, y := o[a.System], o[b.System]
		return x != nil && y != nil && (x.Phase < y.Phase || x.Phase == y.Phase && x.index < y.index)
	}
	return before(first, last) && !(before(first, other) && before(other, last))
}

// runsWith reports whether renewer runs in each frame that sys does, and in each step if other may run in the next.
func (o order) runsWith(renewer, sys, other *systemFacts) bool {
	own, its := o[renewer.System].Phase, o[sys.System].Phase
	everyFrame := func(p model.Phase) bool { return p == model.Pre || p == model.Update || p == model.Post }
	repeated := o.has(other) && o[other.System].Phase == model.Fixed
	return own == its || everyFrame(own) && (everyFrame(its) || its == model.Fixed && !repeated)
}

// mayFail reports whether a schedule has a system that returns an error, in a range of phases.
func (w *whole) mayFail(o order, first, last model.Phase) bool {
	changesState := first <= model.Fixed && model.Fixed <= last && first != last // as it may before a step
	for name, at := range o {
		if (first <= at.Phase && at.Phase <= last || changesState && at.Phase.Transitional()) &&
			slices.ContainsFunc(w.model(name.Pkg).Systems, func(sys *model.System) bool { return sys.Name == name && sys.ReturnsError }) {
			return true
		}
	}
	return false
}
