package templates

import (
	"slices"

	"github.com/ecsgen/ecsgen/internal/kernel/ir"
)

// A layout decides which of a twin's values need a variable. One that is used once
// is computed where it is used. A Phi takes over the variable of its first argument
// if that is needed no more, so an assignment in a branch reads as one again.
//
// A position counts the statements in the order that they are printed.
type layout struct {
	inlined map[*ir.Value]bool
	opaque  map[*ir.Value]bool      // see hideTruncations
	heirs   map[*ir.Value]*ir.Value // from a Phi to the value whose variable it has
	partner map[*ir.Value]*ir.Value // between a Sin and a Cos that one call computes

	at      int
	within  *span // the innermost loop
	values  []*ir.Value
	defined map[*ir.Value]site
	uses    map[*ir.Value][]site
	stores  map[*ir.Place][]int
	joins   []join
}

type span struct{ start, end int }

// A site is where a value is defined or used.
type site struct {
	at   int
	loop *span
	user *ir.Value // whose expression it is in, if any
}

// A join is the Phis of one block, whose variables are overwritten only after this site.
type join struct {
	phis []*ir.Value
	site
}

// maxInlined bounds the operations in one expression, to keep lines short.
const maxInlined = 10

func newLayout(prelude []*ir.Value, rest func(*layout)) *layout {
	l := &layout{
		inlined: map[*ir.Value]bool{}, opaque: map[*ir.Value]bool{}, heirs: map[*ir.Value]*ir.Value{}, within: &span{},
		defined: map[*ir.Value]site{}, uses: map[*ir.Value][]site{}, stores: map[*ir.Place][]int{}, partner: map[*ir.Value]*ir.Value{},
	}
	for _, v := range prelude {
		l.stmt(v)
	}
	rest(l)
	l.inline()
	l.inherit()
	return l
}

// use notes the operands of the next statement, which defines user if that is not nil.
func (l *layout) use(user *ir.Value, operands ...*ir.Value) {
	l.at++
	for _, v := range operands {
		l.uses[v] = append(l.uses[v], site{l.at, l.within, user})
	}
}

func (l *layout) stmt(s ir.Stmt) {
	switch s := s.(type) {
	case *ir.Value:
		l.use(s, ir.Operands(s)...)
		l.pair(s)
		l.values, l.defined[s] = append(l.values, s), site{at: l.at, loop: l.within}
	case *ir.Check:
		l.use(nil, s.Fails)
	case *ir.Store:
		for i, p := range s.Fields {
			l.use(nil, s.Values[i])
			l.stores[p] = append(l.stores[p], l.at)
		}
	case *ir.Branch:
		l.use(nil, s.Mask)
		for _, b := range ir.Blocks(s) {
			l.use(nil, ir.NthArgs(b.Joins, 0)...)
			l.block(b)
			l.joins = append(l.joins, join{b.Joins, site{at: l.at, loop: l.within}})
		}
	case *ir.Loop:
		l.use(nil, append(ir.NthArgs(s.Joins, 0), s.Count)...)
		l.joins = append(l.joins, join{s.Joins, site{at: l.at, loop: l.within}})
		l.loop(s)
	}
}

// pair makes partners of v and the statement before it, if they are the cosine and the sine of one angle.
func (l *layout) pair(v *ir.Value) {
	if v.Op != ir.Cos || len(l.values) == 0 {
		return
	}
	if sin := l.values[len(l.values)-1]; sin.Op == ir.Sin && sin.Args[0] == v.Args[0] && l.defined[sin].at == l.at-1 {
		l.partner[sin], l.partner[v] = v, sin
	}
}

func (l *layout) loop(s *ir.Loop) {
	outer := l.within
	l.within = &span{start: l.at}
	l.block(&s.Block)
	l.use(nil, s.While)
	l.within.end, l.within = l.at, outer
}

