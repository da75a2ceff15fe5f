package decl

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A param is a system's parameter with its Go type.
type param struct {
	model.Param
	expr ast.Expr
	base types.Type // without the * or [] of its Form
	bad  bool       // reported; only its name is good
}

// A service is a parameter type that the runtime provides.
type service struct {
	path, name string
	kind       model.ParamKind
	form       model.Form
}

var services = []service{
	{model.ECSPath, "Time", model.TimeParam, model.Value},
	{model.ECSPath, "Lookup", model.LookupParam, model.Value},
	{model.ECSPath, "LookupRW", model.LookupParam, model.Value},
	{model.ECSPath, "Related", model.RelatedParam, model.Value},
	{model.ECSPath, "Old", model.OldParam, model.Value},
	{model.ECSPath, "EventReader", model.EventReaderParam, model.Value},
	{model.ECSPath, "EventWriter", model.EventWriterParam, model.Pointer},
	{model.ECSPath, "Commands", model.CommandsParam, model.Pointer},
	{model.ECSPath, "Rand", model.RandParam, model.Pointer},
	{model.ECSPath, "World", model.WorldParam, model.Pointer},
	{model.ArenaPath, "Arena", model.ArenaParam, model.Pointer},
	{model.JobPath, "Pool", model.PoolParam, model.Pointer},
}

// readParams reads the receiver, if there is one, and the parameters of fn.
func (r *reader) readParams(fn *ast.FuncDecl, system string) []param {
	fields := fn.Type.Params.List
	if fn.Recv != nil {
		fields = slices.Concat(fn.Recv.List, fields)
	}
	var params []param
	for _, f := range fields {
		names := f.Names
		if len(names) == 0 {
			names = []*ast.Ident{{NamePos: f.Pos()}}
		}
		for _, id := range names {
			p := param{Param: model.Param{Name: id.Name, Pos: r.pos(id.Pos())}, expr: f.Type}
			p.bad = !r.classify(&p, p.Label()+" of system "+system)
			params = append(params, p)
		}
	}
	return params
}

// unwrap takes one * or [] off t.
func unwrap(t types.Type) (model.Form, types.Type) {
	switch u := types.Unalias(t).(type) {
	case *types.Pointer:
		return model.Pointer, u.Elem()
	case *types.Slice:
		return model.Slice, u.Elem()
	}
	return model.Value, t
}

// classify sets the kind of p, or reports that it has none. role names p.
func (r *reader) classify(p *param, role string) bool {
	if p.Query = r.queryOf(p.expr); p.Query != nil {
		p.Kind = model.QueryParam
		return true
	}
	switch e := ast.Unparen(p.expr).(type) {
	case *ast.Ellipsis:
		r.errorAt(p.Pos, "%s is variadic; write []%s to take a chunk's column", role, types.ExprString(e.Elt))
		return false
	case *ast.StarExpr:
		if r.queryOf(e.X) != nil {
			r.errorAt(p.Pos, "%s is a pointer to a query; take %s by value", role, types.ExprString(e.X))
			return false
		}
	}
	p.Form, p.base = unwrap(r.Info.TypeOf(p.expr))
	if r.broken(p.base, p.expr) {
		return false
	}
	for _, s := range services {
		if name, arg := runtimeType(p.base, s.path); name == s.name {
			return r.classifyService(p, s, arg, role)
		}
	}

	shown := r.showType(p.base)
	t := r.declared(p.base)
	switch name, _ := runtimeType(p.base, model.ECSPath); {
	case isEntity(p.base):
		p.Kind = model.EntityParam
		if p.Form != model.Pointer {
			return true
		}
		r.errorAt(p.Pos, "%s is a pointer to an entity; take ecs.Entity by value", role)
	case name == "Buffer" || t != nil && (t.Kind.IsComponent() || t.Kind == model.Bundle):
		var ok bool
		p.Kind, p.Write = model.ComponentParam, p.Form != model.Value
		if p.Data, ok = r.component(p.base, p.expr, role); !ok {
			return false
		}
		if p.Form != model.Slice || p.Data.Kind != model.Shared && p.Data.Kind != model.PerChunk {
			return true
		}
		r.errorAt(p.Pos, "%s is a slice, but %s has one value for the whole chunk; take %s", role, article(p.Data.Kind.String()), shown)
	case t == nil:
		r.unknownParam(p, role)
	case t.Kind == model.Event:
		r.errorAt(p.Pos, "%s: %s is an event; take ecs.EventReader[%[2]s] or *ecs.EventWriter[%[2]s]", role, shown)
	case p.Form == model.Slice:
		r.errorAt(p.Pos, "%s is a slice, but a world has one value of resource %s; take %[2]s or *%[2]s", role, shown)
	default:
		p.Kind, p.Data, p.Write = model.ResourceParam, r.use(t, p.expr.Pos()), p.Form == model.Pointer
		return true
	}
	return false
}

func (r *reader) unknownParam(p *param, role string) {
	remedy := "a system takes components, resources, queries, ecs.Entity, ecs.Time, lookups, events, *ecs.Commands and the like, so put other data in a //ecs:resource"
	if named, ok := types.Unalias(p.base).(*types.Named); ok && named.Obj().Pkg() != nil {
		obj := named.Obj()
		if r.index(obj.Pkg().Path()).queries[obj.Name()+"Query"] != nil {
			remedy = "that is one row of a query, so take " + r.showType(named) + "Query"
		} else if r.specs[obj] != nil && named.TypeArgs() == nil {
			remedy = "put //ecs:component or //ecs:resource above the declaration of " + obj.Name()
		} else if path := obj.Pkg().Path(); obj.Pkg() != r.Pkg && path != model.ECSPath && named.TypeArgs() == nil {
			remedy = "hold it in a //ecs:component or //ecs:resource type, or if package " + obj.Pkg().Name() + " is yours, put the directive there and run ecsgen on it"
		}
	}
	r.errorAt(p.Pos, "%s has type %s, which is not a component, a resource or another kind of parameter; %s", role, types.ExprString(p.expr), remedy)
}

