package solve

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// The calls of a parallel loop may share what they update atomically, or under one mutex.

// loopGuards returns what keeps the other calls of a loop away from p: not a mutex that each call has its own of.
func (r *reporter) loopGuards(at site, p ref, loop *frame) []Guard {
	return slices.DeleteFunc(r.guards(at, p), func(g Guard) bool { return g.mutex.obj.frame.within(loop) })
}

// guardedInLoop reports whether a write holds such a mutex alone.
func (r *reporter) guardedInLoop(at site, p ref, loop *frame) bool {
	return slices.ContainsFunc(r.loopGuards(at, p, loop), func(g Guard) bool { return g.Exclusive })
}

// synchronisedInLoops reports the accesses in a parallel loop that take no part in how its calls update the memory.
func (r *reporter) synchronisedInLoops() {
	type shared struct {
		loop *frame
		obj  *object
	}
	type update struct {
		event
		off    ir.Path
		guards []Guard
	}
	updates := map[shared][]update{}
	eachShared := func(e event, visit func(shared, ref)) {
		for loop := e.frame.loop; loop != nil; loop = loop.loop {
			for _, p := range e.pointers() {
				if !p.owner.of(loop) && !p.obj.frame.within(loop) {
					visit(shared{loop, p.obj}, p)
				}
			}
		}
	}
	var writes []event
	for _, e := range r.events {
		eachShared(e, func(at shared, p ref) {
			guarded := e.kind == ir.Write && !e.frame.trusted && r.guardedInLoop(e.site, p, at.loop)
			if guarded {
				writes = append(writes, e)
			}
			if guarded || e.kind == ir.AtomicWrite {
				u := update{e, p.off, r.loopGuards(e.site, p, at.loop)}
				updates[at] = append(updates[at], u)
				r.noteTiming(e, u.guards)
			}
		})
	}
	for _, e := range slices.Concat(r.reads, writes) {
		if len(updates) == 0 || e.frame.trusted {
			continue
		}
		eachShared(e, func(at shared, p ref) {
			for _, u := range updates[at] {
				atomic := u.kind == ir.AtomicWrite
				if ir.Overlap(u.off, p.off) && !(atomic && e.readsAtomically()) && !exclude(u.guards, r.loopGuards(e.site, p, at.loop)) {
					r.emit(e, Effect{Kind: ir.SharedRead, Place: placeOf(p), OfAtomic: atomic, OfGuarded: !atomic})
					return
				}
			}
		})
	}
}

// noteTiming reports an update that a loop's calls make in an order which differs from run to run.
func (r *reporter) noteTiming(e event, guards []Guard) {
	once := slices.ContainsFunc(guards, func(g Guard) bool { return g.Once && g.Exclusive })
	if (e.kind == ir.Write && !once || e.frame.showsTiming()) && !r.Lenient {
		r.vary(e.site, Effect{Kind: ir.Varying, Phrase: Phrase{Text: ir.TakesTurns}})
	}
}

// dependsOnRow reports whether one of guards is a Once whose func reads the entity that happens to come to it first.
func (s *solver) dependsOnRow(guards []Guard) bool {
	initialises := func(g Guard) bool { return g.Once && g.Exclusive }
	i := slices.IndexFunc(guards, initialises)
	if i < 0 || s.Single == nil {
		return false
	}
	if s.byRow == nil {
		s.byRow = map[cell]bool{}
		for _, e := range s.reads {
			for _, p := range e.pointers() {
				if e.op.Dst != 0 || e.frame.summary == nil || p.obj.parent != nil || s.Single(placeOf(p)) {
					continue
				}
				for _, g := range s.guards(e.site, p) {
					s.byRow[g.mutex] = s.byRow[g.mutex] || initialises(g)
				}
			}
		}
	}
	return s.byRow[guards[i].mutex]
}
