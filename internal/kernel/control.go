package kernel

// narrow adds cond to the mask. It reports false, and adds nothing, if that
// would leave no lane.
func (z *vectorizer) narrow(cond *Value) bool {
	if cond.is(1) || z.mask.implies(cond, true) {
		return true
	}
	all := z.and(z.mask.all, cond)
	if all.is(0) || z.mask.implies(cond, false) {
		return false
	}
	z.mask = &mask{outer: z.mask, cond: cond, all: all}
	return true
}

// branch runs b in the lanes where cond holds.
func (z *vectorizer) branch(cond *Value, b *block) {
	outer := z.mask
	defer func() { z.mask = outer }()
	if len(b.instrs) == 0 || !z.narrow(cond) {
		return
	}
	if !z.skipped[b] || z.mask == outer {
		z.run(b)
		return
	}
	mark := len(z.undo)
	z.enter()
	z.run(b)
	br := &Branch{Mask: z.mask.all, Body: z.leave()}
	for _, c := range z.rewind(mark) {
		before := z.lookup(c.v)
		if c.after != before.value {
			phi := z.fresh(Phi, c.v.Type, before.value, c.after)
			br.Joins = append(br.Joins, phi)
			z.bind(c.v, binding{phi, before.under})
		}
	}
	z.cur.add(br)
}

// An outcome is the value that a variable had at the end of a scope.
type outcome struct {
	v     *Var
	after *Value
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

// isOpen reports whether v is a field of a column whose home is being run.
func (z *vectorizer) isOpen(v *Var) bool {
	if v.field == nil {
		return false
	}
	_, ok := z.homeOf[v.field.Root]
	return ok
}

// staying returns the lanes that have taken no exit out of the loop.
func (z *vectorizer) staying(r *repeat) *Value {
	left := z.boolean(false)
	for _, l := range r.exits {
		left = z.op(Or, Bool, left, z.read(l.left))
	}
	return z.not(left)
}

func (z *vectorizer) loop(r *repeat) {
	outer := z.mask
	defer func() { z.mask = outer }()
	count := z.read(r.count)
	if n := int64(count.Bits); count.Op == Const && (n <= alwaysUnroll || r.unroll && n <= MaxUnroll) {
		z.unroll(r, n)
		return
	}

	l := &Loop{Count: count, Counter: z.fresh(Counter, Int, count)}
	z.sites[l] = r.site
	carried := z.carried(r)
	for _, v := range carried {
		b := z.lookup(v)
		phi := z.fresh(Phi, v.Type, b.value, nil)
		l.Joins = append(l.Joins, phi)
		z.bind(v, binding{phi, b.under})
	}
	mark := len(z.undo)
	z.enter()
	z.define(r.counter, l.Counter)
	if z.narrow(z.staying(r)) {
		z.run(r.body)
	}
	z.mask = outer
	if len(r.exits) > 0 {
		l.While = z.and(outer.all, z.staying(r))
	}
	for i, v := range carried {
		l.Joins[i].Args[1] = z.lookup(v).value
	}
	l.Body = z.leave()
	z.rewind(mark)
	z.cur.add(l)
}

func (z *vectorizer) unroll(r *repeat, n int64) {
	outer := z.mask
	for i := range n {
		z.mask = outer
		if z.count > maxValues {
			z.refuse(TooLarge, r.site)
		}
		if z.refusal != nil || !z.narrow(z.staying(r)) {
			return
		}
		z.define(r.counter, z.constant(Int, uint64(i)))
		z.run(r.body)
	}
}

// carried returns the variables that one round of the loop passes to the next.
func (z *vectorizer) carried(r *repeat) []*Var {
	var vars []*Var
	seen := map[*Var]bool{}
	r.body.walk(func(i instr) {
		m, ok := i.(*move)
		if !ok || seen[m.dst] {
			return
		}
		seen[m.dst] = true
		if !m.define && (m.dst.field == nil || z.isOpen(m.dst)) {
			vars = append(vars, m.dst)
		}
	})
	return vars
}
