package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// An elementary is a call of a function of runtime/num. Go code makes it as it is.
// Only the lanes of a kernel need the function's body.
type elementary struct {
	ops           []ir.Op // one for each result
	args, results []*Var
	body          *block
	inner         []*Var // the body's own results
}

func (*elementary) instr() {}

// Elementary defines a variable as the result of each of ops, which are all the
// results of one function of runtime/num. body appends what that function does.
func (p *Program) Elementary(ops []ir.Op, args []*Var, body func() []*Var) []*Var {
	e := &elementary{ops: ops, args: args}
	e.body, _ = p.nest(func() { e.inner = body() })
	e.body.walk(func(i instr) {
		// Package num computes the common case first, and replaces it if need be.
		if c, ok := i.(*choice); ok {
			c.then.rare = len(c.els.instrs) == 0 && !c.then.rest
		}
	})
	for range ops {
		e.results = append(e.results, &Var{Type: args[0].Type})
	}
	p.add(e)
	return e.results
}

func (z *vectorizer) elementary(e *elementary) {
	args := make([]*ir.Value, len(e.args))
	invariant := true
	for i, a := range e.args {
		args[i] = z.read(a)
		invariant = invariant && args[i].Invariant
	}
	var results []*ir.Value
	if invariant || z.oneLane || slices.ContainsFunc(args, z.isLate) {
		for _, op := range e.ops {
			results = append(results, z.raw(op, args[0].Type, args...))
		}
	} else {
		results = z.expand(e, args)
	}
	for i, v := range e.results {
		z.define(v, results[i])
	}
}

// expand returns the results of running e's body. It runs that only once for a sine
// and a cosine of one angle, where sharing values alone would stop at the first branch.
func (z *vectorizer) expand(e *elementary, args []*ir.Value) []*ir.Value {
	key := func(op ir.Op, under *mask) valueKey {
		k := valueKey{op: op, t: args[0].Type, guard: under.all}
		copy(k.args[:], args)
		return k
	}
	results := make([]*ir.Value, len(e.ops))
	for m := z.mask; m != nil; m = m.outer {
		for i, op := range e.ops {
			results[i] = z.find(key(op, m))
		}
		if results[0] != nil {
			return results
		}
	}
	z.run(e.body)
	for i, op := range e.ops {
		results[i] = z.read(e.inner[i])
		z.cur.values[key(op, z.mask)] = results[i]
	}
	return results
}

// weighElementary returns the cost of e. Its long branches are skipped whatever the
// strategy, since they cost more than a kernel gains by being flat.
func (pl *planner) weighElementary(e *elementary) int {
	skip := pl.skip
	pl.skip = true
	cost := pl.weigh(e.body, false)
	pl.skip = skip
	return cost
}
