package analysis

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An exclusive system may start goroutines, timers and jobs, but what it is lent must not outlast its call
// in one. Where that may well be harmless, it gets only a warning.

// judgeGoroutine judges what an exclusive system hands to a goroutine. Any other
// system is told not to start one.
func (s *subject) judgeGoroutine(e solve.Effect, kept *region) verdict {
	lent := kept.role == handle || kept.role == commands || kept.role == scratch || kept.role == storage && !kept.behind(e.Kept.Trail)
	switch {
	case !s.lenient || !lent:
	case !s.isModelled(e.Func().Pkg):
		return s.judgeGoStatement(e, kept)
	case kept.data.Kind == model.Resource:
		return s.judgeBackgroundResource(e, kept)
	default:
		return s.judgeBackgroundLoan(e, kept)
	}
	return verdict{}
}

func (s *subject) judgeGoStatement(start solve.Effect, kept *region) verdict {
	if slices.ContainsFunc(s.effects, mayWait) {
		return verdict{}
	}
	v := reject("hands %s to a goroutine that it never waits for, though that is good only during the call; wait for the goroutine, or hand it a copy", kept.what)
	// The first release took a timer, a job or a context for a wait. A resource does not move, so that may have done no harm.
	starts := func(e solve.Effect) bool { return e.Kind == ir.Concurrency && s.isModelled(e.Func().Pkg) }
	if kept.data.Kind == model.Resource && (slices.ContainsFunc(s.effects, starts) || s.derivesContext()) {
		s.warn(start, v.message)
		return verdict{}
	}
	return v
}

// judgeBackgroundResource refuses a func that writes what a system uses, if nothing at all can order the two.
func (s *subject) judgeBackgroundResource(start solve.Effect, kept *region) verdict {
	starter := start.Func()
	synchronises := func(e solve.Effect) bool {
		return e.Below(starter) && (isUnknown(e) || e.Kind == ir.AtomicWrite || e.Func().Pkg == "sync/atomic" || e.Locked || len(e.Guards) > 0)
	}
	writes := s.writesBelow(starter, kept)
	if len(writes) == 0 || s.waitsHere(start) || s.tellsWhenDone(starter) || slices.ContainsFunc(s.effects, synchronises) || s.derivesContext() {
		return verdict{}
	}
	user := s.clashingSystem(starter, kept, writes)
	if user == nil {
		return verdict{}
	}
	return reject("hands %s to %s, whose func writes it after the call, while %s may use it; keep the result apart until the work is done, or use a channel, sync/atomic or a mutex",
		kept.what, s.spellName(starter), user.who)
}

// judgeBackgroundLoan judges a func that is given what may move or expire after the call.
func (s *subject) judgeBackgroundLoan(start solve.Effect, kept *region) verdict {
	starter := start.Func()
	v := reject("hands %s to %s, whose func may run after the call, though that is good only during the call; wait for it, or hand it a copy and the ecs.Entity", kept.what, s.spellName(starter))
	switch s.awaited(start) {
	case surely:
	case perhaps:
		s.warn(start, "hands "+kept.what+" to "+s.spellName(starter)+", and no system is seen to wait for it; see that it ends before another system uses "+kept.what+" or storage moves")
	case never:
		if kept.role != storage || s.writesBelow(starter, kept) != nil || s.clashingSystem(starter, kept, s.accessesBelow(starter, kept)) != nil {
			return v
		}
		s.warn(start, v.message) // it does no harm for as long as the entity stays where it is
	}
	return verdict{}
}

func (s *subject) warn(e solve.Effect, message string) {
	w := s.finding(e.Chain(), message).Error
	if s.home == s.path && !slices.ContainsFunc(s.unit.warnings, func(old model.Error) bool { return old.Pos == w.Pos && old.Msg == w.Msg }) {
		s.unit.warnings = append(s.unit.warnings, w)
	}
}

// isIn reports whether a place is in, or behind, storage of the same type as r.
func (s *subject) isIn(place solve.Place, r *region) bool {
	at := s.region(place)
	return at != nil && at.role == storage && at.data.Name == r.data.Name
}

// writesBelow returns the plain writes to kept by the funcs that starter is given. Of a component, only its own bytes count.
func (s *subject) writesBelow(starter ir.Name, kept *region) (writes []solve.Access) {
	for _, e := range s.effects {
		if e.Kind == ir.Write && e.Below(starter) && s.isIn(e.Place, kept) && (kept.data.Kind == model.Resource || !kept.behind(e.Place.Trail)) {
			writes = append(writes, solve.Access{Effect: e, AccessMode: solve.AccessMode{Writes: true}})
		}
	}
	return writes
}

// accessesBelow returns the uses of kept's own bytes by the funcs that starter is given.
func (s *subject) accessesBelow(starter ir.Name, kept *region) []solve.Access {
	return slices.DeleteFunc(slices.Clone(s.solved.Footprint.Accesses), func(a solve.Access) bool {
		return !a.Below(starter) || !s.isIn(a.Place, kept) || kept.behind(a.Place.Trail)
	})
}

// clashingSystem returns a system whose use of kept would race with one of some background accesses, or nil.
// Startup systems, and the subject's own writes, may well just prepare what the func is to read.
func (s *subject) clashingSystem(starter ir.Name, kept *region, background []solve.Access) *subject {
	if len(background) == 0 {
		return nil
	}
	for _, other := range s.neighbours() {
		if other.system.Phase == model.Startup {
			continue
		}
		for _, a := range other.solved.Footprint.Accesses {
			clashes := func(b solve.Access) bool {
				return overlap(a.Place.Trail, b.Place.Trail) && !(a.Atomic && b.Atomic) && (b.Writes || a.Writes && other.system.Name != s.system.Name)
			}
			if !a.Below(starter) && other.isIn(a.Place, kept) && slices.ContainsFunc(background, clashes) {
				return other
			}
		}
	}
	return nil
}

// overlap reports whether two trails from one root lead to the same bytes.
func overlap(a, b solve.Trail) bool {
	return a.Hops() == b.Hops() && (strings.HasPrefix(string(a), string(b)) || strings.HasPrefix(string(b), string(a)))
}

// neighbours returns the module's systems in sight, each solved.
func (c *checker) neighbours() []*subject {
	if c.solvedSystems != nil {
		return c.solvedSystems
	}
	for _, path := range c.ownPackages() {
		if !c.declares(path) {
			continue
		}
		for _, sys := range c.model(path).Systems {
			other := c.systemSubject(sys, sys.Pos)
			q := other.query(other.entry(sys.Params))
			q.Footprint = new(solve.Footprint)
			other.solve(q)
			c.solvedSystems = append(c.solvedSystems, other)
		}
	}
	return c.solvedSystems
}
