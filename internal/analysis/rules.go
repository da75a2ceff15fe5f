package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A verdict says why an effect is not allowed. The zero verdict allows it.
type verdict struct {
	message string // "what; what to do", to follow the subject's name
	about   string // what is written: a line gets one finding about it
	param   int    // counts from 1 the by-value parameter that, as a pointer, would allow it
}

func reject(format string, args ...any) verdict {
	return verdict{message: fmt.Sprintf(format, args...)}
}

func (s *subject) judge(e effects.Effect) verdict {
	switch e.Kind {
	case effects.Write, effects.AtomicWrite:
		return s.judgeWrite(e)
	case effects.Keep, effects.SharedWrite, effects.SharedRead:
		if s.outside() {
			return verdict{}
		} else if e.Kind == effects.Keep {
			return s.judgeKeep(e)
		}
		return s.judgeLoop(e)
	}
	if s.lenient {
		return verdict{}
	}
	exclusive := "make the system exclusive, or "
	if s.system == nil {
		exclusive = ""
	}
	switch e.Kind {
	case effects.Use:
		if r := s.region(e.Place); e.Place.Origin == effects.Global || r != nil && r.role == storage {
			return reject("reaches a World through %s, not through a parameter; take a query, a lookup or *ecs.Commands, or else *ecs.World", s.describe(e.Place))
		}
	case effects.Unknown:
		return reject("%s; %smove that into a function marked //ecs:trust", s.inChain(e), exclusive)
	case effects.Untold:
		return reject("%s; keep the targets in an unexported variable or field, %smove the call into a function marked //ecs:trust", s.inChain(e), cmp.Or(exclusive, "or "))
	case effects.Incomplete:
		return reject("cannot be checked: %s; %smove part of it into a function marked //ecs:trust", e.Text, exclusive)
	case effects.Concurrency, effects.Waiting:
		return reject("%s, which the schedule cannot order; %suse events or the loops of a *job.Pool", s.inChain(e), exclusive)
	}
	return verdict{}
}

// inChain says what e does and, unless it is the subject's own code, where.
func (s *subject) inChain(e effects.Effect) string {
	chain := e.Chain()
	if len(chain) == 0 {
		return e.Text
	}
	last := chain[len(chain)-1]
	in := cmp.Or(last.Callee, last.In.Declared())
	if in == s.name {
		return e.Text
	}
	what, rest, _ := strings.Cut(e.Text, ",")
	if rest != "" {
		rest = "," + rest
	}
	return fmt.Sprintf("%s in %s%s", what, s.spellName(in), rest)
}

func (c *checker) spellName(n effects.Name) string {
	if n.Pkg == c.path {
		return n.Ident
	}
	return n.String()
}

// describe names a place in a message.
func (s *subject) describe(place effects.Place) string {
	switch place.Origin {
	case effects.Global:
		return "package variable " + s.spellName(place.Name)
	case effects.Region:
		return s.region(place).what
	case effects.Result:
		return "its result"
	case effects.Trusted:
		return "memory that a trusted function returned"
	}
	return "a variable"
}

func (s *subject) judgeWrite(e effects.Effect) verdict {
	place := e.Place
	switch {
	case place.Origin == effects.Global && e.Kind == effects.Write && !s.lenient:
		what, remedy := s.describe(place), "make it a resource, use sync/atomic, or make the system exclusive"
		if place.Trail.Behind() {
			what, remedy = "memory behind "+what, "work on a clone, make it a resource, or make the system exclusive"
		}
		if slices.ContainsFunc(e.Chain(), func(step effects.Step) bool { return strings.Contains(step.Text, "rand.Rand.") }) {
			remedy = "take a *ecs.Rand for random numbers"
		}
		if s.system == nil {
			remedy = "do that in a system"
		}
		return verdict{message: fmt.Sprintf("writes %s, which other systems may be using; %s", what, remedy), about: s.describe(place)}
	case place.Origin == effects.Param && place.Name == s.name && place.Param < len(s.params):
		return s.lostWrite(place.Param)
	}
	r := s.region(place)
	if r == nil || r.role != storage && r.role != rowCopy {
		return verdict{}
	}
	behind := r.behind(place.Trail)
	switch {
	case behind && s.lenient:
	case !r.writable:
		return s.readOnly(r, behind)
	case behind && r.sealed:
		return reject("writes memory behind %s, which entities may share, though it is declared parallel; remove parallel, or store a new value in place of changing the old one", r.what)
	}
	return verdict{}
}

