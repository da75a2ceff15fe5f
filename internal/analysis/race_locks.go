package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A heldLock is a guard, with the mutexes that it may be.
type heldLock struct {
	lockGuard
	mutexes []alias.Target
}

// A lockFinder tells which of an access's guards are good in the whole program.
type lockFinder struct {
	*whole
	resolve  func(alias.Path) []alias.Target
	replaced []location // what systems may write at any time
}

func (w *whole) newLockFinder(resolve func(alias.Path) []alias.Target) *lockFinder {
	f := &lockFinder{whole: w, resolve: resolve}
	for _, sys := range w.systems {
		for _, a := range sys.Footprint.Accesses {
			if a.Sync.Unordered && !a.initialises() && !slices.Contains(f.replaced, a.At) {
				f.replaced = append(f.replaced, a.At)
			}
		}
	}
	return f
}

// initialises reports whether a Once lets the access through.
func (a access) initialises() bool {
	return slices.ContainsFunc(a.Sync.Guards, func(g lockGuard) bool { return g.Once && g.Exclusive })
}

func (f *lockFinder) locks(a access) (held []heldLock) {
	for _, g := range a.Sync.Guards {
		if g.Own && !f.sharedByHolders(g, a.At) || !g.Own && !f.mayChange(g) {
			held = append(held, heldLock{g, f.resolve(g.At.path())})
		}
	}
	return held
}

// mayChange reports whether a system may replace a reference on the way to a mutex, so that two do not find the same.
func (f *lockFinder) mayChange(g lockGuard) bool {
	return slices.ContainsFunc(f.replaced, func(at location) bool {
		rest, onTheWay := strings.CutPrefix(string(g.At.Trail), string(at.Trail))
		return at.Root == g.At.Root && onTheWay && solve.Trail(rest).Behind()
	})
}

// sharedByHolders reports whether two structs, each with a mutex of its own, are seen to lead to the same data.
func (f *lockFinder) sharedByHolders(g lockGuard, data location) bool {
	holder := g.At.object()
	rest, behind := strings.CutPrefix(string(data.Trail), string(holder.Trail))
	if !behind || !solve.Trail(rest).Behind() {
		return false
	}
	// A system that stores by way of the world is taken to store in every holder at once.
	inEvery := func(i int) bool { return f.links[i].Site.System && f.links[i].Holder.Root.Object == "" }
	owners := map[*alias.Cell]*alias.Cell{}
	holders := f.resolve(holder.path())
	// That many entities lead to one holder is no harm.
	common := func(i int) bool {
		return f.links[i].Common && !slices.ContainsFunc(holders, func(h alias.Target) bool { return slices.Contains(h.Via, i) })
	}
	for _, h := range holders {
		for _, d := range f.resolve(alias.Path{Root: h.Root, Trail: h.Trail + rest}) {
			if slices.ContainsFunc(d.Via, inEvery) {
				continue
			}
			if slices.ContainsFunc(d.Via, common) {
				return true
			}
			if len(h.Via) == 0 { // it is the way itself, which stands for any of the others
				continue
			}
			if owner := owners[d.Object()]; owner != nil && owner != h.Cell && !f.mayBeOne(owner, h.Cell) {
				return true
			}
			owners[d.Object()] = h.Cell
		}
	}
	return false
}

// mayBeOne reports whether the way to one of two cells may also lead to the other.
func (f *lockFinder) mayBeOne(a, b *alias.Cell) bool {
	leads := func(from, to *alias.Cell) bool {
		return slices.ContainsFunc(f.resolve(from.Path), func(t alias.Target) bool { return t.Cell == to })
	}
	return leads(a, b) || leads(b, a)
}

// excluded reports whether two touches hold the same mutex, and one of them holds it alone.
func excluded(a, b touch) bool {
	return slices.ContainsFunc(a.locks, func(x heldLock) bool {
		return slices.ContainsFunc(b.locks, func(y heldLock) bool {
			return (x.Exclusive || y.Exclusive) && slices.ContainsFunc(x.mutexes, func(m alias.Target) bool {
				return slices.ContainsFunc(y.mutexes, func(n alias.Target) bool { return m.Cell == n.Cell })
			})
		})
	})
}

