package vectorize

import (
	"math"
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// Budget is the most work of one call, in units of a simple vector instruction: 50 to 100 µs,
// at the 6 to 12 a nanosecond of a processor of today. Tests lower it, to make short loops pause.
//
// Go cannot preempt assembly, so a call that runs long holds up the collector and with
// it every goroutine. A kernel therefore says how much work a group is, and Go gives
// it only so many groups at a time. Where one is too much, [ir.Kernel.Long] pauses its loops.
var Budget = 600_000.0

const (
	// mostGroups is a whole chunk in the narrowest vectors.
	mostGroups = 4096 / 4
	// laneCost is that of an operation that is done one lane at a time.
	laneCost = 48
	// rareDiscount is by how much a call may overrun if all its groups take a slow path.
	rareDiscount = 4
	// briefRounds is what a loop of [Program.Retry] is taken to need.
	briefRounds = 4
)

// Retry appends what body appends, to run until it exits. That must be all but sure to happen in a few rounds.
func (p *Program) Retry(body func(done *Label)) {
	p.Block(func(done *Label) {
		r := &repeat{site: WholeBody, count: p.Const(ir.Int, math.MaxInt32), counter: &Var{Type: ir.Int}, brief: true}
		r.body, r.exits = p.nest(func() { body(done) })
		p.add(r)
		p.unlessLeft(r.exits)
	})
}

// cost returns the work of a list, less the rounds of its loops.
func cost(body []ir.Stmt) int {
	sum := 0
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Value:
			sum += valueCost(s)
		case *ir.Branch:
			inside := cost(s.Body)
			if s.Rare {
				inside /= rareDiscount
			}
			sum += 2 + inside
		case *ir.Store:
			sum += 2 * len(s.Fields)
		case *ir.Loop, *ir.Check:
			sum += 2
		}
	}
	return sum
}

func valueCost(v *ir.Value) int {
	registers := max(1, int(v.Type.Size()/4))
	switch divides := v.Op == ir.Div || v.Op == ir.Rem; {
	case v.Op == ir.Fetch && v.Varying, divides && v.Type.IsInteger(),
		v.Op == ir.Convert && v.Type.IsFloat() != v.Args[0].Type.IsFloat() && max(v.Type.Size(), v.Args[0].Type.Size()) == 8:
		return laneCost * registers
	case divides || v.Op == ir.Sqrt || v.Op == ir.Mul && v.Type.IsInteger():
		return 2 * slowCost * registers
	}
	return registers
}

// loopsIn returns the outermost loops of a list.
func loopsIn(body []ir.Stmt) (loops []*ir.Loop) {
	for _, s := range body {
		switch s := s.(type) {
		case *ir.Loop:
			loops = append(loops, s)
		case *ir.Branch:
			loops = append(loops, loopsIn(s.Body)...)
		}
	}
	return loops
}

// paced makes a kernel of body, with its Share if a run could exceed the budget.
func (z *vectorizer) paced(body []ir.Stmt) *ir.Kernel {
	k := finish(z.prelude.stmts, body)
	if z.pausing {
		return k
	}
	// Only a paced call has a reach, whose check outlives a loop that nothing uses.
	if work, known := z.fixedWork(k.Body); known && work*mostGroups <= Budget && !k.Uses(ir.Reach, -1) {
		return k
	}
	share := z.share(k.Body)
	k = finish(z.prelude.stmts, k.Body, share)
	k.Share = share
	return k
}

// fixedWork returns the most work of a list, if that is a constant.
func (z *vectorizer) fixedWork(body []ir.Stmt) (work float64, known bool) {
	work = float64(cost(body))
	for _, l := range loopsIn(body) {
		round, known := z.fixedWork(l.Body)
		switch {
		case !known || l.Count.Op != ir.Const:
			return 0, false
		case z.brief[l]:
			work += briefRounds * round
		default:
			work += max(0, float64(int64(l.Count.Bits))) * (round + 2)
		}
	}
	return work, true
}

// share returns the most work of a list, as a part of the budget.
func (z *vectorizer) share(body []ir.Stmt) *ir.Value {
	const t = ir.Float64
	if work, known := z.fixedWork(body); known {
		return z.float(t, (work+2)/Budget)
	}
	sum := z.float(t, float64(cost(body)+2)/Budget)
	for _, l := range loopsIn(body) {
		rounds := l.Count
		switch {
		case z.brief[l]:
			rounds = z.constant(ir.Int, briefRounds)
		case !rounds.Invariant:
			rounds = z.reach()
		case rounds.Op != ir.Fetch || !slices.ContainsFunc(rounds.Place.Steps, func(s ir.Step) bool { return s.Kind == ir.Length }):
			rounds = z.op(ir.Max, ir.Int, rounds, z.constant(ir.Int, 0))
		}
		sum = z.op(ir.Add, t, sum, z.op(ir.Mul, t, z.convert(t, rounds), z.share(l.Body)))
	}
	return sum
}

var reachPlace = &ir.Place{Root: &ir.Root{Param: firstScratch - 1, Name: "reach", Role: ir.Reach}, Type: ir.Int}

func (z *vectorizer) reach() *ir.Value { return z.intern(fetchKey(reachPlace, nil, nil), nil) }

// withinReach stops the kernel before a loop that has more rounds than Go has allowed for.
func (z *vectorizer) withinReach(count *ir.Value) {
	if !count.Invariant {
		z.check(z.op(ir.Le, ir.Bool, count, z.reach()), false)
	}
}

// mayRunLong reports whether one group of k could exceed the budget.
func mayRunLong(k *ir.Kernel) bool {
	return k.Share != nil && (k.Share.Op != ir.Const || ir.Float64.Float(k.Share.Bits) > 1)
}
