package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// narrow adds cond to the mask. It reports false, and adds nothing, if that
// would leave no lane.
func (z *vectorizer) narrow(cond *ir.Value) bool {
	if cond.Is(1) || z.mask.implies(cond, true) {
		return true
	}
	all := z.and(z.mask.all, cond)
	if all.Is(0) || z.mask.implies(cond, false) {
		return false
	}
	z.mask = &mask{outer: z.mask, cond: cond, all: all}
	return true
}

func (z *vectorizer) choice(c *choice) {
	cond := z.read(c.cond)
	then := z.branch(cond, c.then, z.skipped[c.then])
	els := z.branch(z.not(cond), c.els, z.skipped[c.els])
	if z.oneLane && then != nil && els != nil {
		// They become one at the place of the second, after the loads that it needs.
		then.Else = &els.Block
		z.cur.stmts = slices.DeleteFunc(z.cur.stmts, func(s ir.Stmt) bool { return s == then })
		z.cur.stmts[slices.Index(z.cur.stmts, ir.Stmt(els))] = then
	}
}

// branch runs b in the lanes where cond holds. With skip set it does so in a
// Branch, which it returns, unless cond is known already.
func (z *vectorizer) branch(cond *ir.Value, b *block, skip bool) *ir.Branch {
	outer := z.mask
	defer func() { z.mask = outer }()
	if len(b.instrs) == 0 || !z.narrow(cond) {
		return nil
	}
	if !skip || z.mask == outer {
		z.run(b)
		return nil
	}
	br := &ir.Branch{Mask: z.mask.all, Rare: b.rare}
	if z.oneLane {
		z.mask.all, z.mask.taken = z.everyone.all, true
	}
	mark := len(z.undo)
	z.enter()
	z.run(b)
	br.Body = z.leave()
	outcomes := z.rewind(mark)
	for _, c := range outcomes {
		z.lookup(c.v) // a field's load precedes the branch
	}
	z.cur.add(br)
	for _, c := range outcomes {
		switch before := z.lookup(c.v); {
		case c.after == before.value:
		case !z.oneLane && c.after.Invariant: // it selects the old value itself, and a Phi would keep its users out of the prelude
			z.bind(c.v, binding{c.after, before.under})
		case z.oneLane && c.v.Type == ir.Bool && c.after.Op == ir.Const, // an exit, mostly
			z.oneLane && br.Mask.Invariant && c.after.Invariant && before.value.Invariant:
			z.bind(c.v, binding{z.choose(br.Mask, c.after, before.value), before.under})
		default:
			phi := z.fresh(ir.Phi, c.v.Type, before.value, c.after)
			br.Joins = append(br.Joins, phi)
			z.bind(c.v, binding{phi, before.under})
		}
	}
	return br
}

// An outcome is the value that a variable had at the end of a scope.
type outcome struct {
	v     *Var
	after *ir.Value
}

// rewind undoes the changes since mark, and returns the outcome for each changed
// variable that outlives them.
func (z *vectorizer) rewind(mark int) []outcome {
	changes := z.undo[mark:]
	z.undo = z.undo[:mark]
	var outcomes []outcome
	seen := map[*Var]bool{}
	for _, c := range changes {
		if seen[c.v] {
			continue
		}
		seen[c.v] = true
		after := z.vars[c.v].value
		if c.v.field != nil && !z.isOpen(c.v) {
			continue // loaded and stored inside
		}
		if c.before.value == nil {
			delete(z.vars, c.v)
		} else {
			z.vars[c.v] = c.before
		}
		if c.before.value != nil || c.v.field != nil {
			outcomes = append(outcomes, outcome{c.v, after})
		}
	}
	return outcomes
}

// isOpen reports whether v is a field of a column that is loaded and stored in a block being run.
func (z *vectorizer) isOpen(v *Var) bool {
	if v.field == nil {
		return false
	}
	_, ok := z.scopeOf[v.field.Root]
	return ok
}

// staying returns the lanes that have taken no exit out of the loop.
func (z *vectorizer) staying(r *repeat) *ir.Value {
	left := z.boolean(false)
	for _, l := range r.exits {
		left = z.op(ir.Or, ir.Bool, left, z.read(l.left))
	}
	return z.not(left)
}

func (z *vectorizer) loop(r *repeat) {
	outer := z.mask
	defer func() { z.mask = outer }()
	count := z.read(r.count)
	if n := int64(count.Bits); count.Op == ir.Const && (n <= alwaysUnroll || r.unroll && n <= MaxUnroll) {
		z.unroll(r, n)
		return
	}

	carried := z.carried(r)
	var resumed *resumption
	switch {
	case z.oneLane || r.brief:
	case z.pausing:
		var more []*Var
		resumed, count, more = z.resume(r, count, carried)
		carried = append(carried, more...)
	default:
		z.withinReach(count)
	}
	l := &ir.Loop{Count: count, Counter: z.fresh(ir.Counter, ir.Int, count)}
	z.sites[l], z.brief[l] = r.site, r.brief
	for _, v := range carried {
		b := z.lookup(v)
		phi := z.fresh(ir.Phi, v.Type, b.value, nil)
		l.Joins = append(l.Joins, phi)
		z.bind(v, binding{phi, b.under})
	}
	mark := len(z.undo)
	z.enter()
	round, outerSite := l.Counter, z.loopSite
	if resumed != nil {
		round = z.startRound(resumed, round)
	}
	z.define(r.counter, round)
	z.loopSite = r.site
	if z.oneLane { // it ends the loop by leaving, so no round starts after that
		for _, exit := range r.exits {
			z.assign(exit.left, z.boolean(false))
		}
	}
	if z.narrow(z.staying(r)) {
		z.run(r.body)
	}
	z.mask, z.loopSite = outer, outerSite
	if len(r.exits) > 0 {
		l.While = z.and(outer.all, z.staying(r))
	}
	if resumed != nil {
		z.endRound(resumed, l, carried)
	}
	for i, v := range carried {
		l.Joins[i].Args[1] = z.lookup(v).value
	}
	l.Body = z.leave()
	z.rewind(mark)
	z.cur.add(l)
	if resumed != nil {
		z.suspend(resumed, r, l, carried)
	}
}

func (z *vectorizer) unroll(r *repeat, n int64) {
	for i := range n {
		if z.count > maxValues {
			z.refuse(TooLarge, r.site)
		}
		if z.refusal != nil {
			return
		}
		z.define(r.counter, z.constant(ir.Int, uint64(i)))
		z.branch(z.staying(r), r.body, z.oneLane)
	}
}

// carried returns the variables that one round of the loop passes to the next.
func (z *vectorizer) carried(r *repeat) []*Var {
	var vars []*Var
	seen := map[*Var]bool{}
	r.body.walk(func(i instr) {
		m, ok := i.(*move)
		_, calls := i.(*call)
		if !z.oneLane && (calls || ok && (m.src.isTotal() || m.dst.isTotal())) {
			vars = ir.AppendNew(vars, z.deferred)
		}
		if !ok || seen[m.dst] || m.dst.isTotal() && !z.oneLane {
			return
		}
		seen[m.dst] = true
		if !m.define && (m.dst.field == nil || z.isOpen(m.dst)) {
			vars = append(vars, m.dst)
		}
	})
	return vars
}