func (r *reader) classifyService(p *param, s service, arg types.Type, role string) bool {
	if p.Form != s.form {
		star := map[model.Form]string{model.Pointer: "*"}[s.form]
		r.errorAt(p.Pos, "%s has type %s; write %s%s", role, types.ExprString(p.expr), star, r.showType(p.base))
		return false
	}
	p.Kind, p.Write = s.kind, s.name == "LookupRW" || s.kind == model.EventWriterParam
	ok := true
	switch s.kind {
	case model.LookupParam, model.OldParam:
		p.Data, ok = r.component(arg, p.expr, role)
		if ok && p.Write && !writable(p.Data) {
			r.errorAt(p.Pos, "%s could write %s, but %s is read-only in a lookup; take ecs.Lookup[%[2]s]", role, r.show(p.Data), article(p.Data.Kind.String()))
		}
	case model.RelatedParam:
		p.Data, ok = r.ofKind(model.Relation, arg, p.expr, role)
	case model.EventReaderParam, model.EventWriterParam:
		p.Data, ok = r.ofKind(model.Event, arg, p.expr, role)
	}
	return ok
}

// ofKind returns the data of t, or reports that it is not of the wanted kind.
func (r *reader) ofKind(want model.Kind, t types.Type, expr ast.Expr, role string) (model.Data, bool) {
	if d := r.declared(t); d != nil && d.Kind == want {
		return r.use(d, expr.Pos()), true
	}
	r.notA(want, t, expr, role)
	return model.Data{}, false
}

// named returns the good parameters that an option lists, each with the word
// that names it, and reports the words that name no parameter.
func (r *reader) named(s site, key string, params []param) map[*param]word {
	found := map[*param]word{}
	for _, w := range s.values[key] {
		if i := slices.IndexFunc(params, func(p param) bool { return p.Name == w.text && p.Name != "_" }); i >= 0 {
			if !params[i].bad {
				found[&params[i]] = w
			}
			continue
		}
		var names []string
		remedy := ""
		for _, p := range params {
			if p.Name != "" && p.Name != "_" {
				names = append(names, p.Name)
				if p.Data.Name.Ident == w.text || r.show(p.Data) == w.text {
					remedy = "did you mean " + p.Name + "? It takes the names of parameters, not of types"
				}
			}
		}
		if len(names) == 0 {
			remedy = "give the parameter a name"
		} else if remedy == "" {
			remedy = choose(w.text, names, "its parameters are")
		}
		r.errorf(w.pos, "%s=%s is not a parameter of %s; %s", key, w.text, s.fn.Name.Name, remedy)
	}
	return found
}

// readParamOptions applies readonly=, optional= and reduce=.
func (r *reader) readParamOptions(s site, params []param) {
	for p, w := range r.named(s, "readonly", params) {
		if p.Kind != model.ComponentParam && p.Kind != model.ResourceParam && p.Kind != model.EntityParam {
			r.errorf(w.pos, "readonly=%s is not a component or a resource; remove it, as the type of %[1]s says what it may write", w.text)
			continue
		}
		p.Write = false
	}
	for p, w := range r.named(s, "optional", params) {
		switch {
		case p.Kind != model.ComponentParam:
			r.errorf(w.pos, "optional=%s is not a component, so it is always there; remove it", w.text)
		case p.Form == model.Value:
			r.errorf(w.pos, "optional=%s is a value, which cannot be nil; take *%s and add readonly=%[1]s", w.text, r.showType(p.base))
		default:
			p.Optional = true
		}
	}
	for p, w := range r.named(s, "reduce", params) {
		switch {
		case p.Kind != model.ResourceParam || !p.Write:
			r.errorf(w.pos, "reduce=%s is not a resource that the system writes; name a *R parameter that is not in readonly=", w.text)
		case !merges(p.base):
			r.errorf(w.pos, "reduce=%s needs a way to join two values; declare func (r *%s) Merge(part %[2]s)", w.text, r.showType(p.base))
		default:
			p.Reduce = true
		}
	}
}

// merges reports whether t has a method Merge(t) that can change its receiver.
func merges(t types.Type) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, "Merge")
	fn, ok := obj.(*types.Func)
	if !ok {
		return false
	}
	sig := fn.Signature()
	form, _ := unwrap(sig.Recv().Type())
	return form == model.Pointer && sig.Results().Len() == 0 && sig.Params().Len() == 1 && types.Identical(sig.Params().At(0).Type(), t)
}

// checkRepeats reports each parameter that repeats an earlier one. Queries and
// lookups may repeat, as nested loops need two.
func (r *reader) checkRepeats(system string, params []param) {
	for i, p := range params {
		if p.bad || p.Kind == model.QueryParam || p.Kind == model.LookupParam || p.Kind == model.RelatedParam {
			continue
		}
		if j := slices.IndexFunc(params[:i], func(q param) bool { return !q.bad && q.Kind == p.Kind && q.Data.Name == p.Data.Name }); j >= 0 {
			remedy := "remove one"
			if p.Kind == model.ComponentParam {
				remedy += ", and take an ecs.Lookup to reach other entities"
			}
			shown := "ecs.Entity"
			if p.Kind != model.EntityParam {
				shown = r.showType(p.base)
			}
			r.errorAt(p.Pos, "system %s names %s twice, as %s and as %s; %s", system, shown, params[j].Label(), p.Label(), remedy)
		}
	}
}
