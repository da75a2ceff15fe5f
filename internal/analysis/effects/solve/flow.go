package solve

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// Once the solver is complete the calls are known, and a flow can tell which facts hold at an operation
// on every way to it. Operations make and break facts. First each frame is reduced to what a call of it
// changes, so that a frame which many share does not mix up its callers; then the facts on entry are spread.

// maxFacts bounds the facts of one flow. Any others never hold.
const maxFacts = 512

// facts is a set of them.
type facts [maxFacts / 64]uint64

var allFacts = func() (all facts) {
	for i := range all {
		all[i] = ^uint64(0)
	}
	return all
}()

func (f facts) has(i int) bool { return i < maxFacts && f[i/64]>>(i%64)&1 != 0 }

func (f facts) and(other facts) facts {
	for i := range f {
		f[i] &= other[i]
	}
	return f
}

// A change says that afterwards the facts in made hold, and of the others only those in kept
// that held before. What is made is also kept.
type change struct{ made, kept facts }

var (
	noChange    = change{kept: allFacts}
	neverPassed = change{allFacts, allFacts} // no way leads here, as far as is known yet
)

func (c *change) set(i int, holds bool) {
	if i >= maxFacts {
		return
	}
	word, bit := i/64, uint64(1)<<(i%64)
	c.made[word] &^= bit
	c.kept[word] &^= bit
	if holds {
		c.made[word] |= bit
		c.kept[word] |= bit
	}
}

func (c change) apply(before facts) facts {
	for i := range before {
		before[i] = before[i]&c.kept[i] | c.made[i]
	}
	return before
}

func (c change) then(next change) change {
	if c == neverPassed {
		return c
	}
	return change{next.apply(c.made), next.apply(c.kept)}
}

// or returns what is certain if either of two changes happens.
func (c change) or(other change) change {
	return change{c.made.and(other.made), c.kept.and(other.kept)}
}

// An edge is a call of a frame. It has none if the target has no operations, or cannot be seen.
type edge struct {
	site
	callee *frame
}

// A flow holds the facts at each site.
type flow struct {
	changes map[site]change
	callees map[site][]*frame
	frames  map[*frame]*frameFlow // those that change a fact, or whose callees do
	entries map[*frame]facts
}

// A frameFlow holds what has changed since the entry of a frame.
type frameFlow struct {
	steps    []*ir.Op // the operations that may change something, in order of their points
	after    []change // each step
	blocks   []change // at the start of each
	deferred map[ir.Point]change
	anywhere change
	exit     change
}

// newFlow solves for the facts, given those at the entry. The workers of a parallel loop start with only the inherited ones.
func (s *solver) newFlow(changes map[site]change, initial, inherited facts) *flow {
	fl := &flow{changes: changes, callees: map[site][]*frame{}, frames: map[*frame]*frameFlow{}, entries: map[*frame]facts{s.entry: initial}}
	callers, calls := map[*frame][]site{}, map[*frame][]edge{}
	for _, e := range s.edges {
		fl.callees[e.site] = append(fl.callees[e.site], e.callee)
		if e.callee != nil {
			callers[e.callee], calls[e.frame] = append(callers[e.callee], e.site), append(calls[e.frame], e)
		}
	}
	var queue []*frame
	var addStep func(at site)
	addStep = func(at site) {
		if fl.frames[at.frame] == nil {
			fl.frames[at.frame] = &frameFlow{exit: neverPassed}
			queue = append(queue, at.frame)
			for _, caller := range callers[at.frame] {
				addStep(caller)
			}
		}
		if ff := fl.frames[at.frame]; !slices.Contains(ff.steps, at.op) {
			ff.steps = append(ff.steps, at.op)
		}
	}
	for at := range changes {
		addStep(at)
	}
	for f, ff := range fl.frames {
		ff.steps = stepsInOrder(f.fn, ff.steps)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		old := fl.frames[f].exit
		fl.reduce(f)
		if fl.frames[f].exit != old {
			for _, caller := range callers[f] {
				queue = append(queue, caller.frame)
			}
		}
	}
	for queue = []*frame{s.entry}; len(queue) > 0; queue = queue[1:] {
		for _, e := range calls[queue[0]] {
			held := fl.at(e.site)
			if e.op.Code == ir.OpParallel || e.op.Timing == ir.Goroutine {
				held = held.and(inherited)
			}
			if old, seen := fl.entries[e.callee]; !seen || old.and(held) != old {
				if seen {
					held = held.and(old)
				}
				fl.entries[e.callee], queue = held, append(queue, e.callee)
			}
		}
	}
	return fl
}

