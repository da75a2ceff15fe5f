package analysis

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/alias"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/solve"
	"github.com/ecsgen/ecsgen/internal/graph"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A route is a kind of way to memory. The schedule keeps apart two systems that both
// take the first, or both the second. It knows nothing of any other pair.
type route uint8

const (
	inStorage  route = iota // a component or resource, with what its entity owns
	byWorld                 // a reference in one, or in an event
	byVariable              // a package variable, or a logger
	numRoutes
)

// A touch is an access by a system, with one piece of memory that it may come to.
type touch struct {
	access
	system *systemFacts
	route  route
	target alias.Target
	locks  []heldLock
}

func (w *whole) routeOf(a access) route {
	switch {
	case a.At.Root.Kind == 0 || a.Logger:
		return byVariable
	case w.ownedBy(a.At.Root).behind(a.At.Trail):
		return byWorld
	}
	return inStorage
}

// accesses returns all that a system touches while others may be running.
func (w *whole) accesses(sys *systemFacts) []access {
	all := slices.DeleteFunc(slices.Clone(sys.Footprint.Accesses), func(a access) bool { return a.Loop > 0 || a.Logger })
	if sys.Footprint.Logs {
		all = append(all, w.loggers...)
	}
	return all
}

// checkRaces reports the memory that systems may touch at once by different routes.
func (w *whole) checkRaces() {
	aliases := w.graph(w.links)
	resolved := map[alias.Path][]alias.Target{}
	resolve := func(p alias.Path) []alias.Target {
		if resolved[p] == nil {
			resolved[p] = aliases.Resolve(p)
		}
		return resolved[p]
	}
	finder, sizes := w.newLockFinder(resolve), w.capacities(aliases)
	byObject := map[*alias.Cell]*[numRoutes][]touch{}
	var writes []touch
	for _, sys := range w.systems {
		for _, a := range w.accesses(sys) {
			locks := finder.locks(a)
			for _, target := range resolve(a.At.path()) {
				t := touch{a, sys, w.routeOf(a), target, locks}
				if !a.Locked && w.checkMoving(t) || a.Writes && sizes.misses(a.Appends, target.Object()) {
					continue
				}
				if byObject[target.Object()] == nil {
					byObject[target.Object()] = new([numRoutes][]touch)
				}
				touches := byObject[target.Object()]
				touches[t.route] = append(touches[t.route], t)
				if a.Writes {
					writes = append(writes, t)
				}
			}
		}
	}
	for _, write := range writes {
		w.checkWrite(write, byObject[write.target.Object()])
	}
	w.warnOfPooledWorlds(writes)
	if aliases.Exhausted() {
		w.reportAt(w.Files[0].Name, "package %s cannot be checked for shared memory: its systems and set-up code link more data than the analyzer can follow; please report this", w.Pkg.Name())
	}
}

// checkWrite reports the first of the touches of an object that a write races with.
func (w *whole) checkWrite(write touch, touches *[numRoutes][]touch) {
	for r := range numRoutes {
		if r == write.route && r != byVariable && !write.Sync.Unordered {
			continue
		}
		for _, other := range touches[r] {
			if !write.target.Overlaps(other.target.Cell) || !w.atOnce(write, other) {
				continue
			}
			if !w.synchronized(write, other) {
				if w.isNew(fmt.Sprint(write.At.path(), other.At.path(), other.Site.Pos)) {
					w.reportPair(write, other)
				}
				return
			}
			if w.checkTiming(write, other) {
				return
			}
		}
	}
	w.checkLent(write)
}

// checkMoving reports a touch that comes to a component's bytes by a kept pointer, and says whether it did.
func (w *whole) checkMoving(t touch) bool {
	component := w.roots[t.target.Root]
	if component.Kind == 0 || !component.Kind.IsComponent() || solve.Trail(t.target.Trail).Behind() || t.route == inStorage {
		return false
	}
	steps := append(sharingSteps(w.blame(t)), step{t.Site, "follows it"})
	holder := w.spellRoot(t.At.Root)
	if t.Logger {
		holder = "a logger"
	}
	keeps := fmt.Sprintf("%s keeps a pointer into %s in %s", w.spellFunc(steps[0].site), w.spellRoot(component), holder)
	// A system that is checked again with this package's listeners has been told already.
	if !slices.ContainsFunc(w.unit.findings, func(f finding) bool { return strings.HasPrefix(f.Msg, keeps+", though") }) {
		w.reportRace(fmt.Sprintf("%s, which system %s follows, though storage moves; keep the ecs.Entity, and use a lookup", keeps, t.system.System.From(w.path)), steps...)
	}
	return true
}