func (l *layout) block(b *ir.Block) {
	l.at++
	for _, phi := range b.Joins {
		l.defined[phi] = site{at: l.at, loop: l.within}
	}
	for _, s := range b.Body {
		l.stmt(s)
	}
	l.use(nil, ir.NthArgs(b.Joins, 1)...)
	l.hideTruncations(ir.NthArgs(b.Joins, 0))
	l.hideTruncations(ir.NthArgs(b.Joins, 1))
}

// hideTruncations marks the values that only cut short another of those that reach a
// join together. Go 1.26 takes the two for one, and when it is short of registers
// may fill the wider variable from the narrower.
func (l *layout) hideTruncations(values []*ir.Value) {
	source := func(v *ir.Value) *ir.Value {
		for v.Op == ir.Convert && v.Args[0].Type.IsInteger() && v.Type.IsInteger() {
			v = v.Args[0]
		}
		return v
	}
	for _, v := range values {
		wider := func(w *ir.Value) bool { return source(w) == source(v) && w.Type.Size() > v.Type.Size() }
		l.opaque[v] = l.opaque[v] || v.Op == ir.Convert && slices.ContainsFunc(values, wider)
	}
}

// evaluated returns the position at which a use really reads its value.
func (l *layout) evaluated(use site) int {
	for l.inlined[use.user] {
		use = l.uses[use.user][0]
	}
	return use.at
}

func (l *layout) inline() {
	size := map[*ir.Value]int{}
	for _, v := range l.values {
		size[v] = 1
		suspect := looksSuspect(v)
		for _, a := range v.Args {
			if l.inlined[a] && (suspect || size[v]+size[a] > maxInlined) {
				l.inlined[a] = false
			} else if l.inlined[a] {
				size[v] += size[a]
			}
		}
		stays := v.Op == ir.Select || v.Op == ir.Go && (v.Code.Whole || v.Code.Kind != ir.Pure)
		l.inlined[v] = !stays && l.partner[v] == nil && len(l.uses[v]) == 1 && l.uses[v][0].loop == l.defined[v].loop
	}
	for _, v := range l.values {
		overtaken := func(store int) bool { return l.defined[v].at < store && store < l.evaluated(l.uses[v][0]) }
		l.inlined[v] = l.inlined[v] && !slices.ContainsFunc(l.stores[v.Place], overtaken)
	}
}

// looksSuspect reports whether go vet would object to v as one expression, as it
// does to x == 1 && x == 2, and to a || b || a. Inlining helpers can make those.
func looksSuspect(v *ir.Value) bool {
	if v.Type != ir.Bool || v.Op != ir.And && v.Op != ir.Or {
		return false
	}
	seen := map[*ir.Value]bool{}
	var repeats func(x *ir.Value) bool
	repeats = func(x *ir.Value) bool {
		if x.Op == v.Op {
			return slices.ContainsFunc(x.Args, repeats)
		}
		if v.Op == ir.Or && x.Op == ir.Not && x.Args[0].Op == ir.Eq {
			x = compared(x.Args[0])
		} else if v.Op == ir.And && x.Op == ir.Eq {
			x = compared(x)
		}
		before := seen[x]
		seen[x] = true
		return before
	}
	return repeats(v)
}

// compared returns the argument of an equality that is not the constant, if either is.
func compared(eq *ir.Value) *ir.Value {
	if eq.Args[0].Op == ir.Const {
		return eq.Args[1]
	}
	return eq.Args[0]
}

func (l *layout) inherit() {
	for _, j := range l.joins {
		needed := func(use site) bool { return j.at < l.evaluated(use) && l.evaluated(use) <= j.loop.end }
		taken := map[*ir.Value]bool{}
		for _, phi := range j.phis {
			// The next round of a loop needs all that was defined before the loop.
			first := phi.Args[0]
			if l.defined[first].at > j.loop.start && !l.inlined[first] && !taken[first] && !slices.ContainsFunc(l.uses[first], needed) {
				l.heirs[phi], taken[first] = first, true
			}
		}
	}
}

// owner returns the first value to have v's variable.
func (l *layout) owner(v *ir.Value) *ir.Value {
	for l.heirs[v] != nil {
		v = l.heirs[v]
	}
	return v
}
