package analysis

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// An exclusive system may start goroutines, timers and jobs, but what it is lent must not outlast its call
// in one. Which of them a wait is for is not known, so any wait that could be the right one will do.

var (
	jobWait   = ir.Name{Pkg: model.JobPath, Ident: "Handle.Wait"}
	jobDone   = ir.Name{Pkg: model.JobPath, Ident: "Handle.Done"}
	groupWait = ir.Name{Pkg: "sync", Ident: "WaitGroup.Wait"}
)

// judgeGoroutine judges what an exclusive system hands to a goroutine. Any other
// system is told not to start one.
func (s *subject) judgeGoroutine(e solve.Effect, kept *region) verdict {
	lent := kept.role == handle || kept.role == commands || kept.role == scratch || kept.role == storage && !kept.behind(e.Kept.Trail)
	if !s.lenient || !lent {
		return verdict{}
	}
	starter := e.Func()
	switch {
	case !s.isModelled(starter.Pkg): // a go statement
		if !slices.ContainsFunc(s.effects, mayWait) {
			return reject("hands %s to a goroutine that it never waits for, though that is good only during the call; wait for the goroutine, or hand it a copy", kept.what)
		}
	case kept.data.Kind == model.Resource: // it does not move, and is where a background job most often leaves its result
	case !s.awaits(starter):
		return reject("hands %s to %s, whose func may run after the call, though that is good only during the call; wait for it, or hand it a copy and the ecs.Entity", kept.what, s.spellName(starter))
	}
	return verdict{}
}

func mayWait(e solve.Effect) bool { return e.Kind == ir.Waiting || isUnknown(e) }

// awaits reports whether the func that the subject gives to starter may be waited for in time.
func (s *subject) awaits(starter ir.Name) bool {
	waitsHere := slices.ContainsFunc(s.effects, func(e solve.Effect) bool {
		return !e.Below(starter) && (mayWait(e) || e.Func() == jobDone)
	})
	switch starter.Pkg {
	case jobWait.Pkg:
		return waitsHere && !slices.ContainsFunc(s.effects, s.storesJob) || s.someSystemJoins(jobWait)
	case groupWait.Pkg:
		return waitsHere || s.someSystemJoins(groupWait)
	}
	return waitsHere
}

func (s *subject) storesJob(e solve.Effect) bool {
	kept := s.region(e.Kept)
	return e.Kind == ir.Keep && kept != nil && kept.role == scheduled
}

// someSystemJoins reports whether a system of the subject's package calls wait. One that
// asks whether a job is done does not count, as it lets the job run on from frame to frame.
func (s *subject) someSystemJoins(wait ir.Name) bool {
	return slices.ContainsFunc(s.model(s.home).Systems, func(sys *model.System) bool {
		if !sys.Exclusive {
			return false
		}
		other := s.systemSubject(sys, sys.Pos)
		effects := other.solve(other.query(other.entry(sys.Params)))
		calls := func(fn ir.Name) bool {
			return slices.ContainsFunc(effects, func(e solve.Effect) bool { return e.Func() == fn })
		}
		return calls(wait) && !calls(jobDone)
	})
}