// checkLent reports a write to a package variable's memory that a hook, or another system of the
// schedule, put just there. That is a write to the variable, whoever else reads it.
func (w *whole) checkLent(write touch) {
	variable, links := w.roots[write.target.Root], written(w.links, write.target.Via)
	if variable.Variable.Ident == "" || write.route != byWorld || write.Atomic || write.Sync.Unordered || len(links) != 1 {
		return
	}
	l := links[0]
	sharer := slices.IndexFunc(w.systems, func(sys *systemFacts) bool { return irName(sys.System) == l.Site.Func })
	runsBoth := func(o order) bool { return (w.systems[sharer].Hook || o.has(w.systems[sharer])) && o.has(write.system) }
	if l.Copy || l.Trusted || sharer < 0 || !slices.ContainsFunc(w.schedules(), runsBoth) {
		return
	}
	w.reportShared(write, variable, "", step{l.Site, "shares it"}, write.step())
}

// reportShared reports a write to memory that the first step shares with another root. If a library makes the write, the
// user only copied a pointer, and may be unable to clone what it points to. The call is then the one cause, however much is shared.
func (w *whole) reportShared(write touch, with root, meanwhile string, steps ...step) {
	writer, into := "system "+write.system.System.From(w.path), w.spellRoot(write.At.Root)
	first, callee := steps[0], write.Site.Library
	if callee == (ir.Name{}) {
		w.reportRace(fmt.Sprintf("%s shares %s with %s, where %s writes it%s; %s", w.spellFunc(first.site), w.spellRoot(with), into, writer, meanwhile, cloneRemedy(write.At)), steps...)
		return
	}
	message := fmt.Sprintf("%s calls %s, which writes memory that %s shares with %s%s; give each a value of its own, make the system exclusive, or %s",
		writer, w.spellForeign(callee), into, w.spellRoot(with), meanwhile, w.assumeLine(proposal{promise: model.Concurrent}, callee))
	cause := fmt.Sprint(write.Site.Pos, write.At.Root.key())
	if old := w.findingWithCause(cause); old == nil {
		w.reportRaceWithCause(cause, message, slices.Insert(steps, 0, write.step()))
	} else if w.isNew(first.Pos.String()) {
		old.addPlace(first.Pos, fmt.Sprintf("%s shares %s", w.spellFunc(first.site), w.spellRoot(with)))
	}
}

// blame returns the links by which some touches come to their memory, starting with the likeliest mistake:
// one that joins the world to a package variable.
func (w *whole) blame(touches ...touch) []link {
	var via [][]int
	for _, t := range touches {
		via = append(via, t.target.Via)
	}
	rank := func(l link) int {
		inWorld := l.Holder.Root.Kind != 0 || l.Target.Root.Kind != 0 || l.Queued
		inVariable := l.Holder.Root.Variable.Ident != "" || l.Target.Root.Variable.Ident != ""
		return slices.Index([]bool{inVariable && (inWorld || l.Site.System), inWorld, true}, true)
	}
	links := written(w.links, via...)
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(rank(a), rank(b)) })
	return links
}

func (t touch) verb() string {
	if t.Writes {
		return "write"
	}
	return "read"
}

func (t touch) step() step { return step{t.Site, t.verb() + "s it"} }

// meanwhile says what b may be doing as a runs.
func (w *whole) meanwhile(a, b touch) string {
	if a.system == b.system {
		return "while its other workers may " + b.verb() + " it"
	}
	return "while system " + b.system.System.From(w.path) + " may " + b.verb() + " it"
}

