package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A mutex that is held guards an access in one of two ways. If it is the only one at its place, it guards
// any. If it is one of many, as in a slice or behind a component, it guards what is reached through the
// very pointer that it was: the references from such a holder bear its stamp. A Once counts as a mutex
// that its func holds alone, and that is held for reading ever after.

// A Guard is a mutex or a Once that is held during an access.
type Guard struct {
	Place     Place
	Exclusive bool
	// Own says that the memory was reached from the struct that has the mutex, which may be one of many.
	// If not, the mutex is the only one at Place in one instance of its root.
	Own  bool
	Once bool

	mutex cell
}

// A cell is a part of an object.
type cell struct {
	obj *object
	off ir.Path
}

// A stamp tells through which value a reference was reached: a holder of a mutex, or what a pool handed out.
type stamp int32

const (
	anyHolder  stamp = -1 // the reference was reached through a holder, and then stored
	pastHolder stamp = -2 // it may be from an earlier turn of a loop
)

// syncing is what a solver keeps to tell what is synchronised.
type syncing struct {
	entry   *frame
	started []*frame // those that have slices or arrays
	edges   []edge
	syncs   []site
	polls   []event
	stamps  stamp          // the last in use
	taken   map[stamp]site // where each pooled value was

	locks []lockFact
	held  *flow
	byRow map[cell]bool // see dependsOnRow
}

// A lockFact says that a mutex is held. With a stamp it is the one of that holder, if the holder is at this place.
type lockFact struct {
	cell
	stamp           stamp
	exclusive, once bool
}

// stampHolders makes the registers of a new frame's holders stamp their references.
func (s *solver) stampHolders(f *frame) {
	if s.entry == nil {
		s.entry = f
	}
	if len(f.fn.Slices)+len(f.fn.Arrays) > 0 {
		s.started = append(s.started, f)
	}
	if s.Lenient && s.Footprint == nil || s.SetUp {
		return
	}
	for _, r := range f.fn.Carried {
		f.node(r).stamp = pastHolder
	}
	for _, regs := range f.fn.Holders {
		s.stamps++
		for _, r := range regs {
			f.node(r).stamp = s.stamps
		}
	}
}

// restamp returns the stamp that a reference has once it is moved.
func (s *solver) restamp(own stamp, how transfer) stamp {
	if !how.stored {
		return cmp.Or(how.stamp, own)
	}
	_, pooled := s.taken[own]
	switch {
	case own == 0 || own == pastHolder || pooled && own == how.stamp: // a load through the pooled value stamps it again
		return 0
	case pooled:
		return own
	}
	return anyHolder
}

// valueOf returns what is in obj, the func or interface that a call is through, with the stamps that it came by.
func (c *call) valueOf(obj *object) *node {
	value := new(node)
	if through := c.frame.node(c.op.Src); through != nil {
		for _, r := range through.refs {
			if r.pointer().obj == obj {
				c.add(value, ref{obj: obj, lazy: true, stamp: r.stamp})
			}
		}
	}
	if len(value.refs) == 0 {
		c.add(value, ref{obj: obj, lazy: true})
	}
	return value
}

func (s *solver) applySync(at site) {
	s.syncs = append(s.syncs, at)
	switch at.op.Sync {
	case ir.Lock, ir.ReadLock:
		s.watch(at.frame.node(at.op.Src), func(p ref) {
			if p.obj.root != nil {
				p.obj.root.extraDepth = 1
			}
		})
	case ir.Maker:
		s.maker(at)
	case ir.Take:
		s.take(at)
	}
}

func (at site) operand() []ref { return event{addr: at.frame.node(at.op.Src)}.pointers() }

// showsTiming reports whether f is the model of a function whose results tell what other goroutines have done so far.
func (f *frame) showsTiming() bool { return f.summary == nil && library.ShowsTiming(f.name) }

// locksNearby reports whether a function on the way to f takes a mutex, whether or not it holds that by then.
func (f *frame) locksNearby() bool { return f != nil && (f.locks || f.caller.frame.locksNearby()) }

// reportSync reports what is particular to mutexes, pools and channels.
func (r *reporter) reportSync() {
	r.synchronisedInLoops()
	r.reportHeldLocks()
	r.reportPools()
	r.reportPolls()
}

// findLocks works out which mutexes are held where.
func (s *solver) findLocks() {
	if len(s.syncs) == 0 || s.SetUp {
		return
	}
	elements := s.elementCells()
	changes := map[site]change{}
	var inherited change
	for _, at := range s.syncs {
		step, c := at.op.Sync, noChange
		if step != ir.Lock && step != ir.ReadLock && step != ir.Begin && step != ir.End {
			continue
		}
		for _, fact := range s.lockFacts(at.operand(), elements) {
			fact.once = step == ir.Begin || step == ir.End
			c.set(s.numberLock(fact), true)
			// The workers of a parallel loop share its caller's locks, so none has one to itself.
			inherited.set(s.numberLock(fact), true)
			fact.exclusive = true
			c.set(s.numberLock(fact), step == ir.Lock || step == ir.Begin)
		}
		changes[at] = c
	}
	if len(s.locks) == 0 {
		return
	}
	for _, at := range s.syncs {
		if at.op.Sync != ir.Unlock {
			continue
		}
		c, mutexes := noChange, at.operand()
		for i, fact := range s.locks {
			if slices.ContainsFunc(mutexes, func(p ref) bool { return fact.cell == cell{p.obj, p.off} }) {
				c.set(i, false)
			}
		}
		changes[at] = c
	}
	s.held = s.newFlow(changes, facts{}, inherited.made)
}

