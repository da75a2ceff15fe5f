package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Assumed code is not read, so nothing is known of the shape of what it returns or hands to a
// callback. Such a value is a set of loose refs, each of which may be at any place in it: one to
// an object that stands for all that the code makes, and one to each thing that it may refer to.
// The object holds the same set, so following any number of references stays within it.

// An assumedCall applies an assumption to one call.
type assumedCall struct {
	*call
	*model.Assumption
	callee ir.Name
	inside site  // the callee, for the chains of its effects
	made   *node // the loose refs of what it returns
	lent   *node // and of what it hands to callbacks
}

// assumedFunc is the function of the frames that stand for assumed code.
var assumedFunc = new(ir.Func)

// concurrentRead is the operation by which concurrent code reads its receiver. It is as good as
// atomic, since other methods of the type may be analysed, and be seen to use sync/atomic.
var concurrentRead = new(ir.Op)

func (at site) readsAtomically() bool { return at.op == concurrentRead || at.frame.isAtomic() }

// MaxCallbackParams is more parameters, or results, than a callback has.
const MaxCallbackParams = 16

// assume applies the assumption about a callee, if there is one. If the callee has a receiver
// that the call's own arguments lack, that is given too.
func (c *call) assume(callee ir.Name, receiver []*node) bool {
	if c.Assumed == nil || callee != callee.Declared() {
		return false
	}
	a := c.Assumed(c.writtenIn(), callee)
	if a != nil {
		c.applyAssumption(a, callee, receiver, false)
	}
	return a != nil
}

// assumeThrough is assume for the type of the func or interface in obj, or the variable that holds it.
func (c *call) assumeThrough(obj *object, method string) bool {
	names := c.op.Funcs
	if obj.root != nil && obj.depth == 1 && obj.root.place.Name.Pkg != "" && obj.root.place.Origin != Region {
		variable := obj.root.place.Name
		if method != "" {
			variable = variable.Member(method)
		}
		names = append(slices.Clip(names), variable)
	}
	return slices.ContainsFunc(names, func(name ir.Name) bool {
		return c.assume(name, []*node{c.nodeOf(ref{obj: obj})})
	})
}

// isForeign reports whether t, or what it points to, is another module's. The user's own methods are checked, whatever is assumed of an interface.
func (s *solver) isForeign(t *ir.Type) bool {
	return s.Foreign != nil && s.Foreign(namedIn(t).Pkg)
}

// namedIn returns the name of t, or of what it points to.
func namedIn(t *ir.Type) ir.Name {
	if t.Kind == ir.PointerType {
		t = t.Args[0]
	}
	return t.Name
}

// writtenIn returns the package whose source has the call, or led to the model that has it.
func (c *call) writtenIn() string {
	f := c.frame
	for f.summary == nil && f.caller.frame != nil {
		f = f.caller.frame
	}
	return f.name.Pkg
}

// callReturned calls a func or an interface that assumed code returned, under the same assumption.
func (c *call) callReturned(obj *object) {
	inherited := *obj.assumed.Assumption
	inherited.Listed, inherited.Written = obj.assumed.Listed && len(inherited.Written) == 0, nil
	c.applyAssumption(&inherited, obj.assumed.callee, []*node{obj.assumed.made}, true)
}

// applyAssumption applies one to a call of callee or, if it is inherited, of something that callee made.
func (c *call) applyAssumption(assumption *model.Assumption, callee ir.Name, receiver []*node, inherited bool) {
	args := c.args
	first := 0 // the place among the call's own arguments of the first after the receiver
	if receiver == nil && strings.Contains(callee.Ident, ".") && len(args) > 0 {
		receiver, first = args[:1], 1
	}
	// A call has one such target however often it is met, or a loop over what it returns would have no end.
	a := c.assumptions[callee]
	known := a != nil
	if !known {
		a = &assumedCall{call: c, Assumption: assumption, callee: callee, made: new(node), lent: new(node)}
		key := frameKey{fn: assumedFunc, name: callee, anchor: c.frame.anchor, loop: c.frame.loop, trusted: c.frame.trusted}
		if c.frame.inSubject() {
			key.anchor = c.op
		}
		a.inside = site{&frame{frameKey: key, caller: c.site, subject: c.frame.subject}, new(ir.Op)}
		if c.assumptions == nil {
			c.assumptions = map[ir.Name]*assumedCall{}
		}
		c.assumptions[callee] = a
	}
	for _, r := range receiver {
		all := a.reached(r, first == 1 && c.op.Call.Flat&1 != 0)
		if a.Promise == model.Concurrent {
			a.read(site{a.inside.frame, concurrentRead}, all, "")
			a.flow(a.lent, all, transfer{})
		} else {
			a.pass(all, a.Promise == model.Local, true)
		}
	}
	if known {
		return
	}
	if assumption == callbackContract {
		for _, arg := range args {
			a.write(a.reached(arg, true))
		}
		return
	}
	a.returnResults()
	a.callCarried(first == 1)
	decoded := a.applyCodec(args[first:], inherited)
	yields := false
	for i := first; i < len(args); i++ {
		written := a.Listed && i-first < len(a.Written) && a.Written[i-first] || !a.Listed && a.Promise == model.Local
		written = written && !(decoded && i == len(args)-1)
		all := a.reached(args[i], c.op.Call.Flat>>i&1 != 0)
		a.pass(all, written, written || !a.Listed)
		isFunc := slices.ContainsFunc(c.op.Call.Funcs, func(f ir.FuncArg) bool { return f.Index == i })
		a.callCallbacks(all, args[i], isFunc)
		// What a func is called with, and how often, is as much a result as what is returned.
		yields = yields || isFunc || written && args[i] != nil
		a.watch(args[i], func(r ref) {
			if r.at == "" && r.obj.closure != nil {
				a.noteResultUsed()
			}
		})
	}
	if yields || decoded || !c.op.Call.Unused {
		a.noteResultUsed()
	}
}

