package vectorize

import "github.com/ecsgen/ecsgen/internal/kernel/ir"

// A pauser makes a kernel that does one group in many calls. Each call runs the body from
// the top, which is harmless as only the last one stores the rows. Every loop leaves its
// round and its carried variables in scratch columns. In the next call those up to the
// one that paused go on from there, which for a finished one takes no rounds.
type pauser struct {
	// paused is the number of the loop that has paused, or 0. Loops count from 1, in source order.
	paused   *Var
	pausedAt *ir.Place
	before   *ir.Value // paused, as the last call left it
	spent    *Var      // of the budget
	// firstRound holds until a loop around the present place has gone on to another round.
	firstRound *ir.Value
	loops      int
}

// A resumption is the state of one loop of such a kernel.
type resumption struct {
	number          int
	resumes         *ir.Value // whether the loop goes on from the last call
	count, from     *ir.Value
	window          *ir.Value // the most rounds in one call
	round           *ir.Place
	saved           map[*Var]*ir.Place
	completed       *Var // the rounds of this call, if the loop has others inside it
	outerFirstRound *ir.Value
}

func (z *vectorizer) startPausing() {
	z.pausedAt = z.scratch("paused", ir.Int32)
	z.before, z.firstRound = z.loadNow(z.pausedAt), z.boolean(true)
	z.paused, z.spent = &Var{Name: "paused", Type: ir.Int32}, &Var{Name: "spent", Type: ir.Int}
	z.setAll(z.paused, z.constant(ir.Int32, 0))
	z.setAll(z.spent, z.constant(ir.Int, 0))
}

// setAll assigns to v in all lanes, running or not.
func (z *vectorizer) setAll(v *Var, x *ir.Value) { z.bind(v, binding{x, z.everyone}) }

func (z *vectorizer) loadNow(p *ir.Place) *ir.Value {
	v := z.loadOf(p)
	z.cur.add(v)
	return v
}

func (z *vectorizer) unpaused() *ir.Value {
	return z.op(ir.Eq, ir.Bool, z.lookup(z.paused).value, z.constant(ir.Int32, 0))
}

// heedPause narrows the mask to nothing if a loop has paused. What follows then works on
// unfinished values: it may assign what it likes, but must not check or fetch.
func (z *vectorizer) heedPause() {
	paused := z.lookup(z.paused).value
	for m := z.mask; m != nil; m = m.outer {
		if m.paused == paused || paused.Is(0) {
			return
		}
	}
	z.mask = &mask{outer: z.mask, cond: z.boolean(true), all: z.and(z.mask.all, z.unpaused()), paused: paused}
}

// resume sets the carried variables to what the last call left, if the loop goes on from
// there. It returns the rounds for this call, and what else the loop must carry.
func (z *vectorizer) resume(r *repeat, count *ir.Value, carried []*Var) (s *resumption, rounds *ir.Value, more []*Var) {
	z.loops++
	s = &resumption{number: z.loops, count: count, round: z.scratch("round", ir.Int), saved: map[*Var]*ir.Place{}, outerFirstRound: z.firstRound}
	s.resumes = z.and(z.firstRound, z.op(ir.Le, ir.Bool, z.constant(ir.Int32, uint64(s.number)), z.before))
	zero := z.constant(ir.Int, 0)
	s.from = z.choose(s.resumes, z.loadNow(s.round), zero)
	for _, v := range carried {
		b := z.lookup(v)
		s.saved[v] = z.scratch(v.Name, v.Type)
		z.bind(v, binding{z.choose(s.resumes, z.loadNow(s.saved[v]), b.value), b.under})
	}
	s.window = z.fresh(ir.Const, ir.Int) // its bits follow from the body
	s.window.Invariant = true
	rest := z.op(ir.Sub, ir.Int, count, s.from)
	rounds = z.raw(ir.Select, ir.Int, z.raw(ir.Lt, ir.Bool, rest, s.window), rest, s.window)
	rounds = z.choose(z.and(z.unpaused(), z.op(ir.Lt, ir.Bool, s.from, count)), rounds, zero)
	if r.body.mayPause() {
		s.completed = &Var{Type: ir.Int}
		z.setAll(s.completed, zero)
		more = []*Var{s.completed, z.paused, z.spent}
	}
	return s, rounds, more
}

// mayPause reports whether b has a loop that may be long.
func (b *block) mayPause() bool {
	may := false
	b.walk(func(i instr) {
		r, ok := i.(*repeat)
		may = may || ok && !r.brief && !(r.count.constant && int64(r.count.bits) <= alwaysUnroll)
	})
	return may
}

// startRound returns the round of the whole loop, given that of this call.
func (z *vectorizer) startRound(s *resumption, counter *ir.Value) *ir.Value {
	z.firstRound = z.and(z.firstRound, z.op(ir.Eq, ir.Bool, counter, z.constant(ir.Int, 0)))
	return z.op(ir.Add, ir.Int, s.from, counter)
}

// endRound has the loop stop when the budget is spent. A round in which an inner loop
// paused does not count: the next call starts it again, with the variables as they were.
func (z *vectorizer) endRound(s *resumption, l *ir.Loop, carried []*Var) {
	z.firstRound = s.outerFirstRound
	if s.completed == nil {
		return
	}
	z.setAll(s.completed, z.op(ir.Add, ir.Int, l.Counter, z.constant(ir.Int, 1)))
	for i, v := range carried {
		if b := z.lookup(v); v != z.paused && v != z.spent {
			z.bind(v, binding{z.choose(z.unpaused(), b.value, l.Joins[i]), b.under})
		}
	}
	goesOn := z.and(z.unpaused(), z.op(ir.Lt, ir.Bool, z.lookup(z.spent).value, z.constant(ir.Int, uint64(Budget))))
	if l.While != nil {
		goesOn = z.and(l.While, goesOn)
	}
	l.While = goesOn
}

// suspend follows the loop. It pauses if there are rounds left and a lane to take them, and saves the loop's state.
func (z *vectorizer) suspend(s *resumption, r *repeat, l *ir.Loop, carried []*Var) {
	const addressing = 4 // an index that does not start at 0 is dearer
	each := uint64(cost(l.Body) + addressing)
	s.window.Bits = max(1, uint64(Budget)/each)
	completed := l.Count
	if s.completed != nil {
		completed = z.lookup(s.completed).value
	}
	z.setAll(z.spent, z.op(ir.Add, ir.Int, z.lookup(z.spent).value, z.op(ir.Mul, ir.Int, completed, z.constant(ir.Int, each))))

	reached := z.op(ir.Add, ir.Int, s.from, completed)
	short := z.and(z.unpaused(), z.op(ir.Lt, ir.Bool, reached, s.count))
	paused := z.fresh(ir.Phi, ir.Int32, z.lookup(z.paused).value, z.constant(ir.Int32, uint64(s.number)))
	z.cur.add(&ir.Branch{Mask: z.and(z.and(z.mask.all, z.staying(r)), short), Block: ir.Block{Joins: []*ir.Value{paused}}})
	z.setAll(z.paused, paused)

	z.cur.add(storeOf(s.round, z.choose(z.unpaused(), s.count, reached)))
	for _, v := range carried {
		if at := s.saved[v]; at != nil {
			z.cur.add(storeOf(at, z.lookup(v).value))
		}
	}
}
