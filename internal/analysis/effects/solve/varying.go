package solve

import (
	"go/token"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
)

// A Variation has the details of an effect that differs between runs or machines.
type Variation struct {
	// Tolerated is set if a schedule that is deterministic with no level only warns of it.
	Tolerated bool
	// The rest describe a sum that may be fused: which operand is a product, and
	// where that is written. As a [Step]'s, the place is valid in one file set.
	Operand   int
	Product   token.Pos
	ProductIn string
}

// variations is what a solver keeps to find such effects.
type variations struct {
	varying     []Effect
	marks       map[*object]mark
	markObjects map[mark]*object
	floats      map[*object]*floatMemory
	counts      []event // where the entries of a map are counted
}

func (s *solver) vary(at site, e Effect) {
	if !at.frame.trusted {
		e.site = at
		if !s.varyInStandard(e) {
			s.varying = append(s.varying, e)
		}
	}
}

// noteVaryingCall reports a call of a library function whose result varies.
func (c *call) noteVaryingCall(callee ir.Name) {
	if v, ok := library.VarianceOf(callee); ok {
		inside := site{&frame{frameKey: frameKey{name: callee, trusted: c.frame.trusted}, caller: c.site}, new(ir.Op)}
		c.vary(inside, Effect{Kind: v.Kind, Phrase: Phrase{Text: v.Text}, Variation: Variation{Tolerated: v.Tolerated}})
	}
}

func (s *solver) noteVariation(at site, kind ir.Kind, what Phrase, args []*node) {
	f, e := at.frame, Effect{Kind: kind, Phrase: what, Variation: Variation{Tolerated: kind == ir.Platform}}
	if _, overridden := library.VarianceOf(f.name); overridden && f.summary == nil {
		return
	}
	switch {
	case kind == ir.FMA && len(args) > 0:
		s.noteSum(at, what, args)
	case kind != ir.MapOrder:
		s.vary(at, e)
	case at.op.Repeat == ir.Orderless && s.Initializing:
	case at.op.Repeat == ir.Counts:
		s.counts = append(s.counts, event{site: at, addr: args[0]})
	case len(args) > 0:
		s.noteTies(at, args[0])
	case f.summary == nil && library.Sorts(f.caller.frame.name):
		if sort := f.caller.frame; sort.name.Ident != "Sorted" {
			s.noteTies(sort.caller, sort.node(sort.fn.Params[1]))
		}
	case f.summary == nil && s.Initializing && orderlessConsumer(f.caller):
	default:
		s.vary(at, e)
	}
}

// orderlessConsumer reports whether the call of an iterator, or that of the library
// function which calls it, has been found to leave the same result in any order.
func orderlessConsumer(at site) bool {
	if at.frame.summary == nil {
		at = at.frame.caller
	}
	return at.op != nil && at.op.Repeat == ir.Orderless
}

// noteTies reports a sort of a map's entries, unless each func that compares them is total.
func (s *solver) noteTies(at site, compare *node) {
	s.watch(compare, func(r ref) {
		if c := r.pointer().obj.closure; c == nil || !s.comparesTotally(c.name) {
			s.vary(at, Effect{Kind: ir.MapOrder, Phrase: Phrase{Text: ir.LeavesTies}})
		}
	})
}

func (s *solver) comparesTotally(name ir.Name) bool {
	fn := s.summary(name.Pkg).Func(name.Ident)
	if fn == nil {
		return library.ComparesTotally(name)
	}
	if i := slices.IndexFunc(fn.Ops, func(o ir.Op) bool { return o.Code == ir.OpCall }); fn.Wrapper && i >= 0 {
		return s.comparesTotally(fn.Ops[i].Name)
	}
	return fn.Total
}

// reportVariations returns the variations of a solved query. They include each write
// that is made for every entry of a map, to memory that outlasts the entry.
func (s *solver) reportVariations() []Effect {
	s.varyByResults()
	for _, e := range s.events {
		if e.kind != ir.Write || e.addr == nil {
			continue
		}
		for f := e.frame; f.caller.frame != nil; f = f.caller.frame {
			if !s.perEntry(f.caller) || f == e.frame && f.fn.Orderless {
				continue
			}
			if slices.ContainsFunc(e.addr.refs, func(p ref) bool { return !p.pointer().obj.frame.calledBy(f) }) {
				s.vary(e.site, Effect{Kind: ir.MapOrder, Phrase: Phrase{Text: ir.WritesInMapOrder}})
			}
		}
	}
	for _, e := range s.counts {
		for f := e.frame; f != nil; f = f.caller.frame {
			if f.name == (ir.Name{Pkg: "maps", Ident: "DeleteFunc"}) && overlap(e.addr, f.node(f.fn.Params[0])) {
				s.vary(e.site, Effect{Kind: ir.MapOrder, Phrase: Phrase{Text: ir.ReadsInMapOrder}})
			}
		}
	}
	return s.varying
}

// overlap reports whether two references may be to one object.
func overlap(a, b *node) bool {
	return a != nil && slices.ContainsFunc(a.refs, func(p ref) bool {
		return slices.ContainsFunc(b.refs, func(q ref) bool { return p.pointer().obj == q.pointer().obj })
	})
}

// perEntry reports whether a call is made for each entry of a map, by code that is not reported for that.
func (s *solver) perEntry(at site) bool {
	return at.frame.summary == nil && library.CallsPerEntry(at.frame.name) || at.op.Repeat == ir.PerEntry && s.Initializing
}

// calledBy reports whether f is caller, or runs during it.
func (f *frame) calledBy(caller *frame) bool {
	return f != nil && (f == caller || f.caller.frame.calledBy(caller))
}
