package analysis

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Which goroutine, timer or job a wait is for is not known, so any wait that could be the right one will do.
// A starter is the function, such as Pool.Schedule, that runs a func in the background.

var (
	jobWait   = ir.Name{Pkg: model.JobPath, Ident: "Handle.Wait"}
	jobDone   = ir.Name{Pkg: model.JobPath, Ident: "Handle.Done"}
	groupWait = ir.Name{Pkg: "sync", Ident: "WaitGroup.Wait"}
	timerStop = ir.Name{Pkg: "time", Ident: "Timer.Stop"}
)

// A likelihood says whether background work is waited for within its frame.
type likelihood uint8

const (
	never likelihood = iota
	perhaps
	surely
)

// awaited tells whether the func that start hands over is waited for.
func (s *subject) awaited(start solve.Effect) likelihood {
	starter := start.Func()
	stored := starter.Pkg == jobWait.Pkg && s.storesJob()
	switch {
	case !stored && s.waitsHere(start):
		return surely
	case stored:
		return s.awaitedLater(start, jobWait)
	case starter.Pkg == groupWait.Pkg:
		return s.awaitedLater(start, groupWait)
	case starter.Pkg == jobWait.Pkg && s.tellsWhenDone(starter) && s.hasOp(blocksOnChannel):
		return perhaps
	}
	return never
}

// awaitedLater tells whether wait is called for work that has been put where other code can find it.
func (s *subject) awaitedLater(start solve.Effect, wait ir.Name) likelihood {
	follows := func(e solve.Effect) bool { return precedes(start, e) }
	joins := func(other *subject) bool { return other.system.Name != s.system.Name && other.joins(wait) != nil }
	polls := func(other *subject) bool { return slices.ContainsFunc(other.effects, other.isPoll) }
	waitsBetweenFrames := func(in ir.Name, o ir.Op) bool { // and not just as main ends
		return o.Code == ir.OpCall && o.Name == wait && (in.Ident != "main" || len(o.Loops) > 0)
	}
	switch {
	case slices.ContainsFunc(s.joins(wait), follows) || slices.ContainsFunc(s.neighbours(), joins):
		return surely
	case wait == jobWait && slices.ContainsFunc(s.neighbours(), polls):
		return never
	case s.Pkg.Name() != "main" || s.hasOp(waitsBetweenFrames): // an importer is out of sight
		return perhaps
	}
	return never
}

func blocksOnChannel(_ ir.Name, o ir.Op) bool { return o.Code == ir.OpNote && o.Kind == ir.Waiting }

func mayWait(e solve.Effect) bool { return e.Kind == ir.Waiting || isUnknown(e) }

// waitsHere reports whether the subject itself may wait for, or call off, the func that start hands over.
func (s *subject) waitsHere(start solve.Effect) bool {
	return slices.ContainsFunc(s.effects, func(e solve.Effect) bool {
		switch fn := e.Func(); {
		case fn == start.Func() && e.Kind == ir.Waiting: // the stop func of context.AfterFunc
			return precedes(start, e)
		case e.Below(start.Func()):
			return false
		case fn == timerStop:
			return start.Func().Pkg == timerStop.Pkg && precedes(start, e)
		case fn.Pkg == "sync/atomic":
			return s.spins(e)
		}
		return mayWait(e) || e.Func() == jobDone
	})
}

// tellsWhenDone reports whether later code could learn of the end of a func that starter is given.
func (s *subject) tellsWhenDone(starter ir.Name) bool {
	signals := func(e solve.Effect) bool {
		return e.Below(starter) && e.Func() != starter && (e.Kind == ir.Concurrency || e.Kind == ir.Waiting)
	}
	return starter.Pkg == groupWait.Pkg || starter.Pkg == jobWait.Pkg && s.storesJob() || slices.ContainsFunc(s.effects, signals)
}

// derivesContext reports whether the subject makes a context, whose cancel func is a signal that leaves no effect.
func (s *subject) derivesContext() bool {
	return s.hasOp(func(in ir.Name, o ir.Op) bool {
		return o.Code == ir.OpCall && o.Name.Pkg == "context" && strings.HasPrefix(o.Name.Ident, "With") && s.solved.Footprint.Reached[in.Declared()]
	})
}

func (s *subject) storesJob() bool {
	return slices.ContainsFunc(s.effects, func(e solve.Effect) bool {
		kept := s.region(e.Kept)
		return e.Kind == ir.Keep && kept != nil && kept.role == scheduled
	})
}

// joins returns where the subject blocks on work that outlasts a call. A wait that follows
// a poll does not count, nor does one in a system that waits for just its own jobs.
func (s *subject) joins(wait ir.Name) (waits []solve.Effect) {
	schedules := func(e solve.Effect) bool { return e.Kind == ir.Concurrency && e.Func().Pkg == jobWait.Pkg }
	if wait == jobWait && slices.ContainsFunc(s.effects, schedules) && !s.storesJob() {
		return nil
	}
	for _, e := range s.effects {
		blocks := e.Func() == wait || wait == jobWait && e.Func() == jobDone && s.spins(e)
		if blocks && !slices.ContainsFunc(s.effects, func(poll solve.Effect) bool { return s.isPoll(poll) && precedes(poll, e) }) {
			waits = append(waits, e)
		}
	}
	return waits
}

// isPoll reports whether e asks if a job is done in a way that can let it run on into the next frame.
// That is any way but "for !h.Done()", and an "if !h.Done()" that goes on to the next statement.
func (s *subject) isPoll(e solve.Effect) bool {
	if e.Func() != jobDone {
		return false
	}
	if test, ok := s.negatedIn(e).(*ast.IfStmt); ok {
		return test.Else != nil || jumps(test.Body)
	}
	return !s.spins(e)
}

// spins reports whether e is the call in a loop such as "for !h.Done()".
func (s *subject) spins(e solve.Effect) bool {
	loop, ok := s.negatedIn(e).(*ast.ForStmt)
	return ok && !jumps(loop.Body)
}

// negatedIn returns the node around "!call", if e comes of such a call in this package, or nil.
func (c *checker) negatedIn(e solve.Effect) ast.Node {
	chain := e.Chain()
	if len(chain) == 0 || chain[len(chain)-1].In.Pkg != c.path {
		return nil
	}
	around := c.nodesAround(chain[len(chain)-1].Pos)
	if len(around) > 2 {
		if not, ok := around[1].(*ast.UnaryExpr); ok && not.Op == token.NOT {
			return around[2]
		}
	}
	return nil
}

// jumps reports whether a block has a return, break, continue or goto.
func jumps(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		switch n.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
	}
	return false
}

// precedes reports whether a is written before b, with each call read in its place.
func precedes(a, b solve.Effect) bool {
	return slices.CompareFunc(a.Chain(), b.Chain(), func(x, y solve.Step) int {
		return cmp.Or(x.Position.Line-y.Position.Line, x.Position.Column-y.Position.Column)
	}) < 0
}

// hasOp reports whether any code of the module that is in sight has such an operation.
func (c *checker) hasOp(matches func(in ir.Name, o ir.Op) bool) bool {
	return slices.ContainsFunc(c.ownPackages(), func(path string) bool {
		return slices.ContainsFunc(c.summary(path).Open().Funcs, func(fn *ir.Func) bool {
			return slices.ContainsFunc(fn.Ops, func(o ir.Op) bool { return matches(ir.Name{Pkg: path, Ident: fn.Ident}, o) })
		})
	})
}
