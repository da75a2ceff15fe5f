package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A Program is a system's body for one row, as assignments to numbers and
// bools. Its methods append to it, in the order that the source would run.
//
// Return, break and continue have no instruction: [Program.Exit] sets a
// variable, and what it would have passed over becomes conditional on that.
type Program struct {
	top    block
	cur    *block   // where instructions go
	exits  []*Label // left from within the list being written
	fields map[*ir.Place]*Var
	size   int
	loops  int  // around the list being written
	unsunk bool // see [Program.KeepColumns]
	usesGo bool // it has a call or a total
}

// A Var is a variable of a program. It is in scope to the end of the list of
// instructions that defines it.
type Var struct {
	Name     string // the user's, if it has one
	Type     ir.Type
	constant bool
	bits     uint64
	isTwin   bool // it is a Bool that holds in the twin alone
	field    *ir.Place
	// in and at tell where a local or the result of a call is defined: its list, and the program's length then.
	in *block
	at int
}

// Precedes reports whether v is defined before w. Each is a local or the result of a call.
func (v *Var) Precedes(w *Var) bool { return v.at < w.at }

// Const returns the bits of v if it is a constant.
func (v *Var) Const() (bits uint64, ok bool) { return v.bits, v.constant }

// A Label is the end of a [Program.Block].
type Label struct{ left *Var }

// A Site is the caller's own number for a place in the source.
type Site int

// WholeBody is the site of what has no better one.
const WholeBody Site = -1

type block struct {
	instrs []instr
	rest   bool // it is what follows an exit
	rare   bool // see [ir.Branch.Rare]
}

type (
	instr interface{ instr() }

	compute struct {
		dst  *Var
		op   ir.Op
		args []*Var
	}
	fetch struct {
		dst     *Var
		place   *ir.Place
		indices []Index
	}
	move struct {
		dst, src *Var
		define   bool
	}
	choice struct {
		cond      *Var
		then, els *block
	}
	repeat struct {
		site           Site
		count, counter *Var
		body           *block
		exits          []*Label
		unroll         bool
		brief          bool // see [Program.Retry]
	}
	check struct {
		cond   *Var
		panics bool
	}
	same struct {
		site Site
		a, b *Var
	}
)

func (*compute) instr() {}
func (*fetch) instr()   {}
func (*move) instr()    {}
func (*choice) instr()  {}
func (*repeat) instr()  {}
func (*check) instr()   {}
func (*same) instr()    {}

// NewProgram returns an empty program.
func NewProgram() *Program {
	p := &Program{fields: map[*ir.Place]*Var{}}
	p.cur = &p.top
	return p
}

// Len returns the number of instructions so far.
func (p *Program) Len() int { return p.size }

// Loops returns how many loops are around the next instruction.
func (p *Program) Loops() int { return p.loops }

// KeepColumns has every column loaded and stored once for each row, and never in the branch that uses it.
func (p *Program) KeepColumns() { p.unsunk = true }

func (p *Program) add(i instr) {
	p.cur.instrs = append(p.cur.instrs, i)
	p.size++
}

// Const returns a constant. See [ir.Value.Bits].
func (p *Program) Const(t ir.Type, bits uint64) *Var {
	return &Var{Type: t, constant: true, bits: t.Wrap(bits)}
}

// Field returns the variable that is the row's field at a column's place, or a number in a total.
func (p *Program) Field(at *ir.Place) *Var {
	if p.fields[at] == nil {
		p.fields[at] = &Var{Name: at.Hint(), Type: at.Type, field: at}
		p.usesGo = p.usesGo || p.fields[at].isTotal()
	}
	return p.fields[at]
}

// Local defines a variable that starts as a copy of init.
func (p *Program) Local(init *Var) *Var {
	v := &Var{Type: init.Type, in: p.cur, at: p.size}
	p.add(&move{dst: v, src: init, define: true})
	return v
}

// LocalBeside defines a variable that starts as zero, back where the local w is defined.
func (p *Program) LocalBeside(w *Var, t ir.Type) *Var {
	v := &Var{Type: t}
	p.defineBeside(v, w)
	return v
}

// Hoist has the local v in scope wherever the local w is. No loop may be around v alone.
func (p *Program) Hoist(v, w *Var) {
	if w.Precedes(v) {
		v.in.instrs[v.definition()].(*move).define = false
		p.defineBeside(v, w)
	}
}

func (p *Program) defineBeside(v, w *Var) {
	v.in, v.at = w.in, w.at
	w.in.instrs = slices.Insert(w.in.instrs, w.definition(), instr(&move{dst: v, src: p.Const(v.Type, 0), define: true}))
	p.size++
}

// definition returns where in its list the local v is defined.
func (v *Var) definition() int {
	return slices.IndexFunc(v.in.instrs, func(i instr) bool { m, ok := i.(*move); return ok && m.dst == v })
}

// Set assigns src to dst, a local or a field.
func (p *Program) Set(dst, src *Var) { p.add(&move{dst: dst, src: src}) }

