// Package vectorize turns the body of a system, written out as a [Program] for one
// row, into a kernel for any number of lanes.
//
// It runs the program symbolically, under a mask of the lanes that would have got
// there: an assignment selects between the new value and the old. Values are
// simplified as they are made, and shared. Nothing here knows of a back end.
package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Limits on unrolling, and on a kernel's size in values.
const (
	alwaysUnroll = 4
	// MaxUnroll is the longest loop that is unrolled to make its indices constant.
	MaxUnroll = 64
	maxValues = 20_000
)

// A Reason says why a program cannot be vectorised.
type Reason uint8

// The reasons.
const (
	CountVaries  Reason = iota // a loop's count may differ between rows
	BoundChanges               // see [Program.Same]
	TooLarge                   // the site is that of a loop being unrolled
	AlwaysInGo                 // every row would be left to the twin; the site is that of the loop, if one is why
	EffectTwice                // an Expect may fail after an effect
)

// A Refusal is the reason that there is no kernel, and where it lies.
type Refusal struct {
	Reason Reason
	Site   Site
}

// Vectorize returns the program's kernel, less its System and Origin.
func (p *Program) Vectorize() (*ir.Kernel, *Refusal) {
	k, refusal := vectorize(p, strategy{})
	if refusal == nil && isFlat(k) {
		k.Flat = true
	} else {
		k, refusal = vectorizeSunk(p, strategy{skip: true})
	}
	if refusal != nil {
		return nil, refusal
	}
	k.Twin, _ = vectorizeSunk(p, strategy{oneLane: true})
	if repeatsEffect(k.Twin) {
		return nil, &Refusal{EffectTwice, WholeBody}
	}
	if mayRunLong(k) && ir.Has[*ir.Loop](k.Body) {
		k.Long, _ = vectorize(p, strategy{skip: true, pausing: true}) // without one, the twin takes such groups
	}
	return k, nil
}

// vectorizeSunk sinks columns into branches, unless a store could then precede a check or a deferral.
func vectorizeSunk(p *Program, s strategy) (*ir.Kernel, *Refusal) {
	s.sink = !p.unsunk && (s.oneLane || !p.usesGo)
	k, refusal := vectorize(p, s)
	if refusal == nil && s.sink && ir.Has[*ir.Check](k.Body) {
		s.sink = false
		return vectorize(p, s)
	}
	return k, refusal
}

// A vectorizer runs a program symbolically, for all lanes at once.
type vectorizer struct {
	builder
	plan
	deferral
	pauser
	vars map[*Var]binding
	// undo holds what vars had before each change, for leaving a scope.
	undo []change
	// mask is the running lanes, and everyone all of them.
	mask, everyone *mask
	scopeOf        map[*ir.Root]*scope // where each column in use is loaded and stored
	loads          map[*Var]*ir.Value
	sites          map[*ir.Loop]Site
	brief          map[*ir.Loop]bool
	scratches      []*ir.Place
	refusal        *Refusal
}

// A binding is a variable's value, and the mask that it was defined under. Its
// other lanes are never looked at, so assignments need not preserve them.
type binding struct {
	value *ir.Value
	under *mask
}

type change struct {
	v      *Var
	before binding
}

// A mask is the lanes that are running: those where cond and all outer conditions hold.
type mask struct {
	outer *mask
	cond  *ir.Value
	all   *ir.Value // the conjunction
	// taken is set inside a branch of a twin, where the one lane is sure to be running.
	taken bool
	// paused is set for a mask that leaves out all lanes if this value of pauser.paused is not 0.
	paused *ir.Value
}

