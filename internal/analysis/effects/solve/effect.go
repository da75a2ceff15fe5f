package solve

import (
	"go/token"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
)

// An Origin says where memory comes from.
type Origin uint8

// The origins.
const (
	Local     Origin = iota // allocated during the call
	Region                  // named by a model
	Global                  // a package variable
	Param                   // the variable of a parameter of the subject
	Result                  // what the subject returns
	Goroutine               // what a go statement is given
	Trusted                 // known only to a trusted function
	Pool                    // what a sync.Pool is given
	Outside                 // returned by code that cannot be seen
	Assumed                 // returned by code that is assumed to be concurrent, and named after it
)

// A Place is a piece of memory.
type Place struct {
	Origin Origin
	Region string // its name
	// Name is the variable of a Global, and the function of a Param. For a region
	// that a model names after a type argument it is that type, and Of is that
	// type's own argument, if it has one.
	Name, Of ir.Name
	Param    int // counts from 0, the receiver included
	Serial   int // in a [Footprint], tells apart the objects that are Local or Outside
	Trail    Trail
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
	place.Trail = Trail(p.off)
	for ; o.parent != nil; o = o.parent {
		place.Trail = Trail(o.via+"*") + place.Trail
	}
	return place
}

// A Trail is the way from the start of some memory to a part of it, or to
// what lies behind it: "name." selects a field and "*" follows a reference.
type Trail string

// Hops counts the references that the trail follows.
func (t Trail) Hops() int { return strings.Count(string(t), "*") }

// Behind reports whether the trail follows a reference.
func (t Trail) Behind() bool { return t.Hops() > 0 }

// An Effect is something that the code may do.
type Effect struct {
	Kind  ir.Kind
	Place Place // if the kind has one
	Kept  Place // what a Keep stores a reference to
	// Route leads from the stored value to Kept. If that value is an interface
	// that holds a named type, Boxed is the type and Route starts inside it.
	Route Trail
	Boxed ir.Name
	// Assigned is how the source spells the variable, if the effect is an assignment's.
	Assigned string
	// Guessed is set for a Write that a trusted function is taken to make, by handing the place to code that cannot be seen.
	Guessed bool
	// OfAtomic is set for a SharedRead of what the other calls update through sync/atomic.
	OfAtomic bool
	// OfGuarded is set for one of what they write under a mutex, which this access does not hold.
	OfGuarded bool
	Guards    []Guard // what is held during a read or a write
	Locked    bool    // a function on the way takes a mutex, whether or not that is among them
	Phrase
	Variation Variation // if the kind is one

	site site
}

// A Phrase words an effect.
type Phrase struct {
	Text  string // what is done, as a verb phrase; for Incomplete, the reason
	Aside string // a clause to follow it, if any, from its comma on
}

// A Step is a call on the way to an effect, or the effect itself.
type Step struct {
	Position token.Position
	Pos      token.Pos // valid only in the file set from which the summary was made
	Text     string    // in a message, the callee's name follows it
	In       ir.Name   // the function that it is written in
	Callee   ir.Name
	Through  [2]ir.Name // other names for what is called: the function, or the type of the func or interface
}

// CallsLiteral is the text of a step whose callee is a func literal in the function that it names.
const CallsLiteral = "calls a func literal in "

func calledNames(o *ir.Op) (names [2]ir.Name) {
	switch o.Code {
	case ir.OpCall:
		names[0] = o.Name
	case ir.OpCallValue, ir.OpInvoke:
		copy(names[:], o.Funcs)
	}
	return names
}

// Func returns the function, or the model, that has the effect itself.
func (e Effect) Func() ir.Name {
	if e.site.frame == nil {
		return ir.Name{}
	}
	return e.site.frame.name.Declared()
}

// Below reports whether e comes about in a call of fn.
func (e Effect) Below(fn ir.Name) bool {
	for f := e.site.frame; f != nil; f = f.caller.frame {
		if f.name == fn {
			return true
		}
	}
	return false
}

// Chain returns the steps that lead to e. The first is the last one to be
// written in the subject, or else [Query.Lead]. Steps inside models and wrappers are left out.
func (e Effect) Chain() []Step {
	var chain []Step
	text, callee := e.Text+e.Aside, ir.Name{}
	for at := e.site; at.frame != nil; at = at.frame.caller {
		f, pos := at.frame, at.op.At
		literal := f.name != f.name.Declared()
		if pos.File > 0 && !f.fn.Wrapper {
			position := token.Position{Filename: f.summary.Files[pos.File-1], Line: int(pos.Line), Column: int(pos.Col)}
			chain = append(chain, Step{position, pos.Pos(), text, f.name, callee, calledNames(at.op)})
			if f.inSubject() {
				break
			}
		} else if literal && callee != (ir.Name{}) {
			continue // say what the wrapper calls
		}
		text, callee = "calls ", f.name.Declared()
		if literal && f.summary != nil {
			text = CallsLiteral
		}
	}
	if f := e.site.frame; f != nil && f.lead != nil {
		chain = append(chain, *f.lead)
	}
	slices.Reverse(chain)
	return chain
}
