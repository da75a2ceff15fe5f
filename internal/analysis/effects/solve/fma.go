package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A mark is what a float register holds: an object that stands for a product that
// is not rounded, or for a constant power of two.
type mark struct {
	product    *ir.Op // nil for a power of two
	pkg        string // the one that the product is written in
	roundabout bool
}

// A floatAccess is a store or a load of floats in an object.
type floatAccess struct {
	site
	fields ir.Path // from the start of the object
	path   ir.Path // from the address, with such indices as the function knows
	mark   mark    // of a store
	dst    *node   // of a load
}

// floatMemory holds the accesses to one object.
type floatMemory struct{ stores, loads []floatAccess }

func (s *solver) addMark(dst *node, at ir.Path, m mark) {
	if s.marks == nil {
		s.marks, s.markObjects = map[*object]mark{}, map[mark]*object{}
	}
	obj := s.markObjects[m]
	if obj == nil {
		obj = new(object)
		s.marks[obj], s.markObjects[m] = m, obj
	}
	s.add(dst, ref{at: at, obj: obj})
}

// watchMarks calls f for each mark that n has or comes to have.
func (s *solver) watchMarks(n *node, f func(at ir.Path, m mark)) {
	s.watch(n, func(r ref) {
		if m, ok := s.marks[r.obj]; ok {
			f(r.at, m)
		}
	})
}

func (s *solver) relay(dst, src *node) {
	s.watchMarks(src, func(at ir.Path, m mark) {
		m.roundabout = true
		s.addMark(dst, at, m)
	})
}

// applyFloat states the constraint of an operation on float registers.
func (s *solver) applyFloat(at site) {
	f, o := at.frame, at.op
	dst, src, addr := f.node(o.Dst), f.node(o.Src), f.node(o.Addr)
	switch o.Code {
	case ir.OpProduct:
		s.addMark(dst, "", mark{product: o, pkg: f.name.Pkg})
	case ir.OpPowerOfTwo:
		s.addMark(dst, "", mark{})
	case ir.OpQuotient:
		s.watchMarks(src, func(_ ir.Path, divisor mark) {
			if divisor.product == nil {
				s.addMark(dst, "", mark{product: o, pkg: f.name.Pkg, roundabout: true})
			}
		})
	case ir.OpRelay:
		s.relay(dst, src)
	case ir.OpStoreFloat:
		s.watchMarks(src, func(leaf ir.Path, m mark) {
			m.roundabout = true
			if m.product != nil {
				s.storeFloat(floatAccess{site: at, path: o.To + leaf, mark: m}, addr)
			}
		})
	case ir.OpLoadFloat:
		s.loadFloats(floatAccess{site: at, path: o.From, dst: dst}, addr)
	}
}

func (s *solver) storeFloat(store floatAccess, addr *node) {
	s.watchAccess(store, addr, func(store floatAccess, obj *object, memory *floatMemory) {
		if !slices.Contains(memory.stores, store) {
			memory.stores = append(memory.stores, store)
			for _, load := range memory.loads {
				s.forward(store, load, obj)
			}
		}
	})
}

func (s *solver) loadFloats(load floatAccess, addr *node) {
	s.watchAccess(load, addr, func(load floatAccess, obj *object, memory *floatMemory) {
		memory.loads = append(memory.loads, load)
		for _, store := range memory.stores {
			s.forward(store, load, obj)
		}
	})
}

// watchAccess completes an access for each object that addr may point into.
func (s *solver) watchAccess(access floatAccess, addr *node, f func(floatAccess, *object, *floatMemory)) {
	fields, _ := splitIndices(access.path)
	s.watch(addr, func(p ref) {
		p = p.pointer()
		if s.floats == nil {
			s.floats = map[*object]*floatMemory{}
		}
		if s.floats[p.obj] == nil {
			s.floats[p.obj] = new(floatMemory)
		}
		access.fields = p.off + fields
		f(access, p.obj, s.floats[p.obj])
	})
}

// splitIndices parts the path of a float into its fields and its indices. An index
// is a number, or starts with "?" if it is not constant.
func splitIndices(path ir.Path) (fields ir.Path, indices []string) {
	for step := range strings.SplitAfterSeq(path, ".") {
		if strings.IndexAny(step, "?0123456789") == 0 {
			indices = append(indices, step)
		} else {
			fields += step
		}
	}
	return fields, indices
}

// forward gives a load the mark of a store to obj, if a compiler could.
func (s *solver) forward(store, load floatAccess, obj *object) {
	rest, covered := strings.CutPrefix(store.fields, load.fields)
	if covered && !differentElements(store, load) && s.precedes(store.site, load.site, obj) {
		s.addMark(load.dst, load.op.To+rest, store.mark)
	}
}

// differentElements reports whether two accesses have different constants for their last index.
func differentElements(a, b floatAccess) bool {
	_, x := splitIndices(a.path)
	_, y := splitIndices(b.path)
	if len(x) == 0 || len(x) != len(y) {
		return false
	}
	i, j := x[len(x)-1], y[len(y)-1]
	return i != j && !strings.Contains(i+j, "?")
}

// precedes reports whether a store to obj may lead to a load, other than round a loop.
func (s *solver) precedes(store, load site, obj *object) bool {
	a, b := callStack(store), callStack(load)
	for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	// A frame that calls share knows only the first of them.
	shared := func(at site) bool { return s.shared[at.frame.frameKey] == at.frame || s.frames >= s.maxFrames }
	if slices.ContainsFunc(a[1:], shared) || slices.ContainsFunc(b[1:], shared) {
		return true
	}
	// Modelled code calls back in a loop, and only a local variable stays in a register across one.
	if obj.root != nil && slices.ContainsFunc(a, func(at site) bool { return at.frame.summary == nil }) {
		return false
	}
	return a[0].frame == b[0].frame && a[0].op.Rank.Before(b[0].op.Rank)
}

// callStack returns the calls that lead to an operation, outermost first, and then the operation.
func callStack(at site) (stack []site) {
	for ; at.frame != nil; at = at.frame.caller {
		stack = append(stack, at)
	}
	slices.Reverse(stack)
	return stack
}

// noteSum reports each product that comes to be an operand of a sum.
func (s *solver) noteSum(at site, what Phrase, operands []*node) {
	for i, operand := range operands {
		s.watchMarks(operand, func(_ ir.Path, m mark) {
			if m.product != nil {
				v := Variation{Tolerated: m.roundabout, Operand: i, Product: m.product.At.Pos(), ProductIn: m.pkg}
				s.vary(at, Effect{Kind: ir.FMA, Phrase: what, Variation: v})
			}
		})
	}
}

// joinFloats joins the float registers of a call to those of its target. A receiver
// from an interface has its marks among its references.
func (c *call) joinFloats(f *frame, receiver []*node) {
	params := f.all(f.fn.FloatParams)
	if len(receiver) > 0 && len(params) > 0 {
		if params[0] != nil {
			c.relay(params[0], receiver[0])
		}
		params = params[1:]
	}
	for i, r := range c.op.FloatArgs[:min(len(c.op.FloatArgs), len(params))] {
		c.flow(params[i], c.frame.node(r), transfer{})
	}
	for i, r := range c.op.FloatResults[:min(len(c.op.FloatResults), len(f.fn.FloatResults))] {
		c.flow(c.frame.node(r), f.node(f.fn.FloatResults[i]), transfer{})
	}
}