func vectorize(p *Program, s strategy) (*ir.Kernel, *Refusal) {
	z := &vectorizer{
		builder:  newBuilder(),
		plan:     makePlan(p, s),
		vars:     map[*Var]binding{},
		scopeOf:  map[*ir.Root]*scope{},
		loads:    map[*Var]*ir.Value{},
		sites:    map[*ir.Loop]Site{},
		brief:    map[*ir.Loop]bool{},
		deferral: deferral{deferred: &Var{Name: "deferred", Type: ir.Bool}, loopSite: WholeBody, unknown: &ir.Value{}, early: map[*ir.Value]bool{}, sureLate: map[*ir.Value]bool{}},
	}
	z.everyone = &mask{cond: z.boolean(true), all: z.boolean(true)}
	z.mask = z.everyone
	z.define(z.deferred, z.boolean(false))
	if s.pausing {
		z.startPausing()
	}
	z.run(&p.top)
	if z.refusal != nil {
		return nil, z.refusal
	}
	if s.pausing {
		z.cur.add(storeOf(z.pausedAt, z.lookup(z.paused).value))
	}
	body := z.leave()
	if s.oneLane {
		return finish(z.prelude.stmts, body), nil
	}
	body = finish(z.prelude.stmts, body, z.deferredRows()).Body
	for _, l := range ir.All[*ir.Loop](body) {
		if l.Count.Varying {
			return nil, &Refusal{CountVaries, z.sites[l]}
		}
	}
	k := z.stage(body)
	if k == nil {
		s.deferAll = true
		return vectorize(p, s)
	}
	k.Paused = z.pausedAt
	return k, nil
}

func (z *vectorizer) refuse(why Reason, site Site) {
	if z.refusal == nil && !z.oneLane { // a twin has what its kernel proved
		z.refusal = &Refusal{why, site}
	}
}

func (z *vectorizer) run(b *block) {
	for _, column := range z.columnsIn[b] {
		z.scopeOf[column] = z.cur
	}
	for _, i := range b.instrs {
		if z.refusal != nil {
			return
		}
		if z.pausing {
			z.heedPause()
		}
		z.step(i)
	}
	for _, column := range z.columnsIn[b] {
		z.store(column)
	}
}

func (z *vectorizer) step(i instr) {
	switch i := i.(type) {
	case *compute:
		args := make([]*ir.Value, len(i.args))
		for n, a := range i.args {
			args[n] = z.read(a)
		}
		z.define(i.dst, z.op(i.op, i.dst.Type, args...))
	case *fetch:
		z.define(i.dst, z.fetch(i))
	case *move:
		z.move(i)
	case *call:
		z.define(i.dst, z.call(i))
	case *choice:
		z.choice(i)
	case *repeat:
		z.loop(i)
	case *elementary:
		z.elementary(i)
	case *check:
		z.check(z.read(i.cond), i.panics)
	case *same:
		if z.read(i.a) != z.read(i.b) && !z.pausing {
			z.refuse(BoundChanges, i.site)
		}
	}
}

func (z *vectorizer) move(m *move) {
	var x *ir.Value
	if (m.src.isTotal() || m.dst.isTotal()) && z.mustDefer() {
		z.deferRows()
		x = z.constant(m.src.Type, 0)
	} else {
		x = z.read(m.src)
	}
	switch {
	case m.define:
		z.define(m.dst, x)
	case !m.dst.isTotal() || !z.mustDefer():
		z.assign(m.dst, x)
	}
}

// check stops the kernel unless cond holds in the running lanes.
func (z *vectorizer) check(cond *ir.Value, panics bool) {
	if z.mask.includes(cond) {
		return
	}
	fails := z.and(z.mask.all, z.not(cond))
	if passed := (valueKey{checked: fails}); !fails.Is(0) && z.find(passed) == nil {
		z.cur.values[passed] = fails
		z.cur.add(&ir.Check{Fails: fails, Panics: panics})
	}
}

// includes reports whether cond is one of m's conditions, or a conjunct of one.
func (m *mask) includes(cond *ir.Value) bool {
	var within func(v *ir.Value, depth int) bool
	within = func(v *ir.Value, depth int) bool {
		return v == cond || depth > 0 && v.Op == ir.And && slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return within(a, depth-1) })
	}
	const depth = 4 // conjunctions share their parts, so a full search could take for ever
	return m != nil && (within(m.cond, depth) || m.outer.includes(cond))
}

// lookup returns v's binding, loading a field on its first use.
func (z *vectorizer) lookup(v *Var) binding {
	if b, ok := z.vars[v]; ok {
		return b
	}
	if v.constant {
		return binding{value: z.constant(v.Type, v.bits)}
	}
	if v.isTwin {
		return binding{value: z.boolean(z.oneLane)}
	}
	return binding{z.load(v), z.everyone}
}

