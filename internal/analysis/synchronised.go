package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A write to a package variable, or behind read-only data, is let off here if it is atomic or holds a mutex.
// The schedule knows nothing of it, so race.go then holds it against all that may run at the same time.

// A lockGuard is a [solve.Guard] in terms that the whole program shares.
type lockGuard struct {
	At                   location
	Exclusive, Own, Once bool
}

// single reports whether all workers find one instance of the root of a place.
func (s *subject) single(place solve.Place) bool {
	r := s.region(place)
	if place.Origin == solve.Param && place.Name == s.name && place.Param < len(s.params) {
		r = s.params[place.Param].copyOf
	}
	return r == nil || r.data.Kind == 0 && place.Origin == solve.Param || r.data.Kind == model.Resource && !s.reduces(r)
}

// reduces reports whether each worker has its own part of a resource.
func (s *subject) reduces(r *region) bool { return r.writable && s.system != nil && s.system.Split }

// guards returns those of an effect's that other systems and workers can hold too.
func (s *subject) guards(e solve.Effect) (all []lockGuard) {
	for _, g := range e.Guards {
		at, shared := s.locate(g.Place)
		r := s.region(g.Place)
		switch {
		case !shared:
		case r != nil && g.Own && !r.behind(g.Place.Trail): // copies of the value have their own mutex, and the same references
		case r != nil && e.Place.Origin == solve.Global: // each world has its own
		default:
			all = append(all, lockGuard{at, g.Exclusive, g.Own, g.Once})
		}
	}
	return all
}

// judgeUpdate judges a write, given what it holds.
func (s *subject) judgeUpdate(e solve.Effect) verdict {
	v, r := s.judgeWrite(e), s.region(e.Place)
	if v.message == "" {
		return v
	}
	if _, located := s.locate(e.Place); !located || r != nil && !r.behind(e.Place.Trail) {
		if r != nil && e.Kind == ir.AtomicWrite {
			v.message += ", or hold what is synchronised behind a pointer"
		}
		return v
	}
	guards := s.guards(e)
	switch {
	case e.Kind == ir.AtomicWrite || slices.ContainsFunc(guards, func(g lockGuard) bool { return g.Exclusive }):
		return verdict{}
	case slices.ContainsFunc(guards, func(g lockGuard) bool { return !g.Once }):
		v.message = fmt.Sprintf("writes %s under a read lock, which others may hold too; take Lock to write", s.describeMemory(e.Place))
	case e.Locked:
		v.message += "; a mutex guards it only if that is held on every way here, and is the same one for all who come to it"
	}
	return v
}

func (s *subject) describeMemory(place solve.Place) string {
	if place.Trail.Behind() {
		return "memory behind " + s.describe(place)
	}
	return s.describe(place)
}

// judgeSync judges the use of a mutex, a pool or a channel.
func (s *subject) judgeSync(e solve.Effect) verdict {
	r := s.region(e.Place)
	switch e.Kind {
	case ir.LeftLocked:
		if r == nil && e.Place.Origin == solve.Global || r != nil && !r.writable && r.behind(e.Place.Trail) {
			return reject("locks a mutex in %s and never unlocks it, so whoever comes next waits for ever; defer its Unlock", s.describe(e.Place))
		}
	case ir.UsedAfterPut:
		return reject("uses a value that it has put back in a sync.Pool, from which others may have taken it; call Put last, or copy what is needed first")
	case ir.KeptAfterPut:
		return reject("keeps a pooled value in %s, though it also puts that back in its sync.Pool; store a clone", s.describe(e.Place))
	case ir.Poll:
		if r == nil || r.data.Kind != model.Resource || !r.writable || s.reduces(r) {
			return reject("%s, which the schedule cannot order; keep the channel in a resource that the system writes, with no reduce=", s.actionText(e))
		}
	}
	return verdict{}
}

// sendsOwnBytes reports whether e puts a pointer into a resource in a channel. The resource may hold one elsewhere.
func (s *subject) sendsOwnBytes(e solve.Effect, kept *region) bool {
	sent := strings.HasSuffix(string(e.Place.Trail), ir.ChannelItem)
	return sent && !s.lenient && kept.data.Kind == model.Resource && !kept.behind(e.Kept.Trail)
}

// concurrencyRemedy returns the advice for starting a goroutine, or for what may wait.
func (s *subject) concurrencyRemedy(e solve.Effect) string {
	if strings.Contains(e.Text, "channel") && e.Aside == "" {
		return s.orExclusive() + "keep the channel in a resource that it writes, and use a select with a default, which cannot block"
	}
	return s.orExclusive() + "use events or the loops of a *job.Pool"
}

// A synchronisation is how an access keeps out of the way of others.
type synchronisation struct {
	Guards []lockGuard
	// Unordered says that it is a write which the system's signature does not show.
	Unordered bool
	// Steady says that the rules of a deterministic schedule do not apply to it.
	Steady bool
}

// synchronisation returns that of an access, and whether the access is right in itself.
func (s *subject) synchronisation(a solve.Access) (sync synchronisation, allowed bool) {
	sync = synchronisation{Guards: s.guards(a.Effect), Steady: s.exempt(solve.Effect{}) || a.InTrusted}
	if !a.Writes {
		return sync, true
	}
	a.Kind = ir.Write
	sync.Unordered = s.judgeWrite(a.Effect).message != ""
	return sync, a.Atomic || s.judgeUpdate(a.Effect).message == ""
}