// noteResultUsed records that the caller learns something from the callee, which depends on timing if that is concurrent.
func (a *assumedCall) noteResultUsed() {
	if a.Promise == model.Concurrent && !a.Lenient {
		a.vary(a.inside, Effect{Kind: ir.Varying, Phrase: Phrase{Text: ir.UsesConcurrent}})
	}
}

// reached returns the loose refs to all that a value leads to. If it is flat, it leads no further than its own references.
func (a *assumedCall) reached(value *node, flat bool) *node {
	all := new(node)
	loosen := func(r ref) {
		r = r.pointer()
		r.loose = true
		a.add(all, r)
	}
	a.watch(value, loosen)
	a.watch(all, func(p ref) {
		if flat || p.obj.closure != nil { // only its own code gets at what a func captured
			return
		}
		// One step behind a root's own bytes stands for all the rest.
		if p.obj.prefilled && p.obj.parent == nil {
			loosen(ref{obj: p.obj, off: p.off, lazy: true})
		}
		a.watch(&p.obj.content, func(r ref) {
			if r, ok := r.selected(p.off); ok {
				loosen(r)
			}
		})
	})
	return all
}

// pass records that the callee reads some memory, and whether it may write or return that.
func (a *assumedCall) pass(all *node, written, returned bool) {
	a.read(a.inside, all, "")
	a.flow(a.lent, all, transfer{})
	if written {
		a.write(all)
	}
	if returned {
		a.flow(a.made, all, transfer{})
	}
}

func (a *assumedCall) write(addr *node) {
	a.events = append(a.events, event{site: a.inside, kind: ir.Write, addr: addr, Phrase: Phrase{Text: "is taken to write what it is given"}})
}

// addOwn adds to a set of loose refs the object that holds them.
func (a *assumedCall) addOwn(set *node) {
	own := &object{frame: a.frame, assumed: a}
	if a.Promise == model.Concurrent && !a.Listed { // it may be the state that all callers share
		own.frame, own.root = nil, &root{place: Place{Origin: Assumed, Name: a.callee}, children: map[childKey]*object{}}
	}
	a.add(set, ref{obj: own, loose: true})
	a.flow(&own.content, set, transfer{})
}

func (a *assumedCall) returnResults() {
	a.addOwn(a.made)
	a.addOwn(a.lent)
	for i, result := range a.results {
		if a.op.Call.Error && i == len(a.results)-1 {
			failure := &object{frame: a.frame, assumed: &assumedCall{Assumption: &model.Assumption{Promise: model.Pure}, callee: a.callee}}
			failure.assumed.made = &failure.content
			a.add(&failure.content, ref{obj: failure, loose: true})
			a.flow(result, &failure.content, transfer{})
		} else {
			a.flow(result, a.made, transfer{})
		}
	}
}

// newCallback returns a call that the callee makes, with what it has.
func (a *assumedCall) newCallback() *call {
	c := &call{solver: a.solver, site: a.inside, args: slices.Repeat([]*node{a.lent}, MaxCallbackParams)}
	if !a.Listed {
		c.results = slices.Repeat([]*node{a.made}, MaxCallbackParams)
	}
	return c
}

// callCallbacks calls the funcs and the interfaces' methods that an argument leads to.
func (a *assumedCall) callCallbacks(all, arg *node, isFunc bool) {
	funcs := a.newCallback()
	if isFunc {
		funcs.value(arg) // which may be one that cannot be told
	}
	a.watch(all, func(p ref) {
		switch obj := p.obj; {
		case obj.closure != nil && !a.owns(obj.closure.name.Pkg):
			funcs.enterClosure(obj)
		case obj.boxed == nil || a.owns(namedIn(obj.boxed).Pkg) || a.nested():
		case len(obj.methods) == 0:
			(&formatter{solver: a.solver, site: site{a.inside.frame, logOp}, calls: map[string]*call{}, values: map[string]*node{}}).value(obj.boxed, &obj.content, true)
		default:
			for _, name := range obj.methods {
				a.newCallback().method(obj.boxed, &obj.content, name, false)
			}
		}
	})
}

var logOp = &ir.Op{Code: ir.OpFormat, Formatter: ir.Slog}

// owns reports whether a package is the callee's, or one above or below it in another module. Its funcs and methods are then no callbacks, but more of the same code.
func (a *assumedCall) owns(path string) bool {
	return a.Foreign != nil && a.Foreign(path) && a.Foreign(a.callee.Pkg) && (ir.Within(path, a.callee.Pkg) || ir.Within(a.callee.Pkg, path))
}

// nested reports whether a callback of the same callee has led here, as a String method that marshals its receiver does.
func (a *assumedCall) nested() bool {
	for f := a.frame; f != nil; f = f.caller.frame {
		if f.fn == assumedFunc && f.name == a.callee {
			return true
		}
	}
	return false
}

// varyByResults reports analysed code that looks into what concurrent code returned, where the call seemed not to use that.
func (s *solver) varyByResults() {
	for _, e := range s.reads {
		for _, p := range e.pointers() {
			if a := p.obj.assumed; a != nil && a.Promise == model.Concurrent && !e.frame.inAssumed() {
				a.noteResultUsed()
			}
		}
	}
}

// inAssumed reports whether f stands for assumed code, or is a callback of such.
func (f *frame) inAssumed() bool {
	return f != nil && (f.fn == assumedFunc || f.caller.frame.inAssumed())
}
