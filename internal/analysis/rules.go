package analysis

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A verdict says why an effect is not allowed. The zero verdict allows it.
type verdict struct {
	message string     // "what; what to do", to follow the subject's name
	about   string     // what is written: a line gets one finding about it
	param   *types.Var // the by-value parameter that, as a pointer, would allow it
	shared  string     // set if one change mends it in every system; equal for the same change
}

func reject(format string, args ...any) verdict {
	return verdict{message: fmt.Sprintf(format, args...)}
}

func (s *subject) judge(e solve.Effect) verdict {
	switch e.Kind {
	case ir.Write, ir.AtomicWrite:
		return s.judgeUpdate(e)
	case ir.Keep, ir.SharedWrite, ir.SharedRead:
		if s.outside() {
			return verdict{}
		} else if e.Kind == ir.Keep {
			return s.judgeKeep(e)
		}
		return s.judgeLoop(e)
	}
	if s.lenient {
		return verdict{}
	}
	exclusive := s.orExclusive()
	switch e.Kind {
	case ir.Use:
		if r := s.region(e.Place); e.Place.Origin == solve.Global || r != nil && (r.role == storage || r.role == captured) {
			if r != nil && r.role == captured {
				return reject("reaches a World that it captured; give the callback a parameter such as *ecs.Commands")
			} else if e.Place.Trail.InClosure() {
				return reject("calls a func in %s that has captured a World; pass that func what it needs, such as a query, a lookup or *ecs.Commands, from the system's parameters", s.describe(e.Place))
			}
			return reject("reaches a World through %s, not through a parameter; take a query, a lookup or *ecs.Commands, or else *ecs.World", s.describe(e.Place))
		}
	case ir.UnknownCode:
		return reject("%s; %smove that into a function marked //ecs:trust", s.actionText(e), exclusive)
	case ir.UnknownTarget:
		return reject("%s; give it a func or interface type of your own marked //ecs:callback, %smove the call into a function marked //ecs:trust", s.actionText(e), cmp.Or(exclusive, "or "))
	case ir.Incomplete:
		return reject("cannot be checked: %s; %smove part of it into a function marked //ecs:trust", e.Text, exclusive)
	case ir.Concurrency, ir.Waiting:
		return reject("%s, which the schedule cannot order; %s", s.actionText(e), s.concurrencyRemedy(e))
	}
	return s.judgeSync(e)
}

// orExclusive starts a remedy with the way out that a system has, and a run condition does not.
func (s *subject) orExclusive() string {
	if s.system == nil {
		return ""
	}
	return "make the system exclusive, or "
}

// oneWorld qualifies that advice where a package variable is written.
const oneWorld = " (which does not guard it from another world's systems)"

// actionText says what e does and, unless it is the subject's own code, where.
func (s *subject) actionText(e solve.Effect) string {
	if chain := e.Chain(); len(chain) > 0 {
		last := chain[len(chain)-1]
		if in := cmp.Or(last.Callee, last.In.Declared()); in != s.name || s.lead != nil {
			return e.Text + " in " + s.spellName(in) + e.Aside
		}
	}
	return e.Text + e.Aside
}

func (c *checker) spellName(n ir.Name) string {
	if n.Pkg == c.path {
		return n.Ident
	}
	return c.spellForeign(n)
}

// describe names a place in a message.
func (s *subject) describe(place solve.Place) string {
	switch place.Origin {
	case solve.Global:
		return "package variable " + s.spellName(place.Name)
	case solve.Region:
		return s.region(place).what
	case solve.Pool:
		return "a sync.Pool"
	case solve.Result:
		return "its result"
	case solve.Assumed:
		return "memory that " + s.spellForeign(place.Name) + " returned"
	case solve.Trusted:
		return "memory that a trusted function returned"
	}
	return "a variable"
}

func (s *subject) judgeWrite(e solve.Effect) verdict {
	place := e.Place
	switch {
	case place.Origin == solve.Global && e.Kind == ir.Write && !s.lenient:
		what, remedy := s.describe(place), "make it a resource, use sync/atomic, or make the system exclusive"+oneWorld
		if place.Trail.Behind() {
			what, remedy = "memory behind "+what, "work on a clone, make it a resource, or make the system exclusive"+oneWorld
		}
		if slices.ContainsFunc(e.Chain(), func(step solve.Step) bool { return library.DrawsRandom(step.Callee) }) {
			remedy = "take a *ecs.Rand for random numbers"
		}
		if s.system == nil {
			remedy = "do that in a system"
		}
		return verdict{message: fmt.Sprintf("writes %s, which other systems may be using; %s", what, remedy), about: s.describe(place)}
	case place.Origin == solve.Assumed && e.Kind == ir.Write && !s.lenient:
		v := reject("writes %s, which its other callers may be using; work on a clone or, if each call returns its own, assume concurrent=%s()", s.describe(place), s.spellForeign(place.Name))
		v.about = s.describe(place)
		return v
	case place.Origin == solve.Param && place.Name == s.name:
		return s.lostWrite(place.Param)
	}
	r := s.region(place)
	if r != nil && r.role == captured && e.Kind == ir.Write {
		what := cmp.Or(e.Assigned, r.what)
		if chain := e.Chain(); len(chain) > 1 && chain[0].Callee != (ir.Name{}) { // a helper has its own name for it
			what = "a captured value by calling " + s.spellName(chain[0].Callee)
		}
		return verdict{message: fmt.Sprintf("writes %s, though what a callback captures is read-only; keep that in a component or resource, and pass it as a parameter", what), about: r.what}
	}
	if r == nil || r.role != storage && r.role != rowCopy {
		return verdict{}
	}
	behind := r.behind(place.Trail)
	switch {
	case behind && (s.lenient || !r.data.References && !r.data.Owns && r.data.Kind != 0):
	case !r.writable:
		return readOnly(r, behind)
	case behind && r.shallow && !s.system.Parallel:
		return reject("writes memory behind a handle in %s, which entities may share, though it is split across workers; mark it serial or exclusive", r.what)
	case behind && r.shallow:
		return reject("writes memory behind %s, which entities may share, though it is declared parallel; remove parallel, or store a new value in place of changing the old one", r.what)
	}
	return verdict{}
}

