package solve

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// report turns the events of a solved query into effects.
func (s *solver) report() []Effect {
	s.excuseOwnState()
	r := reporter{solver: s, parts: map[*frame][]ref{}}
	if s.SetUp {
		r.footprint()
		return nil
	}
	s.findLocks()
	s.addPublishedAccesses()
	for _, e := range s.events {
		r.event(e)
	}
	for _, e := range s.reads {
		for loop := e.frame.loop; loop != nil; loop = loop.loop {
			r.read(e, loop)
		}
	}
	r.reportSync()
	if s.Footprint != nil {
		r.footprint()
	}
	return r.effects
}

type reporter struct {
	*solver
	effects []Effect
	parts   map[*frame][]ref // what each parallel loop writes through its parts
}

func (r *reporter) emit(e event, effect Effect) {
	effect.site, effect.Phrase = e.site, cmp.Or(e.Phrase, Phrase{Text: e.op.Text})
	effect.Guessed = e.deep
	if e.op.Code == ir.OpStore {
		effect.Assigned = e.op.Expr
	}
	r.work++
	r.effects = append(r.effects, effect)
}

func (r *reporter) event(e event) {
	if !e.kind.HasPlace() {
		r.emit(e, Effect{Kind: e.kind})
		return
	}
	if e.addr == nil {
		return
	}
	if e.deep {
		r.reach(e.addr.refs, true, func(f reached) { r.access(e, f.ref) })
		return
	}
	var kept []Effect
	searched := e.value == nil || e.frame.trusted
	for _, p := range e.addr.refs {
		r.work++
		if r.exhausted() {
			return
		}
		p = p.pointer()
		p.off += e.path
		if e.kind != ir.Keep {
			r.access(e, p)
		}
		if p.obj.root == nil {
			continue
		}
		if !searched {
			searched = true
			r.reach(e.value.refs, false, func(k reached) {
				if k.obj.root != nil {
					kept = append(kept, Effect{Kind: ir.Keep, Kept: placeOf(k.ref), Route: k.route, Boxed: k.boxed})
				}
			})
		}
		for _, k := range kept {
			k.Place = placeOf(p)
			r.emit(e, k)
		}
	}
}

func (r *reporter) access(e event, p ref) {
	place := placeOf(p)
	if place.Origin != Local || e.kind == ir.AtomicWrite {
		r.emit(e, Effect{Kind: e.kind, Place: place, Guards: r.guards(e.site, p), Locked: e.frame.locksNearby()})
	}
	if e.kind != ir.Write || place.Origin == Trusted || place.Origin == Outside || p.obj.closure != nil || p.obj.boxed != nil {
		return
	}
	for loop := e.frame.loop; loop != nil; loop = loop.loop {
		if p.owner.of(loop) {
			r.parts[loop] = append(r.parts[loop], p)
		} else if !p.obj.frame.within(loop) && !r.guardedInLoop(e.site, p, loop) {
			r.emit(e, Effect{Kind: ir.SharedWrite, Place: place})
			return
		}
	}
}

func (r *reporter) read(e event, loop *frame) {
	for _, p := range e.addr.refs {
		p = p.pointer()
		// Two slices that are exchanged stay distinct, though each may then be either.
		if p.owner.of(loop) || p.apart == loop || p.swapped {
			continue
		}
		r.work += len(r.parts[loop])
		if slices.ContainsFunc(r.parts[loop], func(w ref) bool {
			return !w.swapped && r.sameMemory(w.obj, p.obj) && ir.Overlap(w.off, p.off+e.path)
		}) {
			r.emit(e, Effect{Kind: ir.SharedRead, Place: placeOf(p)})
		}
	}
}

func (r *reporter) sameMemory(a, b *object) bool {
	if a == b || r.Aliased == nil || a.root == nil || b.root == nil || a.root == b.root {
		return a == b
	}
	x, y := placeOf(ref{obj: a}), placeOf(ref{obj: b})
	return x.Trail == y.Trail && r.Aliased(x, y)
}

// reached is a reference that some value leads to.
type reached struct {
	ref
	route Trail
	boxed ir.Name
}

// reach calls visit for each reference among refs, and in the local memory that
// they lead to. If all is set it goes on through other memory too.
func (r *reporter) reach(refs []ref, all bool, visit func(reached)) {
	type visited struct {
		obj     *object
		at, off ir.Path
		route   Trail
	}
	seen := map[visited]bool{}
	var queue []reached
	for _, p := range refs {
		queue = append(queue, reached{ref: p})
	}
	for ; len(queue) > 0 && !r.exhausted(); queue = queue[1:] {
		f := queue[0]
		at := f.at
		f.ref = f.pointer()
		r.work++
		// Where the search ends, each way that leads behind a reference counts, as less may be kept there.
		first, ends := visited{obj: f.obj, at: at, off: f.off}, f.obj.root != nil && !all
		way := first
		if ends {
			way.route = f.route
		}
		if seen[way] {
			continue
		}
		seen[first], seen[way] = true, true
		if f.route == "" && at == "" && f.boxed == (ir.Name{}) && f.obj.boxed != nil && f.obj.boxed.Kind == ir.NamedType {
			f.boxed = f.obj.boxed.Name
		} else {
			f.route += Trail(at + "*")
		}
		visit(f)
		if ends {
			continue
		}
		for _, inner := range f.obj.content.refs {
			if inner, ok := inner.selected(f.off); ok {
				queue = append(queue, reached{inner, f.route, f.boxed})
			}
		}
	}
}
