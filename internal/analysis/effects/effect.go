package effects

import (
	"go/token"
	"slices"
	"strings"
)

// A Kind is a kind of effect.
type Kind uint8

// The kinds of effect. Inside a trusted function there are only those up to
// SharedRead, and Keep is not one of them.
const (
	Write       Kind = iota // to Place
	AtomicWrite             // to Place
	Keep                    // a reference to Kept is stored in Place
	Use                     // a model uses Place as a handle
	SharedWrite             // the body of a parallel loop writes Place, outside its part
	SharedRead              // the body of a parallel loop reads Place, of which other calls write parts
	Unknown                 // code whose effects cannot be told
	Untold                  // a call of a func or interface whose target cannot be told
	Incomplete              // the trace gave up
	Concurrency             // a goroutine or a channel
	Waiting                 // for a goroutine or a channel
	Varying                 // a result differs from run to run
	MapOrder                // something happens in the order of a map
	Fusion                  // a result differs from processor to processor
)

// An Origin says where memory comes from.
type Origin uint8

// The origins.
const (
	Local     Origin = iota // allocated by the traced code
	Region                  // named by a model
	Global                  // a package variable
	Param                   // the variable of a parameter of a function that the entry calls
	Result                  // what such a function returns
	Goroutine               // what a go statement is given
	Trusted                 // known only to a trusted function
	Outside                 // returned by code that cannot be seen
)

// A Place is a piece of memory.
type Place struct {
	Origin Origin
	Region string // its name
	// Name is the variable of a Global, and the function of a Param. For a region
	// that a model names after a type argument it is that type, and Of is that
	// type's own argument, if it has one.
	Name, Of Name
	Param    int // counts from 0, the receiver included
	Trail    Trail
}

// A Trail is the way from the start of some memory to a part of it, or to
// what lies behind it: "name." selects a field and "*" follows a reference.
type Trail string

// Behind reports whether the trail follows a reference.
func (t Trail) Behind() bool { return strings.Contains(string(t), "*") }

// An Effect is something that the traced code may do.
type Effect struct {
	Kind  Kind
	Place Place
	Kept  Place
	// Route leads from the stored value to Kept. If that value is an interface
	// that holds a named type, Boxed is the type and Route starts inside it.
	Route Trail
	Boxed Name
	// Text says what is done, as a verb phrase; for Incomplete it gives the reason.
	Text string

	site site
}

// A Step is a call on the way to an effect, or the effect itself.
type Step struct {
	Position token.Position
	Pos      token.Pos // valid only in the file set from which the summary was made
	Text     string
	In       Name // the function that it is written in
	Callee   Name
}

// Chain returns the steps that lead to e. The first is the last one to be
// written in the function that the entry calls. Steps inside models are left out.
func (e Effect) Chain() []Step {
	var chain []Step
	text, callee := e.Text, Name{}
	for at := e.site; at.frame != nil; at = at.frame.caller {
		f, o := at.frame, at.op
		if f.summary != nil && o.File > 0 && !strings.Contains(f.name.Ident, "$wrapper") {
			position := token.Position{Filename: f.summary.Files[o.File-1], Line: int(o.Line), Column: int(o.Col)}
			chain = append(chain, Step{position, o.pos, text, f.name, callee})
			if f.inOuter() {
				break
			}
		} else if callee != (Name{}) && strings.Contains(f.name.Ident, "$") {
			continue // say what a wrapper or a model's literal calls
		}
		callee = f.name.Declared()
		if text = "calls " + callee.String(); f.summary != nil && f.name != callee {
			text = "calls a func literal in " + callee.String()
		}
	}
	slices.Reverse(chain)
	return chain
}

// report turns the events of a finished trace into effects.
func (t *tracer) report() []Effect {
	r := reporter{tracer: t, parts: map[*frame][]ref{}}
	for _, e := range t.events {
		r.event(e)
	}
	for _, e := range t.reads {
		for loop := e.frame.loop; loop != nil; loop = loop.loop {
			r.read(e, loop)
		}
	}
	return r.effects
}

type reporter struct {
	*tracer
	effects []Effect
	parts   map[*frame][]ref // what each parallel loop writes through its parts
}

func (r *reporter) emit(e event, effect Effect) {
	if effect.site, effect.Text = e.site, e.text; e.text == "" {
		effect.Text = e.op.Text
	}
	r.work++
	r.effects = append(r.effects, effect)
}

