package vectorize

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A call is code that only Go can run. A kernel has it run before or after the
// lanes (see stage.go). That leaves room for one call in each row, so a row that
// reaches one inside a loop is deferred: the lanes leave it as it was, for the twin.
type call struct {
	dst  *Var
	code *ir.Code
	args []*Var
}

func (*call) instr() {}

// Call defines a variable of type t as the result of code, if that has one.
func (p *Program) Call(code *ir.Code, t ir.Type, args ...*Var) *Var {
	v := &Var{Type: t, in: p.cur, at: p.size}
	p.add(&call{dst: v, code: code, args: args})
	p.usesGo = true
	return v
}

// isTotal reports whether v is a number in a total.
func (v *Var) isTotal() bool { return v.field != nil && v.field.Root.Role == ir.Total }

// A deferral is what a vectorizer knows of the rows that it leaves to the twin.
type deferral struct {
	deferred *Var
	defers   bool // for some row, perhaps
	loopSite Site // of the innermost loop that is not unrolled, or WholeBody
	// unknown stands for the result of a call that is left to the twin, if that is no number.
	unknown *ir.Value
	// early and sureLate hold the answers of isEarly and isLate.
	early, sureLate map[*ir.Value]bool
}

// mustDefer reports whether Go's part in the present instruction is left to the twin.
func (z *vectorizer) mustDefer() bool {
	return !z.oneLane && (z.deferAll || z.loopSite != WholeBody)
}

// deferRows leaves the running lanes to the twin. What they go on to compute means
// nothing, but is as harmless as any other values.
func (z *vectorizer) deferRows() {
	if z.mask.all.Is(1) {
		z.refuse(AlwaysInGo, z.loopSite)
	}
	z.defers = true
	z.assign(z.deferred, z.boolean(true))
}

// deferredRows returns the lanes that have been deferred so far.
func (z *vectorizer) deferredRows() *ir.Value {
	if !z.defers {
		return z.boolean(false)
	}
	return z.lookup(z.deferred).value
}

func (z *vectorizer) call(c *call) *ir.Value {
	args := make([]*ir.Value, len(c.args))
	for i, a := range c.args {
		args[i] = z.read(a)
	}
	pure := c.code.Kind == ir.Pure
	if z.mustDefer() && !(pure && z.areEarly(args)) || slices.Contains(args, z.unknown) {
		z.deferRows()
		if c.code.Whole {
			return z.unknown
		}
		return z.constant(c.dst.Type, 0)
	}
	if pure {
		v := z.intern(valueKey{op: ir.Go, t: c.dst.Type, code: c.code.String(), indices: ir.Key(args)}, args)
		v.Code = c.code
		return v
	}
	v := z.fresh(ir.Go, c.dst.Type, args...)
	v.Code = c.code
	if z.mask.all.Is(1) {
		z.cur.add(v)
		return v
	}
	result := z.fresh(ir.Phi, v.Type, z.constant(v.Type, 0), v)
	z.cur.add(&ir.Branch{Mask: z.mask.all, Block: ir.Block{Body: []ir.Stmt{v}, Joins: []*ir.Value{result}}})
	return result
}

// areEarly reports whether Go can compute the values from a row as it is at the start, with no loop or branch.
func (z *vectorizer) areEarly(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !z.isEarly(v) })
}

func (z *vectorizer) isEarly(v *ir.Value) bool {
	early, known := z.early[v]
	switch {
	case known:
	case v.Invariant:
		early = true
	case v.Op == ir.Load:
		early = v.Place.Root.Role == ir.Data
	case v.Op == ir.Phi || v.Op == ir.Counter || v.Guard != nil || v == z.unknown:
	default:
		early = (v.Op != ir.Go || v.Code.Kind == ir.Pure) && z.areEarly(v.Args)
	}
	z.early[v] = early
	return early
}

// isLate reports whether v is sure to be computed by Go after the lanes. See [stager].
func (z *vectorizer) isLate(v *ir.Value) bool {
	if _, known := z.sureLate[v]; !known && v != nil {
		z.sureLate[v] = false // a loop's Phi may depend on itself
		z.sureLate[v] = z.startsLate(v) || slices.ContainsFunc(v.Args, z.isLate)
	}
	return z.sureLate[v]
}

// startsLate reports whether v is late whatever its operands are.
func (z *vectorizer) startsLate(v *ir.Value) bool {
	return v.Op == ir.Go && !z.isEarly(v) || v.Op == ir.Load && v.Place.Root.Role == ir.Total
}

// repeatsEffect reports whether a twin may hand a row to the user's function after an
// effect, which would then happen twice. After a panic none of them counts.
func repeatsEffect(twin *ir.Kernel) bool {
	handsOver := func(body []ir.Stmt) bool {
		return slices.ContainsFunc(ir.All[*ir.Check](body), func(c *ir.Check) bool { return !c.Panics })
	}
	after := false
	for _, s := range ir.All[ir.Stmt](twin.Body) {
		switch s := s.(type) {
		case *ir.Value:
			after = after || s.IsEffect()
		case *ir.Loop:
			after = after || handsOver(s.Body) && slices.ContainsFunc(ir.All[*ir.Value](s.Body), (*ir.Value).IsEffect)
		case *ir.Check:
			if after && !s.Panics {
				return true
			}
		}
	}
	return false
}