// load returns a field's value as it was when its column's block began.
func (z *vectorizer) load(v *Var) *ir.Value {
	if z.loads[v] == nil {
		z.loads[v] = z.loadOf(v.field)
		z.scopeOf[v.field.Root].add(z.loads[v])
	}
	return z.loads[v]
}

// read returns v's value in the running lanes, without the selections that
// only matter to the others.
func (z *vectorizer) read(v *Var) *ir.Value {
	x := z.lookup(v).value
	for x.Op == ir.Select {
		if z.mask.implies(x.Args[0], true) {
			x = x.Args[1]
		} else if z.mask.implies(x.Args[0], false) {
			x = x.Args[2]
		} else {
			break
		}
	}
	return x
}

// implies reports whether cond is known to equal want in every lane of m.
func (m *mask) implies(cond *ir.Value, want bool) bool {
	if cond.Op == ir.Not {
		return m.implies(cond.Args[0], !want)
	}
	for at := m; at != nil; at = at.outer {
		if want && at.cond == cond || !want && at.cond.Op == ir.Not && at.cond.Args[0] == cond {
			return true
		}
	}
	// Assignments make conjunctions that lean left, so that is all to look for.
	return want && cond.Op == ir.And && cond.Args[1].Op != ir.And &&
		m.implies(cond.Args[1], true) && m.implies(cond.Args[0], true)
}

func (z *vectorizer) bind(v *Var, b binding) {
	if b.value.Name == "" {
		b.value.Name = v.Name
	}
	z.undo = append(z.undo, change{v, z.vars[v]})
	z.vars[v] = b
}

func (z *vectorizer) define(v *Var, x *ir.Value) { z.bind(v, binding{x, z.mask}) }

func (z *vectorizer) assign(v *Var, x *ir.Value) {
	b := z.lookup(v)
	z.bind(v, binding{z.choose(z.since(z.mask, b.under), x, b.value), b.under})
}

// since returns the conjunction of the conditions that m adds to outer.
func (z *vectorizer) since(m, outer *mask) *ir.Value {
	if m == outer || m.taken {
		return z.boolean(true)
	}
	return z.and(z.since(m.outer, outer), m.cond)
}

func (z *vectorizer) fetch(f *fetch) *ir.Value {
	indices := make([]*ir.Value, len(f.indices))
	proven := true
	for n, i := range f.indices {
		indices[n] = z.read(i.At)
		proven = proven && (i.InRange == nil || z.read(i.InRange).Is(1))
	}
	if proven {
		return z.intern(fetchKey(f.place, indices, nil), indices)
	}
	for m := z.mask; m != nil; m = m.outer {
		if v := z.find(fetchKey(f.place, indices, m.all)); v != nil {
			return v
		}
	}
	return z.intern(fetchKey(f.place, indices, z.mask.all), indices)
}

// store writes back the fields of a column that changed, and forgets them all.
func (z *vectorizer) store(column *ir.Root) {
	s := &ir.Store{Column: column}
	for _, v := range z.written[column] {
		if b, ok := z.vars[v]; ok && b.value != z.loads[v] {
			s.Fields = append(s.Fields, v.field)
			s.Values = append(s.Values, z.unlessHeld(v, b.value))
		}
		delete(z.vars, v)
	}
	for v := range z.loads {
		if v.field.Root == column {
			delete(z.loads, v)
		}
	}
	delete(z.scopeOf, column)
	if len(s.Fields) > 0 {
		z.cur.add(s)
	}
}

// unlessHeld returns x, or the field's old value in the rows that are deferred or paused.
func (z *vectorizer) unlessHeld(field *Var, x *ir.Value) *ir.Value {
	held := z.deferredRows()
	if z.pausing {
		held = z.op(ir.Or, ir.Bool, held, z.not(z.unpaused()))
	}
	if held.Is(0) || field.isTotal() { // Go passes over those rows
		return x
	}
	return z.choose(held, z.load(field), x)
}
