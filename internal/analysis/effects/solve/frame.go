package solve

import (
	"cmp"
	"slices"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// A frame is a copy of a function's summary, for one call or for several.
type frame struct {
	frameKey
	summary  *ir.Package // nil for a model
	typeArgs []*ir.Type
	nodes    []node
	caller   site    // the first; unset for the entry
	subject  ir.Name // the function, called by the entry, that leads here
	lead     *Step   // the query's, if it leads to the subject
	exit     *exit   // the call of another module's code that leads here, if any
	merged   bool    // it stands for calls that are written apart
	locks    bool    // it locks a mutex
	skipped  []bool  // for each block, if some flags are known
}

// A frameKey holds what calls must agree on to share a frame.
type frameKey struct {
	fn      *ir.Func
	name    ir.Name
	typeKey string
	anchor  *ir.Op // the last call on the way here that is written in the subject
	loop    *frame // the innermost parallel loop whose body this is in
	trusted bool
	flags   flags
}

func (f *frame) node(r ir.Reg) *node {
	if r == 0 {
		return nil
	}
	return &f.nodes[r-1]
}

func (f *frame) all(regs []ir.Reg) []*node {
	nodes := make([]*node, len(regs))
	for i, r := range regs {
		nodes[i] = f.node(r)
	}
	return nodes
}

// isSubject reports whether the entry calls f.
func (f *frame) isSubject() bool { return f.caller.frame != nil && f.caller.frame.caller.frame == nil }

// inSubject reports whether f is the subject, or a literal in it.
func (f *frame) inSubject() bool {
	return f.summary != nil && f.name.Declared() == f.subject && !f.fn.Wrapper
}

// within reports whether f runs in the body of loop.
func (f *frame) within(loop *frame) bool {
	return f != nil && f.loop != nil && (f.loop == loop || f.loop.within(loop))
}

// region returns the place that an operation names.
func (f *frame) region(o *ir.Op) Place {
	if len(o.Types) == 0 {
		return Place{Origin: Region, Region: o.Name.Ident}
	}
	return regionOf(o.Name.Ident, o.Types[0].With(f.typeArgs))
}

// regionOf returns the region of a name that is for values of type t.
func regionOf(name string, t *ir.Type) Place {
	place := Place{Origin: Region, Region: name, Name: t.Name}
	if len(t.Args) == 1 {
		place.Of = t.Args[0].Name
	}
	return place
}

// frameFor completes f, whose callee and trust are set, for a call from at. It
// returns f, or a frame to share in its place.
func (s *solver) frameFor(at site, f *frame) *frame {
	from := at.frame
	f.caller, f.subject, f.anchor, f.loop = at, from.subject, from.anchor, from.loop
	f.exit = s.exitFor(at, f.name)
	if f.isSubject() {
		f.subject = f.name.Declared()
	}
	if s.Lead != nil && s.Lead.Callee == f.subject {
		f.lead = s.Lead
	}
	if from.inSubject() || s.SetUp && from.summary != nil {
		f.anchor = at.op
	}
	if at.op.Code == ir.OpParallel {
		f.loop = from
	}
	if old := f.recursion(s.maxRecursion); old != nil {
		return old
	}
	key := f.frameKey
	if s.frames >= s.maxFrames {
		key.anchor = nil
	}
	s.copies[key]++
	if s.copies[key] > s.maxCopies || s.frames >= s.maxFrames || selfContained(f.fn) {
		if old := s.shared[key]; old != nil {
			old.merged = true
			return old
		}
		s.shared[key] = f
	}
	if f.exit != nil {
		f.exit.frames++
	}
	f.findSkipped()
	s.start(f)
	return f
}

// recursion returns the frame on the way to f that f is to be merged with, if any.
func (f *frame) recursion(maxRecursion int) *frame {
	var nearest, alike *frame
	n := 0
	for a := f.caller.frame; a != nil; a = a.caller.frame {
		if a.fn != f.fn || a.name != f.name || a.typeKey != f.typeKey || a.trusted != f.trusted || a.flags != f.flags {
			continue
		}
		n++
		nearest = cmp.Or(nearest, a)
		if alike == nil && a.loop == f.loop {
			alike = a
		}
	}
	switch {
	case alike != nil && (n >= maxRecursion || selfContained(f.fn)):
		return alike
	case n >= 2*maxRecursion: // through parallel loops, each level a new one
		return nearest
	}
	return nil
}

// selfContained reports whether f does the same whoever calls it, and gives its caller no reference.
func selfContained(f *ir.Func) bool {
	used := func(r ir.Reg) bool { return r != 0 }
	return f.Self == 0 && !slices.ContainsFunc([][]ir.Reg{f.Params, f.Results, f.FloatParams}, func(regs []ir.Reg) bool {
		return slices.ContainsFunc(regs, used)
	})
}