// holdsMutex reports whether a mutex is known to be held, and not just a Once.
func (a access) holdsMutex() bool {
	return slices.ContainsFunc(a.Sync.Guards, func(g lockGuard) bool { return !g.Once })
}

// synchronized reports whether two touches keep out of each other's way.
func (w *whole) synchronized(write, other touch) bool {
	variable := write.At.Root.Variable.Pkg
	ownVariable := variable != "" && w.inModule(variable)
	switch {
	case write.Atomic && other.Atomic, write.Logger && other.Logger, excluded(write, other):
		return true
	case write.Logger || other.Logger: // which mutex a logger's writer holds is not known
		return write.Locked || other.Locked || write.Guarded && other.Guarded
	case write.Locked && other.At.Root != write.At.Root:
		return true
	case write.Locked && ownVariable && write.holdsMutex():
		return other.InTrusted && !other.holdsMutex() // it may have some other way, on trust
	case write.Locked:
		return other.Guarded || other.Trusted
	case write.Sync.Unordered && !write.Atomic:
		return other.Locked && !other.holdsMutex()
	}
	return other.Locked || write.Guarded && other.Guarded && (write.InTrusted || other.InTrusted)
}

// reportUnguarded reports a pair in which the write holds a lock that does not keep the other out, and says whether it did.
func (w *whole) reportUnguarded(write, other touch) bool {
	if write.Logger || other.Logger || write.Atomic || !write.Sync.Unordered && !write.Locked {
		return false
	}
	name, what := "system "+other.system.System.From(w.path), w.spellRoot(other.At.Root)
	if other.At.Root.Kind != 0 {
		what = "memory behind " + what
	}
	start, during := fmt.Sprintf("%s %ss %s", name, other.verb(), what), w.meanwhile(other, write)
	var message string
	switch {
	case write.Locked && other.Trusted && !other.InTrusted:
		message = fmt.Sprintf("%s through what a trusted function returned, %s under a lock; %s it inside that function, or return a copy", start, during, other.verb())
	case write.initialises() && !write.holdsMutex():
		message = fmt.Sprintf("%s %s in a sync.Once; call Do on the same Once first", start, during)
	case !other.holdsMutex():
		message = fmt.Sprintf("%s without a lock %s under one; hold the same mutex for as long as it is in use, or take a copy under the lock", start, during)
	case len(write.locks) < len(write.Sync.Guards) || len(other.locks) < len(other.Sync.Guards):
		message = fmt.Sprintf("%s under a mutex that is one of several which lead there, %s under another; give the data a mutex of its own", start, during)
	case !slices.ContainsFunc(write.Sync.Guards, func(g lockGuard) bool { return g.Exclusive }):
		message = fmt.Sprintf("%s %s under a read lock, which many may hold at once; take Lock to write", start, during)
	default:
		message = fmt.Sprintf("%s under one mutex %s under another; use the same mutex for both", start, during)
	}
	w.reportRace(message, other.step(), write.step())
	return true
}

// showsTiming reports whether it can be told afterwards which of two synchronised touches came first.
func showsTiming(write, other touch) bool {
	if !write.Sync.Unordered || write.InTrusted || other.Sync.Steady && (write.Sync.Steady || !other.Writes) {
		return false
	}
	return write.Timing || !write.Atomic && !write.initialises()
}

// checkTiming reports a write whose turn varies, in a deterministic schedule, and says whether it did.
func (w *whole) checkTiming(write, other touch) bool {
	varies := func(o order) bool {
		at := o[write.system.System]
		return at != nil && at.determinism != model.Unchecked && (write.system == other.system && write.system.Split || write.system != other.system && o.unordered(write.system, other.system))
	}
	if !showsTiming(write, other) || !slices.ContainsFunc(w.schedules(), varies) {
		return false
	}
	w.reportRace(fmt.Sprintf("system %s writes %s %s, so the result depends on timing, though its schedule is deterministic; make it a resource, with reduce= if the system is split, or order the systems and mark them serial",
		write.system.System.From(w.path), w.spellRoot(write.At.Root), w.meanwhile(write, other)), write.step(), other.step())
	return true
}
