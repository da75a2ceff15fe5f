// Package vectorize turns the body of a system, written out as a [Program] for one
// row, into a kernel for any number of lanes.
//
// It runs the program symbolically, under a mask of the lanes that would have got
// there: an assignment selects between the new value and the old. Values are
// simplified as they are made, and shared. Nothing here knows of a back end.
package vectorize

import "github.com/ecsgen/ecsgen/internal/kernel/ir"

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
	if refusal == nil {
		k.Twin, _ = vectorizeSunk(p, strategy{oneLane: true})
	}
	return k, refusal
}

// vectorizeSunk sinks columns into branches, unless a store could then precede a check.
func vectorizeSunk(p *Program, s strategy) (*ir.Kernel, *Refusal) {
	s.sink = true
	k, refusal := vectorize(p, s)
	if refusal == nil && ir.Has[*ir.Check](k.Body) {
		s.sink = false
		return vectorize(p, s)
	}
	return k, refusal
}

// A vectorizer runs a program symbolically, for all lanes at once.
type vectorizer struct {
	builder
	plan
	vars map[*Var]binding
	// undo holds what vars had before each change, for leaving a scope.
	undo []change
	// mask is the running lanes, and everyone all of them.
	mask, everyone *mask
	scopeOf        map[*ir.Root]*scope // where each column in use is loaded and stored
	loads          map[*Var]*ir.Value
	sites          map[*ir.Loop]Site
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
}

func vectorize(p *Program, s strategy) (*ir.Kernel, *Refusal) {
	z := &vectorizer{
		builder: newBuilder(),
		plan:    makePlan(p, s),
		vars:    map[*Var]binding{},
		scopeOf: map[*ir.Root]*scope{},
		loads:   map[*Var]*ir.Value{},
		sites:   map[*ir.Loop]Site{},
	}
	z.everyone = &mask{cond: z.boolean(true), all: z.boolean(true)}
	z.mask = z.everyone
	z.run(&p.top)
	if z.refusal != nil {
		return nil, z.refusal
	}
	k := finish(z.prelude.stmts, z.leave())
	for _, l := range ir.All[*ir.Loop](k.Body) {
		if l.Count.Varying {
			z.refuse(CountVaries, z.sites[l])
		}
	}
	return k, z.refusal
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
		if i.define {
			z.define(i.dst, z.read(i.src))
		} else {
			z.assign(i.dst, z.read(i.src))
		}
	case *choice:
		z.choice(i)
	case *repeat:
		z.loop(i)
	case *elementary:
		z.elementary(i)
	case *check:
		fails := z.and(z.mask.all, z.not(z.read(i.cond)))
		if passed := (valueKey{checked: fails}); !fails.Is(0) && z.find(passed) == nil {
			z.cur.values[passed] = fails
			z.cur.add(&ir.Check{Fails: fails, Panics: i.panics})
		}
	case *same:
		if z.read(i.a) != z.read(i.b) {
			z.refuse(BoundChanges, i.site)
		}
	}
}

// lookup returns v's binding, loading a field on its first use.
func (z *vectorizer) lookup(v *Var) binding {
	if b, ok := z.vars[v]; ok {
		return b
	}
	if v.constant {
		return binding{value: z.constant(v.Type, v.bits)}
	}
	if z.loads[v] == nil {
		z.loads[v] = z.fresh(ir.Load, v.Type)
		z.loads[v].Place = v.field
		z.scopeOf[v.field.Root].add(z.loads[v])
	}
	return binding{z.loads[v], z.everyone}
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
			s.Values = append(s.Values, b.value)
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