func (s *subject) readOnly(r *region, behind bool) verdict {
	what, remedy := r.what, r.remedy
	if behind {
		what = "memory behind " + what
		if strings.HasSuffix(remedy, "write it") {
			remedy += ", or work on a clone"
		} else {
			remedy = "work on a clone"
		}
	}
	why := cmp.Or(r.declarer, "it") + " declares read-only"
	if !strings.Contains(r.remedy, " to write it") {
		why = "is read-only"
	}
	return verdict{fmt.Sprintf("writes %s, which %s; %s", what, why, remedy), r.what, r.param}
}

// lostWrite judges a write to the variable of parameter i.
func (s *subject) lostWrite(i int) verdict {
	p := s.params[i]
	r := &region{what: spell(p.Data, s.path), remedy: s.remedy(p), param: i + 1}
	switch {
	case p.Kind == model.TimeParam:
		r.what = "ecs.Time"
	case p.Kind == model.OldParam:
		r.what = "the old " + r.what
	case p.Form != model.Value || p.Kind != model.ComponentParam && p.Kind != model.ResourceParam:
		return verdict{}
	}
	return s.readOnly(r, false)
}

func (s *subject) judgeKeep(e effects.Effect) verdict {
	kept, in := s.region(e.Kept), s.region(e.Place)
	if kept == nil || e.Place.Origin == effects.Outside || in != nil && (in.role == scratch || in.role == rowCopy) {
		return verdict{}
	}
	if e.Place.Origin == effects.Goroutine {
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
	if edit && e.Boxed != (effects.Name{}) {
		where = s.spellName(e.Boxed)
	}
	switch kept.role {
	case provisional:
		if in == nil || in.role != commands {
			return reject("stores a provisional entity in %s, where it never becomes real; put it in a value given to the same Commands, as with ecs.Set(cmd, e, …)", where)
		}
		if strings.Count(string(e.Route), "*")-strings.Count(string(e.Route), bufferItems) > 1 {
			return reject("stores a provisional entity behind a reference in %s, where playback cannot make it real; hold it in a field, an array or an ecs.Buffer", where)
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

// judgeGoroutine judges what an exclusive system hands to a goroutine. Any other
// system is told not to start one.
func (s *subject) judgeGoroutine(e effects.Effect, kept *region) verdict {
	lent := kept.role == handle || kept.role == commands || kept.role == scratch || kept.role == storage && !kept.behind(e.Kept.Trail)
	if !s.lenient || s.mayWait || !lent {
		return verdict{}
	}
	return reject("hands %s to a goroutine that it never waits for, though that is good only during the call; wait for the goroutine, or hand it a copy", kept.what)
}

func (s *subject) judgeKeptStorage(e effects.Effect, kept, in *region, where string, edit bool) verdict {
	trail := e.Kept.Trail
	home := kept == in && kept.single
	switch {
	case kept.data.Kind == model.Buffer && trail == "*": // a copy of the header
		if copied := edit && strings.Count(string(e.Route), "*") == 1; !copied && !home {
			return reject("keeps %s in %s, though its elements belong to the entity; copy the elements, or give it to ecs.Set", kept.what, where)
		}
	case kept.behind(trail):
		if e.Place.Origin == effects.Global && !s.lenient {
			return reject("shares memory behind %s with %s, where the schedule cannot guard it; store a clone", kept.what, where)
		}
	case kept.data.Kind == model.Resource && kept.data.Name == dataName(in): // resources do not move
	case home && kept.data.Kind == model.Buffer && strings.HasSuffix(string(e.Route), bufferItems):
	case kept.data.Kind == model.Resource:
		return reject("keeps a pointer into %s in %s, where the schedule cannot guard it; take the resource as a parameter wherever it is needed, or store a copy", kept.what, where)
	default:
		return reject("keeps a pointer into %s in %s, though storage moves after the call; keep the ecs.Entity or a copy", kept.what, where)
	}
	return verdict{}
}

func dataName(r *region) model.Name {
	if r == nil {
		return model.Name{}
	}
	return r.data.Name
}

func (s *subject) judgeLoop(e effects.Effect) verdict {
	what := s.describe(e.Place)
	if e.Place.Origin == effects.Local || e.Place.Origin == effects.Param {
		what = "memory that the calls share"
	}
	if e.Kind == effects.SharedRead {
		v := reject("reads %s in a parallel loop that writes its parts; read only the part, or write to a second slice and pass the first in ctx", what)
		v.about = "the slice"
		return v
	}
	write := e
	if write.Kind = effects.Write; s.judgeWrite(write).message != "" {
		return verdict{} // it is wrong anywhere, and reported as that
	}
	if name, ok := strings.CutPrefix(e.Text, "assigns "); ok && !strings.HasPrefix(what, "its ") && e.Place.Origin != effects.Region {
		what = name
	}
	v := reject("writes %s in a parallel loop, outside the loop's part; write only the part, or return a result with job.Reduce", what)
	v.about = e.Text
	return v
}