// lockFacts returns what is known of a mutex that is at one of some places.
func (s *solver) lockFacts(mutexes []ref, elements map[*object][]ir.Path) (all []lockFact) {
	sole := len(mutexes) > 0
	for _, p := range mutexes {
		sole = sole && p.obj == mutexes[0].obj && p.off == mutexes[0].off
		if p.stamp > 0 {
			all = append(all, lockFact{cell: cell{p.obj, p.off}, stamp: p.stamp})
		}
	}
	if sole && isSingle(cell{mutexes[0].obj, mutexes[0].off}, elements) && (s.Single == nil || s.Single(placeOf(mutexes[0]))) {
		all = append(all, lockFact{cell: cell{mutexes[0].obj, mutexes[0].off}})
	}
	return all
}

func (s *solver) numberLock(fact lockFact) int {
	i := slices.Index(s.locks, fact)
	if i < 0 {
		i = len(s.locks)
		s.locks = append(s.locks, fact)
	}
	return i
}

// elementCells returns the memory that the code takes for the elements of an array or a slice.
func (s *solver) elementCells() map[*object][]ir.Path {
	cells := map[*object][]ir.Path{}
	add := func(r ref) {
		if !slices.Contains(cells[r.obj], r.off) {
			cells[r.obj] = append(cells[r.obj], r.off)
		}
	}
	addCopies := func(refs []ref, from ir.Path) {
		for _, r := range refs {
			if r, ok := r.selected(from); ok && r.lazy {
				add(r)
			}
		}
	}
	for _, f := range s.started {
		for _, reg := range f.fn.Slices {
			for _, p := range (event{addr: f.node(reg)}).pointers() {
				add(p)
				if p.obj.root == nil && p.obj.frame == f { // it may be a copy of an array
					addCopies(p.obj.content.refs, p.off)
				}
			}
		}
		for _, reg := range f.fn.Arrays {
			addCopies(f.node(reg).refs, "")
		}
	}
	return cells
}

// isSingle reports whether a cell stands for just one variable, in one instance of its root.
func isSingle(c cell, elements map[*object][]ir.Path) bool {
	for ; c.obj != nil; c = (cell{c.obj.parent, c.obj.via}) {
		within := func(off ir.Path) bool { return strings.HasPrefix(c.off, off) }
		inMap := strings.Contains("."+c.off, "."+ir.MapKey) || strings.Contains("."+c.off, "."+ir.MapValue)
		switch {
		case c.obj.merged || inMap && c.obj.root != nil || slices.ContainsFunc(elements[c.obj], within):
			return false
		case c.obj.root == nil:
			return c.obj.alloc != nil && len(site{c.obj.frame, c.obj.alloc}.loops()) == 0
		case c.obj.root.coarse && c.obj.depth > 1:
			return false
		}
	}
	return true
}

// guards returns what is held as the operation at a site touches p.
func (s *solver) guards(at site, p ref) (all []Guard) {
	if s.held == nil {
		return nil
	}
	held := s.held.at(at)
	if held == (facts{}) {
		return nil
	}
	for i, fact := range s.locks {
		own := fact.stamp != 0
		if !held.has(i) || own && (p.stamp != fact.stamp && p.stamp != anyHolder || !p.obj.isBehind(fact.obj)) {
			continue
		}
		g := Guard{placeOf(ref{obj: fact.obj, off: fact.off}), fact.exclusive, own, fact.once, fact.cell}
		if j := slices.IndexFunc(all, func(old Guard) bool { return old.mutex == g.mutex && old.Own == own }); j >= 0 {
			all[j].Exclusive = all[j].Exclusive || g.Exclusive
		} else {
			all = append(all, g)
		}
	}
	return all
}

// spellGuards returns a key that tells lists of guards apart.
func spellGuards(guards []Guard) string {
	if len(guards) == 0 {
		return ""
	}
	return fmt.Sprint(guards)
}

// isCommon reports whether what a site makes or stores in, time after time, may each time be given the same target.
func (t *tracer) isCommon(holder site, target ref) bool {
	if target.obj.root == nil {
		return target.obj.alloc != nil && t.repeats(holder, target.obj)
	}
	return target.obj.root.place.Origin == Global && len(holder.loops()) > 0
}

// isBehind reports whether o is holder, or was found by following references from it.
func (o *object) isBehind(holder *object) bool {
	return o != nil && (o == holder || o.parent.isBehind(holder))
}

// exclude reports whether two accesses hold one mutex, and at least one of them holds it alone.
func exclude(a, b []Guard) bool {
	return slices.ContainsFunc(a, func(x Guard) bool {
		return slices.ContainsFunc(b, func(y Guard) bool { return x.mutex == y.mutex && (x.Exclusive || y.Exclusive) })
	})
}

// reportHeldLocks reports the mutexes that the subject takes, and that nothing in it frees.
func (r *reporter) reportHeldLocks() {
	freed := map[*root]bool{}
	for _, at := range r.syncs {
		for _, p := range at.operand() {
			freed[p.obj.root] = freed[p.obj.root] || at.op.Sync == ir.Unlock
		}
	}
	for _, at := range r.syncs {
		if at.op.Sync != ir.Lock && at.op.Sync != ir.ReadLock || at.frame.trusted {
			continue
		}
		for _, p := range at.operand() {
			if p.obj.root != nil && !freed[p.obj.root] {
				r.emit(event{site: at}, Effect{Kind: ir.LeftLocked, Place: placeOf(p)})
			}
		}
	}
}
