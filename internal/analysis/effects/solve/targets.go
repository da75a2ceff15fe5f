package solve

import (
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/model"
)

// callbackContract is what a call of a callback is taken to do, whatever its targets are found to. It writes what
// the arguments refer to directly. The rest is for the targets to show: what lies beyond, such as the images
// and funcs that were given to the same Commands, is mostly shared and left alone.
var callbackContract = &model.Assumption{Promise: model.Local}

// callByType calls the targets that obj, a func or an interface from before the entry,
// can have by its type. It reports whether those are known.
func (c *call) callByType(obj *object) bool {
	if c.Callback != nil && c.frame.caller.frame == nil && c.through == nil {
		c.enterCallback(obj)
		return true
	}
	in, d := c.typeOf(obj)
	if c.Targets == nil || c.frame.trusted || d == nil {
		return false
	}
	if c.Lenient {
		c.callListeners(obj, in, *d)
		return false
	}
	targets, known := c.Targets(in, *d)
	if d.Callback != (ir.Name{}) {
		c.applyAssumption(callbackContract, d.Callback, []*node{nil}, false)
	}
	c.enterTargets(obj, targets, c.methodName())
	return known
}

// callListeners calls the module's own targets, once the call is seen to be given a component, which they might keep.
// Other calls of lenient code are left unseen, as a type such as func() would bring in much that they never run.
func (c *call) callListeners(obj *object, in string, d ir.Dynamic) {
	d.Own = true
	called := false
	for _, arg := range c.args {
		c.watch(arg, func(r ref) {
			if !called && !r.lazy && r.obj.ownBytes() && c.Moves(placeOf(r)) {
				called = true
				targets, _ := c.Targets(in, d)
				c.enterTargets(obj, targets, c.methodName())
			}
		})
	}
}

// An embedding is an interface in a struct, through which a call of a promoted method goes on.
type embedding struct {
	ir.Dynamic
	method ir.Name
}

// throughField returns the call that c makes when m, a method of outer, comes from an embedded interface.
// Its targets are those of that field, not those of the place where the struct was found.
func (c *call) throughField(outer *ir.Type, m *ir.Method) *call {
	if len(m.Via) == 0 {
		return c
	}
	if c.embedded == nil {
		c.embedded = map[string]*call{}
	}
	field := strings.TrimSuffix(string(m.Via[len(m.Via)-1].Field), ".")
	key := outer.Home + " " + field
	if c.embedded[key] == nil {
		d := ir.Dynamic{Methods: []string{m.Name.Ident}, Declarer: outer.Home, Slots: []ir.Slot{ir.FieldSlot(field)}}
		c.embedded[key] = &call{solver: c.solver, site: c.site, args: c.args, results: c.results, reportedUnseen: c.reportedUnseen, embedded: c.embedded, through: &embedding{d, m.Name}}
	}
	return c.embedded[key]
}

// methodName returns the method that the call is of, if any.
func (c *call) methodName() ir.Name {
	if c.through != nil {
		return c.through.method
	}
	return c.op.Name
}

// typeOf returns the type of obj, which the call is through, and the package whose source tells it.
// For a model or assumed code that is the caller's, if it gave obj as an argument.
func (c *call) typeOf(obj *object) (in string, d *ir.Dynamic) {
	at := c.site
	switch {
	case c.through != nil:
		return c.through.Declarer, &c.through.Dynamic
	case at.frame.summary != nil && at.op.Call.Dynamic == nil:
		return "", nil
	case at.frame.summary != nil:
		return at.frame.name.Pkg, new(at.op.Call.Dynamic.With(at.frame.typeArgs))
	}
	for at.frame != nil && at.frame.summary == nil {
		at = at.frame.caller
	}
	if at.frame == nil || c.op.Code == ir.OpInvoke {
		return "", nil
	}
	for _, arg := range at.op.Call.Funcs {
		if slices.ContainsFunc(at.frame.node(at.op.Args[arg.Index]).refs, func(r ref) bool { return r.pointer().obj == obj }) {
			return at.frame.name.Pkg, new(arg.With(at.frame.typeArgs))
		}
	}
	return "", nil
}

// enterCallback makes the entry's call one of [Query.Callback], or of each of its methods.
func (c *call) enterCallback(obj *object) {
	if c.Callback.Methods == nil {
		c.enterTargets(obj, c.Callback.Targets, ir.Name{})
	}
	for _, method := range c.Callback.Methods {
		c.newCall(c.site).enterTargets(obj, c.Callback.Targets, method)
	}
}

// enterTargets calls each func, or the method of each type. What a func captured, or the value in the interface, is where obj is.
func (c *call) enterTargets(obj *object, targets []ir.Target, method ir.Name) {
	value := c.valueOf(obj)
	for _, t := range targets {
		if t.Type != nil {
			c.method(t.Type, value, method, false)
			continue
		}
		i := slices.IndexFunc(c.funcs, func(f *object) bool {
			return f.closure.name == t.Func && ir.TypeList(f.closure.typeArgs) == ir.TypeList(t.TypeArgs)
		})
		if i < 0 {
			i, c.funcs = len(c.funcs), append(c.funcs, &object{frame: c.frame, closure: &closure{name: t.Func, typeArgs: t.TypeArgs}})
			c.enterClosure(c.funcs[i])
		}
		c.flow(&c.funcs[i].content, value, transfer{})
	}
}