func (r *reporter) event(e event) {
	if e.kind > SharedRead {
		r.emit(e, Effect{Kind: e.kind})
		return
	}
	if e.addr == nil {
		return
	}
	if e.deep {
		r.reach(e.addr.refs, true, func(f find) { r.access(e, f.ref) })
		return
	}
	var kept []Effect
	searched := e.value == nil || e.frame.trusted
	for _, p := range e.addr.refs {
		if r.work++; r.work >= r.maxWork {
			return
		}
		p = p.pointer()
		if p.off += e.path; e.kind != Keep {
			r.access(e, p)
		}
		if p.obj.root == nil {
			continue
		}
		if !searched {
			searched = true
			r.reach(e.value.refs, false, func(k find) {
				if k.obj.root != nil {
					kept = append(kept, Effect{Kind: Keep, Kept: placeOf(k.ref), Route: k.route, Boxed: k.boxed})
				}
			})
		}
		for _, k := range kept {
			k.Place = placeOf(p)
			r.emit(e, k)
		}
	}
}

func (r *reporter) access(e event, p ref) {
	place := placeOf(p)
	if place.Origin != Local || e.kind == AtomicWrite {
		r.emit(e, Effect{Kind: e.kind, Place: place})
	}
	if e.kind != Write || place.Origin == Trusted || place.Origin == Outside || p.obj.closure != nil || p.obj.boxed != nil {
		return
	}
	for loop := e.frame.loop; loop != nil; loop = loop.loop {
		if p.owner.of(loop) {
			r.parts[loop] = append(r.parts[loop], p)
		} else if !p.obj.frame.within(loop) {
			r.emit(e, Effect{Kind: SharedWrite, Place: place})
			return
		}
	}
}

func (r *reporter) read(e event, loop *frame) {
	for _, p := range e.addr.refs {
		// Two slices that are exchanged stay distinct, though each may then be either.
		if p = p.pointer(); p.owner.of(loop) || p.apart == loop || p.swapped {
			continue
		}
		r.work += len(r.parts[loop])
		if slices.ContainsFunc(r.parts[loop], func(w ref) bool {
			return !w.swapped && r.sameMemory(w.obj, p.obj) && overlap(w.off, p.off+e.path)
		}) {
			r.emit(e, Effect{Kind: SharedRead, Place: placeOf(p)})
		}
	}
}

func (r *reporter) sameMemory(a, b *object) bool {
	if a == b || r.Aliased == nil || a.root == nil || b.root == nil || a.root == b.root {
		return a == b
	}
	x, y := placeOf(ref{obj: a}), placeOf(ref{obj: b})
	return x.Trail == y.Trail && r.Aliased(x, y)
}

// A find is a reference that some value leads to.
type find struct {
	ref
	route Trail
	boxed Name
}

// reach calls visit for each reference among refs, and in the local memory that
// they lead to. If all is set it goes on through other memory too.
func (r *reporter) reach(refs []ref, all bool, visit func(find)) {
	type visited struct {
		obj     *object
		at, off path
	}
	seen := map[visited]bool{}
	var queue []find
	for _, p := range refs {
		queue = append(queue, find{ref: p})
	}
	for ; len(queue) > 0 && r.work < r.maxWork; queue = queue[1:] {
		f := queue[0]
		at := f.at
		f.ref = f.pointer()
		if r.work++; seen[visited{f.obj, at, f.off}] {
			continue
		}
		seen[visited{f.obj, at, f.off}] = true
		if f.route == "" && at == "" && f.boxed == (Name{}) && f.obj.boxed != nil && f.obj.boxed.Kind == namedType {
			f.boxed = f.obj.boxed.Name
		} else {
			f.route += Trail(at + "*")
		}
		if visit(f); f.obj.root != nil && !all {
			continue
		}
		for _, inner := range f.obj.content.refs {
			if inner, ok := inner.selected(f.off); ok {
				queue = append(queue, find{inner, f.route, f.boxed})
			}
		}
	}
}

func placeOf(p ref) Place {
	o := p.obj
	switch {
	case o.param > 0:
		return Place{Origin: Param, Name: o.frame.name, Param: o.param - 1, Trail: Trail(p.off)}
	case o.root == nil:
		return Place{}
	}
	place := o.root.place
	for place.Trail = Trail(p.off); o.parent != nil; o = o.parent {
		place.Trail = Trail(o.via+"*") + place.Trail
	}
	return place
}