func readOnly(r *region, behind bool) verdict {
	what, why, advice := r.what, "is read-only", r.remedy.text
	if r.remedy.kind == editDeclaration {
		why = cmp.Or(r.declarer, "it") + " declares read-only"
	}
	if behind {
		what, advice = "memory behind "+what, "work on a clone"
		if r.remedy.kind != avoidWrite {
			advice = r.remedy.text + ", or " + advice
		}
	}
	return verdict{message: fmt.Sprintf("writes %s, which %s; %s", what, why, advice), about: r.what, param: r.remedy.param}
}

// lostWrite judges a write to the variable of parameter i, if there is such a one.
func (s *subject) lostWrite(i int) verdict {
	if i < 0 || i >= len(s.params) || s.params[i].copyOf == nil {
		return verdict{}
	}
	return readOnly(s.params[i].copyOf, false)
}

func (s *subject) judgeKeep(e solve.Effect) verdict {
	kept, in := s.region(e.Kept), s.region(e.Place)
	if kept == nil || e.Place.Origin == solve.Outside || in != nil && (in.role == scratch || in.role == rowCopy) {
		return verdict{}
	}
	if s.sendsOwnBytes(e, kept) {
		return reject("sends a pointer into %s on a channel, where the schedule cannot guard it; send a copy", kept.what)
	}
	if e.Place.Origin == solve.Goroutine {
		return s.judgeGoroutine(e, kept)
	}
	edit := in != nil && (in.role == commands || in.role == world)
	where := s.describe(e.Place)
	switch {
	case edit:
		where = "a component"
	case in != nil && in.role == handle:
		where = "an event"
	}
	if edit && e.Boxed != (ir.Name{}) {
		where = s.spellName(e.Boxed)
	}
	switch kept.role {
	case provisional:
		if in == nil || in.role != commands {
			return reject("stores a provisional entity in %s, where it never becomes real; put it in a value given to the same Commands, as with ecs.Set(cmd, e, …)", where)
		}
		if !s.rewrites(e) {
			return reject("stores a provisional entity behind a reference in %s, where playback cannot make it real; hold it in a field, an array, an ecs.Buffer or an owned field", where)
		}
	case scratch:
		return reject("keeps arena memory in %s, though the arena is reset after the call; store a clone", where)
	case handle, commands:
		return reject("keeps %s in %s, though it is good only during the call; take it as a parameter wherever it is needed", kept.what, where)
	case storage:
		return s.judgeKeptStorage(e, kept, in, where, edit)
	}
	return verdict{}
}

func (s *subject) judgeKeptStorage(e solve.Effect, kept, in *region, where string, edit bool) verdict {
	if v, ok := s.judgeOwnAddress(e, kept, in); ok {
		return v
	}
	trail := e.Kept.Trail
	home := kept == in && kept.single
	switch {
	case kept.data.Kind == model.Buffer && trail == "*": // a copy of the header
		if copied := edit && e.Route.Hops() == 1; !copied && !home {
			return reject("keeps %s in %s, though its elements belong to the entity; copy the elements, or give it to ecs.Set", kept.what, where)
		}
	case kept.behind(trail) || isListed(e.Kept):
		if e.Place.Origin == solve.Global && !s.lenient {
			return reject("shares memory behind %s with %s, where the schedule cannot guard it; store a clone", kept.what, where)
		}
	case kept.data.Kind != model.Buffer && kept.owned.inElements(trail): // they do not move, and whyShared judges the rest
	case kept.data.Kind == model.Resource && in != nil && kept.data.Name == in.data.Name: // resources do not move
	case home && kept.data.Kind == model.Buffer && strings.HasSuffix(string(e.Route), bufferItems):
	case kept.data.Kind == model.Resource:
		return reject("keeps a pointer into %s in %s, where the schedule cannot guard it; take the resource as a parameter wherever it is needed, or store a copy", kept.what, where)
	default:
		v := reject("keeps a pointer into %s in %s, though storage moves after the call; keep the ecs.Entity or a copy", kept.what, where)
		v.about = pointerInto(kept, where)
		return v
	}
	return verdict{}
}

func (s *subject) judgeLoop(e solve.Effect) verdict {
	what := s.describe(e.Place)
	if e.Place.Origin == solve.Local || e.Place.Origin == solve.Param {
		what = "memory that the calls share"
	}
	if e.OfGuarded {
		return reject("uses %s in a parallel loop without the mutex that its other calls write it under; hold the same mutex here", what)
	}
	if e.OfAtomic {
		return reject("reads %s without sync/atomic in a parallel loop that updates it atomically; use sync/atomic here too", what)
	}
	if e.Kind == ir.SharedRead {
		v := reject("reads %s in a parallel loop that writes its parts; read only the part, or write to a second slice and pass the first in ctx", what)
		v.about = "the slice"
		return v
	}
	e.Kind = ir.Write
	if s.judgeWrite(e).message != "" {
		return verdict{} // it is wrong anywhere, and reported as that
	}
	if e.Place.Origin != solve.Region {
		what = cmp.Or(e.Assigned, what)
	}
	v := reject("writes %s in a parallel loop, outside the loop's part; write only the part, or return a result with job.Reduce", what)
	v.about = e.Text + e.Aside
	return v
}