// stepsInOrder sorts steps by point. What is taken on the way to an instruction comes before it.
func stepsInOrder(fn *ir.Func, steps []*ir.Op) (sorted []*ir.Op) {
	for _, early := range []bool{true, false} {
		for i := range fn.Ops {
			if o := &fn.Ops[i]; early == (o.Code == ir.OpSync) && slices.Contains(steps, o) {
				sorted = append(sorted, o)
			}
		}
	}
	slices.SortStableFunc(sorted, func(a, b *ir.Op) int { return cmp.Compare(a.Point, b.Point) })
	return sorted
}

// of returns what the operation at a site changes.
func (fl *flow) of(at site) change {
	if c, ok := fl.changes[at]; ok {
		return c
	}
	c := neverPassed
	for _, callee := range fl.callees[at] {
		if ff := fl.frames[callee]; ff != nil {
			c = c.or(ff.exit)
		} else {
			c = c.or(noChange)
		}
	}
	return c
}

// reduce works out the changes in f, by what is known so far of its callees.
func (fl *flow) reduce(f *frame) {
	ff, blocks := fl.frames[f], f.fn.Blocks
	ff.anywhere, ff.exit, ff.deferred = noChange, neverPassed, map[ir.Point]change{}
	for _, o := range ff.steps {
		ff.anywhere = ff.anywhere.or(fl.of(site{f, o}))
	}
	if len(blocks) == 0 {
		ff.exit = ff.anywhere
		return
	}
	ff.blocks = slices.Repeat([]change{neverPassed}, len(blocks))
	ff.after = slices.Repeat([]change{neverPassed}, len(ff.steps))
	ff.blocks[0] = noChange
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		c := ff.blocks[b]
		for i := ff.stepAt(firstPoint(blocks, int(b))); i < len(ff.steps) && ff.steps[i].Point <= blocks[b].Last; i++ {
			if ff.steps[i].Timing == ir.Now {
				c = c.then(fl.of(site{f, ff.steps[i]}))
			}
			ff.after[i] = c
		}
		for _, next := range f.next(b) {
			if merged := ff.blocks[next].or(c); merged != ff.blocks[next] {
				ff.blocks[next], queue = merged, append(queue, next)
			}
		}
		if blocks[b].Returns {
			ff.exit = ff.exit.or(fl.runDeferred(f, blocks[b].Deferred, c))
		}
	}
}

// runDeferred returns c once the calls that may have been deferred have run, and notes what each starts with.
func (fl *flow) runDeferred(f *frame, defers []ir.Defer, c change) change {
	ff := fl.frames[f]
	for _, d := range defers {
		old, seen := ff.deferred[d.Point]
		if !seen {
			old = neverPassed
		}
		ff.deferred[d.Point] = old.or(c)
		for i := ff.stepAt(d.Point); i < len(ff.steps) && ff.steps[i].Point == d.Point; i++ {
			if ff.steps[i].Timing != ir.Deferred {
				continue
			}
			after := c.then(fl.of(site{f, ff.steps[i]}))
			if !d.Sure {
				after = after.or(c)
			}
			c = after
		}
	}
	return c
}

func firstPoint(blocks []ir.Block, b int) ir.Point {
	if b == 0 {
		return 1
	}
	return blocks[b-1].Last + 1
}

// stepAt returns the index of the first step at or after a point.
func (ff *frameFlow) stepAt(point ir.Point) int {
	i, _ := slices.BinarySearchFunc(ff.steps, point, func(o *ir.Op, p ir.Point) int { return cmp.Compare(o.Point, p) })
	return i
}

// at returns the facts that hold as an operation starts. In code that is never reached none do.
func (fl *flow) at(at site) facts {
	entry, ff := fl.entries[at.frame], fl.frames[at.frame]
	if ff == nil {
		return entry
	}
	point, blocks := at.op.Point, at.frame.fn.Blocks
	if point == 0 || len(blocks) == 0 {
		return ff.anywhere.apply(entry)
	}
	b := blockOf(blocks, point)
	c, i := ff.blocks[b], ff.stepAt(point)
	for i < len(ff.steps) && ff.steps[i].Point == point && ff.steps[i] != at.op && ff.steps[i].Code == ir.OpSync {
		i++
	}
	if i > 0 && ff.steps[i-1].Point >= firstPoint(blocks, b) {
		c = ff.after[i-1]
	}
	if late, ok := ff.deferred[point]; ok {
		c = c.or(late)
	}
	if c == neverPassed {
		return facts{}
	}
	return c.apply(entry)
}

// atExit returns the facts that hold as the subject returns, from the call of it that leads to f.
func (fl *flow) atExit(f *frame) facts {
	for f.caller.frame != nil && !f.isSubject() {
		f = f.caller.frame
	}
	if ff := fl.frames[f]; ff != nil && ff.exit != neverPassed {
		return ff.exit.apply(fl.entries[f])
	}
	return facts{}
}
