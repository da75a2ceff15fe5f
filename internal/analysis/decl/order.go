package decl

import (
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// readOrder reads after= or before=.
func (r *reader) readOrder(s site, sys *model.System, key string) []model.Order {
	var list []model.Order
	for _, w := range s.values[key] {
		switch other := r.systemNamed(w); {
		case other == nil:
		case other.Name == sys.Name:
			r.errorf(w.pos, "%s=%s is a cycle of one: a system cannot run %[1]s itself; remove it", key, w.text)
		case other.Phase != sys.Phase:
			r.errorf(w.pos, "%s=%s orders systems within a phase, but %s is in phase %s and %[2]s in phase %[5]s; remove it, as phases run in a fixed order, or put both in one phase",
				key, w.text, sys.Name.Ident, sys.Phase, other.Phase)
		default:
			list = append(list, model.Order{System: other.Name, Pos: r.pos(w.pos)})
		}
	}
	return list
}

// systemNamed returns the system that w names as Func, Type.Method, pkg.Func or
// pkg.Type.Method, or reports why not. It need not be exported.
// One that only other builds have is no fault, and there is nothing to order against.
func (r *reader) systemNamed(w word) *model.System {
	f := r.fileAt(w.pos)
	for _, p := range r.unqualified(f) {
		if sys := r.index(p.Path()).systems[w.text]; sys != nil {
			return sys
		}
	}
	for i, c := range w.text {
		if c != '.' || len(r.packagesNamed(f, w.text[:i])) == 0 {
			continue
		}
		p := r.packageNamed(f, word{w.text[:i], w.pos})
		if p == nil {
			return nil
		}
		if sys := r.index(p.Path()).systems[w.text[i+1:]]; sys != nil {
			return sys
		}
	}
	if r.inOtherBuild(f, w.text) {
		return nil
	}
	want := expectation{noun: "system", remedy: "name a func that has //ecs:system", names: func(p *types.Package) []string {
		return sortedKeys(r.index(p.Path()).systems)
	}}
	if strings.Contains(w.text, ".") {
		want.remedy += ", and import its package in this file (a blank import will do)"
	}
	if i := slices.IndexFunc(r.pkg.Systems, func(o *model.System) bool { return o.Method == w.text }); i >= 0 {
		want.remedy = "did you mean " + r.pkg.Systems[i].Name.Ident + "?"
	}
	r.unknown(f, w, want)
	return nil
}

// readConditions reads if=.
func (r *reader) readConditions(s site) []model.Condition {
	want := expectation{noun: "condition", remedy: "declare a func of resources that returns bool", names: func(p *types.Package) []string {
		return slices.DeleteFunc(p.Scope().Names(), func(name string) bool {
			fn, ok := p.Scope().Lookup(name).(*types.Func)
			return !ok || !returnsBool(fn)
		})
	}}
	var list []model.Condition
	for _, w := range s.values["if"] {
		c := model.Condition{Pos: r.pos(w.pos)}
		w.text, c.Negate = strings.CutPrefix(w.text, "!")
		if w.text == "" {
			r.errorf(w.pos, `"!" has no condition after it; write it as !Name, with no space`)
			continue
		}
		if typ, _, ok := strings.Cut(w.text, "."); ok && r.own.types[typ] != nil {
			r.errorf(w.pos, "if=%s is not a func; declare one that takes %s and returns bool", w.text, typ)
			continue
		}
		obj := r.lookup(w, want)
		if obj == nil {
			continue
		}
		if r.stateOf(obj) != nil {
			r.errorf(w.pos, "if=%s is a value of a state, not a condition; list the values to run in with in=", w.text)
			continue
		}
		fn, ok := obj.(*types.Func)
		if !ok || !returnsBool(fn) || fn.Signature().TypeParams() != nil {
			r.faultOf(w.text, w.pos, "if=%s is not a condition; name a func that returns one bool and is not generic", w.text)
			continue
		}
		c.Func = nameOf(fn)
		if slices.ContainsFunc(list, func(o model.Condition) bool { return o.Func == c.Func }) {
			r.errorf(w.pos, "if= names %s twice, which is redundant or contradictory; remove one", w.text)
		}
		for v := range fn.Signature().Params().Variables() {
			if p, ok := r.conditionParam(w, v); ok {
				c.Params = append(c.Params, p)
			}
		}
		list = append(list, c)
	}
	return list
}

func returnsBool(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && types.Identical(results.At(0).Type(), types.Typ[types.Bool])
}

func (r *reader) conditionParam(w word, v *types.Var) (p model.Param, ok bool) {
	p = model.Param{Name: v.Name(), Pos: r.pos(v.Pos()), Kind: runtimeParam(v.Type())}
	form, base := unwrap(v.Type())
	t := r.declared(base)
	if t != nil {
		p.Kind = t.Kind.Info().Param
	}
	// The fault is best mended at the parameter, if that is in this package.
	at, cause := w.pos, r.qualified(w.text, w.pos)+" "+types.TypeString(v.Type(), nil)
	if v.Pkg() == r.Pkg {
		at = v.Pos()
	}
	switch named, _ := types.Unalias(base).(*types.Named); {
	case p.Kind == 0 && named != nil && r.isUndeclaredEnum(named):
		r.faultAt(types.TypeString(named, nil), r.pos(at), "%s of condition %s is not a resource or a state; put //ecs:state or //ecs:resource above the declaration of %s", p.Label(), w.text, r.showType(named))
		return p, false
	case p.Kind == 0 || !p.Kind.Info().InCondition || form == model.Slice:
		r.faultAt(cause, r.pos(at), "%s of condition %s is not a resource or ecs.Time; have an earlier system put what it needs in a resource", p.Label(), w.text)
		return p, false
	case form == model.Pointer:
		r.faultAt(cause, r.pos(at), "%s of condition %s could write %s, but conditions are read-only; take it by value", p.Label(), w.text, r.show(t.Data))
		return p, false
	case t != nil:
		p.Data = r.use(t, w.pos)
	}
	return p, true
}
