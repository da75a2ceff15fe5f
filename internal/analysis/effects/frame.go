package effects

import (
	"slices"
	"strings"
)

// A frame is a copy of a function's summary, for one call or for several.
type frame struct {
	fn       *function
	name     Name
	summary  *contents // nil for a model
	typeArgs []*typ
	typeKey  string
	nodes    []node

	caller  site   // the first; unset for the entry
	outer   Name   // the function, called by the entry, that leads here
	anchor  *op    // the last call on the way here that is written in outer
	loop    *frame // the innermost parallel loop whose body this is in
	trusted bool
}

// A frameKey holds what calls must agree on to share a frame.
type frameKey struct {
	fn      *function
	name    Name
	typeKey string
	anchor  *op
	loop    *frame
	trusted bool
}

func (f *frame) node(r reg) *node {
	if r == 0 {
		return nil
	}
	return &f.nodes[r-1]
}

func (f *frame) all(regs []reg) []*node {
	nodes := make([]*node, len(regs))
	for i, r := range regs {
		nodes[i] = f.node(r)
	}
	return nodes
}

// top reports whether the entry calls f.
func (f *frame) top() bool { return f.caller.frame != nil && f.caller.frame.caller.frame == nil }

// inOuter reports whether f is the function that the entry calls, or a literal in it.
func (f *frame) inOuter() bool {
	return f.summary != nil && f.name.Declared() == f.outer && !strings.Contains(f.name.Ident, "$wrapper")
}

// within reports whether f runs in the body of loop.
func (f *frame) within(loop *frame) bool {
	return f != nil && f.loop != nil && (f.loop == loop || f.loop.within(loop))
}

// region returns the place that an opRegion names.
func (f *frame) region(o *op) Place {
	place := Place{Origin: Region, Region: o.Text}
	if o.Param > 0 && o.Param <= len(f.typeArgs) {
		t := f.typeArgs[o.Param-1]
		place.Name = t.Name
		if len(t.Args) == 1 {
			place.Of = t.Args[0].Name
		}
	}
	return place
}

func typeKey(args []*typ) string {
	var b strings.Builder
	for _, a := range args {
		a.writeKey(&b)
		b.WriteByte(',')
	}
	return b.String()
}

// frameFor completes f, whose callee and trust are set, for a call from at. It
// returns f, or a frame to share in its place.
func (t *tracer) frameFor(at site, f *frame) *frame {
	from := at.frame
	f.caller, f.outer, f.anchor, f.loop = at, from.outer, from.anchor, from.loop
	if f.top() {
		f.outer = f.name
	}
	if from.inOuter() {
		f.anchor = at.op
	}
	if at.op.Parallel {
		f.loop = from
	}
	if old := f.recursion(t.maxRecursion); old != nil {
		return old
	}
	key := frameKey{f.fn, f.name, f.typeKey, f.anchor, f.loop, f.trusted}
	if t.frames >= t.maxFrames {
		key.anchor = nil
	}
	if t.copies[key]++; t.copies[key] > t.maxCopies || t.frames >= t.maxFrames || f.fn.selfContained() {
		if old := t.shared[key]; old != nil {
			return old
		}
		t.shared[key] = f
	}
	t.start(f)
	return f
}

// recursion returns the frame on the way to f that f is to be merged with, if any.
func (f *frame) recursion(maxRecursion int) *frame {
	var nearest, alike *frame
	n := 0
	for a := f.caller.frame; a != nil; a = a.caller.frame {
		if a.fn != f.fn || a.name != f.name || a.typeKey != f.typeKey || a.trusted != f.trusted {
			continue
		}
		if n++; nearest == nil {
			nearest = a
		}
		if alike == nil && a.loop == f.loop {
			alike = a
		}
	}
	switch {
	case alike != nil && (n >= maxRecursion || f.fn.selfContained()):
		return alike
	case n >= 2*maxRecursion: // through parallel loops, each level a new one
		return nearest
	}
	return nil
}

// selfContained reports whether f does the same whoever calls it, and gives its caller no reference.
func (f *function) selfContained() bool {
	used := func(r reg) bool { return r != 0 }
	return f.Self == 0 && !slices.ContainsFunc([][]reg{f.Params, f.Results, f.FloatParams}, func(regs []reg) bool {
		return slices.ContainsFunc(regs, used)
	})
}