// Op defines a variable of type t as the result of op. Unlike a kernel's, a
// program's operations take all that Go's do, and panic where they would: any
// divisor, a shift count of any integer type, any conversion between numbers.
func (p *Program) Op(op ir.Op, t ir.Type, args ...*Var) *Var {
	switch {
	case (op == ir.Div || op == ir.Rem) && t.IsInteger():
		p.Require(p.Op(ir.Not, ir.Bool, p.Op(ir.Eq, ir.Bool, args[1], p.Const(t, 0))))
	case op == ir.Shl || op == ir.Shr:
		count := args[1]
		if count.Type.IsSigned() {
			p.Require(p.Op(ir.Le, ir.Bool, p.Const(count.Type, 0), count))
		}
		if count.Type.Size() == 8 {
			count = p.Op(ir.Min, count.Type, count, p.Const(count.Type, 64))
		}
		args = []*Var{args[0], p.Op(ir.Convert, ir.Uint32, count)}
	}
	v := &Var{Type: t}
	p.add(&compute{dst: v, op: op, args: args})
	return v
}

// An Index is an index of a Fetch. Neither variable may be assigned to.
type Index struct {
	At *Var
	// InRange says whether At is in range, which an earlier check has made sure
	// of. It is nil if At is in range wherever it is defined, even on a path not taken.
	InRange *Var
}

// Fetch defines a variable as what is at a place outside the rows.
func (p *Program) Fetch(at *ir.Place, indices []Index) *Var {
	v := &Var{Type: at.Type}
	p.add(&fetch{dst: v, place: at, indices: indices})
	return v
}

// Require says that the source panics here unless cond holds.
func (p *Program) Require(cond *Var) { p.add(&check{cond, true}) }

// Expect says that the program does not cover a row unless cond holds.
func (p *Program) Expect(cond *Var) { p.add(&check{cond, false}) }

// Same has the program refused, with [BoundChanges], unless a is provably b.
func (p *Program) Same(site Site, a, b *Var) { p.add(&same{site, a, b}) }

// If appends what then and els append, each to run on its condition. els may be nil.
func (p *Program) If(cond *Var, then, els func()) {
	c := &choice{cond: cond}
	var thenExits, elseExits []*Label
	c.then, thenExits = p.nest(then)
	c.els, elseExits = p.nest(els)
	p.add(c)
	p.unlessLeft(append(thenExits, elseExits...))
}

// Loop appends what body appends, to run count times; count and the counter are
// Ints. body reports whether it gains much from a constant counter.
func (p *Program) Loop(site Site, count *Var, body func(counter *Var) (unroll bool)) {
	r := &repeat{site: site, count: count, counter: &Var{Type: ir.Int}}
	p.loops++
	defer func() { p.loops-- }() // a refusal may unwind through here
	r.body, r.exits = p.nest(func() { r.unroll = body(r.counter) })
	p.add(r)
	p.unlessLeft(r.exits)
}

// openRounds is how often a group of lanes goes round a loop of [Program.Forever].
const openRounds = 256

// Forever appends what body appends, to run until it exits. Go cannot preempt a
// kernel, so that stops at a row which takes many rounds, and the twin goes on.
func (p *Program) Forever(site Site, body func()) {
	isTwin := &Var{Type: ir.Bool, isTwin: true}
	greatest := p.Op(ir.Shr, ir.Uint, p.Op(ir.Not, ir.Uint, p.Const(ir.Uint, 0)), p.Const(ir.Uint32, 1))
	count := p.Op(ir.Select, ir.Int, isTwin, p.Op(ir.Convert, ir.Int, greatest), p.Const(ir.Int, openRounds))
	p.Loop(site, count, func(*Var) bool {
		body()
		return false
	})
	p.add(&check{cond: isTwin})
}

// Block appends what body appends, which may exit to the end of it.
func (p *Program) Block(body func(end *Label)) {
	end := &Label{left: p.Local(p.Const(ir.Bool, 0))}
	end.left.Name = "left"
	start, outer := p.cur, p.exits
	p.exits = nil
	body(end)
	further := slices.DeleteFunc(p.exits, func(l *Label) bool { return l == end })
	p.cur, p.exits = start, outer
	p.unlessLeft(further)
}

// Exit goes to the end of an enclosing block.
func (p *Program) Exit(to *Label) {
	p.Set(to.left, p.Const(ir.Bool, 1))
	p.exits = append(p.exits, to)
	p.cur = &block{} // what follows is unreachable
}

// nest returns what f appends as a list of its own, and the exits out of it.
func (p *Program) nest(f func()) (*block, []*Label) {
	b := &block{}
	if f == nil {
		return b, nil
	}
	cur, exits := p.cur, p.exits
	defer func() { p.cur, p.exits = cur, exits }()
	p.cur, p.exits = b, nil
	f()
	return b, p.exits
}

// unlessLeft makes the rest of the current list conditional on none of the
// exits having been taken.
func (p *Program) unlessLeft(exits []*Label) {
	if len(exits) == 0 {
		return
	}
	left := p.Const(ir.Bool, 0)
	for _, l := range ir.AppendNew(nil, exits...) {
		left = p.Op(ir.Or, ir.Bool, left, l.left)
		p.exits = append(p.exits, l)
	}
	rest := &choice{cond: p.Op(ir.Not, ir.Bool, left), then: &block{rest: true}, els: &block{}}
	p.add(rest)
	p.cur = rest.then
}

// walk calls visit for each instruction of b, and then for those inside it.
func (b *block) walk(visit func(instr)) {
	for _, i := range b.instrs {
		visit(i)
		switch i := i.(type) {
		case *choice:
			i.then.walk(visit)
			i.els.walk(visit)
		case *repeat:
			i.body.walk(visit)
		}
	}
}
