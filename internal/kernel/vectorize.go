package kernel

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
func (p *Program) Vectorize() (*Kernel, *Refusal) {
	k, refusal := vectorize(p, strategy{})
	if refusal == nil && isFlat(k) {
		k.Flat = true
		return k, nil
	}
	k, refusal = vectorize(p, strategy{skip: true, sink: true})
	if refusal == nil && Count[*Check](k.Body) > 0 {
		return vectorize(p, strategy{skip: true}) // a sunk store could precede a check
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
	homeOf         map[*Root]*scope // where each column in use is loaded and stored
	loads          map[*Var]*Value
	sites          map[*Loop]Site
	refusal        *Refusal
}

// A binding is a variable's value, and the mask that it was defined under. Its
// other lanes are never looked at, so assignments need not preserve them.
type binding struct {
	value *Value
	under *mask
}

type change struct {
	v      *Var
	before binding
}

// A mask is the lanes that are running: those where cond and all outer conditions hold.
type mask struct {
	outer *mask
	cond  *Value
	all   *Value // the conjunction
}

func vectorize(p *Program, s strategy) (*Kernel, *Refusal) {
	z := &vectorizer{
		builder: newBuilder(),
		plan:    makePlan(p, s),
		vars:    map[*Var]binding{},
		homeOf:  map[*Root]*scope{},
		loads:   map[*Var]*Value{},
		sites:   map[*Loop]Site{},
	}
	z.everyone = &mask{cond: z.boolean(true), all: z.boolean(true)}
	z.mask = z.everyone
	z.run(&p.top)
	if z.refusal != nil {
		return nil, z.refusal
	}
	k := finish(z.prelude.stmts, z.leave())
	Walk(k.Body, func(s Stmt) {
		if l, ok := s.(*Loop); ok && l.Count.Varying {
			z.refuse(CountVaries, z.sites[l])
		}
	})
	return k, z.refusal
}

func (z *vectorizer) refuse(why Reason, site Site) {
	if z.refusal == nil {
		z.refusal = &Refusal{why, site}
	}
}

func (z *vectorizer) run(b *block) {
	for _, column := range z.homes[b] {
		z.homeOf[column] = z.cur
	}
	for _, i := range b.instrs {
		if z.refusal != nil {
			return
		}
		z.step(i)
	}
	for _, column := range z.homes[b] {
		z.store(column)
	}
}

func (z *vectorizer) step(i instr) {
	switch i := i.(type) {
	case *compute:
		args := make([]*Value, len(i.args))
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
		cond := z.read(i.cond)
		z.branch(cond, i.then)
		z.branch(z.not(cond), i.els)
	case *repeat:
		z.loop(i)
	case *require:
		if fails := z.and(z.mask.all, z.not(z.read(i.cond))); !fails.is(0) {
			z.cur.add(&Check{fails, i.panics})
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
		z.loads[v] = z.fresh(Load, v.Type)
		z.loads[v].Place = v.field
		z.homeOf[v.field.Root].add(z.loads[v])
	}
	return binding{z.loads[v], z.everyone}
}

// read returns v's value in the running lanes, without the selections that
// only matter to the others.
func (z *vectorizer) read(v *Var) *Value {
	x := z.lookup(v).value
	for x.Op == Select {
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
func (m *mask) implies(cond *Value, want bool) bool {
	if cond.Op == Not {
		return m.implies(cond.Args[0], !want)
	}
	for at := m; at != nil; at = at.outer {
		if want && at.cond == cond || !want && at.cond.Op == Not && at.cond.Args[0] == cond {
			return true
		}
	}
	// Assignments make conjunctions that lean left, so that is all to look for.
	return want && cond.Op == And && cond.Args[1].Op != And &&
		m.implies(cond.Args[1], true) && m.implies(cond.Args[0], true)
}

func (z *vectorizer) bind(v *Var, b binding) {
	z.undo = append(z.undo, change{v, z.vars[v]})
	z.vars[v] = b
}

func (z *vectorizer) define(v *Var, x *Value) { z.bind(v, binding{x, z.mask}) }

func (z *vectorizer) assign(v *Var, x *Value) {
	b := z.lookup(v)
	z.bind(v, binding{z.choose(z.since(z.mask, b.under), x, b.value), b.under})
}

// since returns the conjunction of the conditions that m adds to outer.
func (z *vectorizer) since(m, outer *mask) *Value {
	if m == outer {
		return z.boolean(true)
	}
	return z.and(z.since(m.outer, outer), m.cond)
}

func (z *vectorizer) fetch(f *fetch) *Value {
	indices := make([]*Value, len(f.indices))
	proven := true
	for n, i := range f.indices {
		indices[n] = z.read(i.At)
		proven = proven && (i.InRange == nil || z.read(i.InRange).is(1))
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
func (z *vectorizer) store(column *Root) {
	s := &Store{Column: column}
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
	delete(z.homeOf, column)
	if len(s.Fields) > 0 {
		z.cur.add(s)
	}
}