func (w *whole) reportPair(write, other touch) {
	if w.reportUnguarded(write, other) {
		return
	}
	name := func(t touch) string { return "system " + t.system.System.From(w.path) }
	shares := sharingSteps(w.blame(write, other))
	memory := w.roots[write.target.Root]
	near, far := write, other // far takes the route that the schedule knows less of
	if write.Logger || write.route > other.route {
		near, far = other, write
	}
	switch {
	case far.Logger:
		w.reportRace(fmt.Sprintf("%s makes a logger write to %s, so %s writes it by logging %s; lock a mutex in the writer and wherever its text is used, or order the systems with after=",
			w.spellFunc(far.Site), w.spellRoot(near.At.Root), name(far), w.meanwhile(far, near)), slices.Insert(shares, 0, far.step(), near.step())...)
	case strings.HasSuffix(string(write.At.Trail), ir.ChannelOpen) && strings.HasSuffix(string(other.At.Trail), ir.ChannelOpen):
		w.reportRace(fmt.Sprintf("%s sends on a channel while %s may close it; order the systems with after=", name(other), name(write)),
			step{other.Site, "sends on it"}, step{write.Site, "closes it"})
	case write.Atomic && write.Sync.Unordered && write.Site.Library != (ir.Name{}) && other.Site.Library.Pkg == write.Site.Library.Pkg:
		callee := other.Site.Library
		w.reportRace(fmt.Sprintf("%s calls %s, which seems to %s %s without sync/atomic %s atomically; make the system exclusive, or %s", name(other), w.spellForeign(callee),
			other.verb(), w.spellRoot(other.At.Root), w.meanwhile(other, write), w.assumeLine(proposal{promise: model.Concurrent}, callee)), other.step(), write.step())
	case write.Atomic && (len(shares) == 0 || write.Sync.Unordered):
		w.reportRace(fmt.Sprintf("%s %ss %s without sync/atomic %s atomically; use sync/atomic here too",
			name(other), other.verb(), w.spellRoot(other.At.Root), w.meanwhile(other, write)), other.step(), write.step())
	case write.Trusted || len(shares) == 0:
		w.reportRace(fmt.Sprintf("%s writes memory behind %s, which a trusted function returned, %s; make the change inside the trusted function, or return a copy",
			name(write), w.spellRoot(write.At.Root), w.meanwhile(write, other)), write.step(), other.step())
	case memory.Kind == model.Resource && !solve.Trail(write.target.Trail).Behind():
		w.reportRace(fmt.Sprintf("%s keeps a pointer into %s in %s, through which %s %ss it %s; take the resource as a parameter wherever it is needed",
			w.spellFunc(shares[0].site), w.spellRoot(memory), w.spellRoot(far.At.Root), name(far), far.verb(), w.meanwhile(far, near)), append(shares, write.step(), other.step())...)
	default:
		w.reportShared(write, other.At.Root, " "+w.meanwhile(write, other), append(shares, write.step(), other.step())...)
	}
}

// cloneRemedy returns the advice for shared memory that is written at a location.
func cloneRemedy(at location) string {
	switch {
	case at.Trail.Hops() > 1:
		return "store a deep copy"
	case at.Root.Kind == model.Plain && at.Trail != "" && at.Trail[0] != '*':
		return `store a clone or, if the field is a slice or a map, tag it ecs:"owned" and set it with Spawn or ecs.Set`
	}
	return "store a clone"
}

// atOnce reports whether some schedule may run two touches at the same time.
func (w *whole) atOnce(a, b touch) bool {
	if a.system == b.system {
		// Each worker has its own part of a resource that is reduced.
		reduced := func(t touch) bool { return t.route == inStorage && t.At.Root.Kind == model.Resource && t.Writes }
		return a.system.Split && !reduced(a) && !reduced(b)
	}
	return slices.ContainsFunc(w.schedules(), func(o order) bool { return o.unordered(a.system, b.system) })
}

// An order is a schedule's graph: the place of each system in it.
type order map[model.Name]*orderedSystem

type orderedSystem struct {
	*model.System
	determinism model.Determinism // the schedule's
	index       int
	earlier     big.Int // has a bit for each system of the phase that this one waits for, however indirectly
}

func (o order) has(sys *systemFacts) bool { return o[sys.System] != nil }

func (o order) unordered(a, b *systemFacts) bool {
	x, y := o[a.System], o[b.System]
	return x != nil && y != nil && x.Phase == y.Phase && !x.Apart(y.System) && x.earlier.Bit(y.index) == 0 && y.earlier.Bit(x.index) == 0
}

func (w *whole) schedules() []order {
	if w.orders != nil {
		return w.orders
	}
	w.orders = []order{}
	for _, path := range w.packages {
		if pkg := w.model(path); pkg != nil {
			schedules, _ := graph.Build(pkg, w.model) // its own check has reported any faults
			for _, s := range schedules {
				w.orders = append(w.orders, orderOf(s))
			}
		}
	}
	return w.orders
}

func orderOf(s *graph.Schedule) order {
	o := order{}
	for _, nodes := range s.Phases {
		for i, n := range nodes {
			sys := &orderedSystem{System: n.System, determinism: s.Decl.Determinism, index: i}
			for _, e := range n.After {
				sys.earlier.Or(&sys.earlier, &o[nodes[e.From].System.Name].earlier)
				sys.earlier.SetBit(&sys.earlier, e.From, 1)
			}
			o[n.System.Name] = sys
		}
	}
	return o
}
