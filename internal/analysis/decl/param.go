package decl

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A param is a system's parameter with its Go type.
type param struct {
	model.Param
	expr ast.Expr
	base types.Type // without the * or [] of its Form
	bad  bool       // reported; only its name is good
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
			p.UsedWhole = p.Kind == model.TimeParam && fn.Body != nil && usesWhole(fn.Body, id.Name)
			params = append(params, p)
		}
	}
	return params
}

// usesWhole reports whether n has the name other than before or after a dot. It may be
// misled by another variable of that name, which costs only speed.
func usesWhole(n ast.Node, name string) (found bool) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			_, plain := n.X.(*ast.Ident)
			found = found || !plain && usesWhole(n.X, name)
			return false
		case *ast.Ident:
			found = found || n.Name == name && name != "_"
		}
		return !found
	})
	return found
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
	p.Query = r.queryOf(p.expr)
	if p.Query != nil {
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
	p.Form, p.base = unwrap(r.typeOf(p.expr))
	if r.reportInvalid(p.base, p.expr) {
		return false
	}
	if isEntity(p.base) {
		p.Kind = model.EntityParam
		if p.Form == model.Pointer {
			r.errorAt(p.Pos, "%s is a pointer to an entity; take ecs.Entity by value", role)
		}
		return p.Form != model.Pointer
	}
	if kind := runtimeParam(p.base); kind != 0 {
		p.Kind = kind
		return r.readRuntimeParam(p, role)
	}
	kind, _ := wrapped(p.base)
	if t := r.declared(p.base); t != nil {
		kind = t.Kind
	}
	if kind == 0 {
		r.unknownParam(p, role)
		return false
	}
	return r.readDataParam(p, kind, role)
}

// runtimeParam returns the kind of parameter whose type in the runtime is t, or 0.
func runtimeParam(t types.Type) model.ParamKind {
	for _, kind := range model.ParamKinds {
		info := kind.Info()
		if name, _ := runtimeType(t, info.Package); name != "" && (name == info.Type || name == info.WriteType) {
			return kind
		}
	}
	return 0
}

// readRuntimeParam checks the form and the type argument of a parameter that the runtime provides.
func (r *reader) readRuntimeParam(p *param, role string) (ok bool) {
	info := p.Kind.Info()
	if p.Form != info.Form {
		r.errorAt(p.Pos, "%s has type %s; write %s%s", role, types.ExprString(p.expr), info.Form.Prefix(), r.showType(p.base))
		return false
	}
	name, arg := runtimeType(p.base, info.Package)
	p.Write = name == info.WriteType
	if info.Takes == nil {
		return true
	}
	p.Data, ok = r.ofKind(arg, info.Takes, p.expr, role)
	if ok && p.Write && info.Scope == model.AllValues && p.Data.Kind.Info().Writers != model.AllWriters {
		r.errorAt(p.Pos, "%s could write %s, but %s is read-only in %s; take %s", role, r.show(p.Data), article(p.Data.Kind.String()), info.Noun, info.Spell(r.show(p.Data)))
	}
	return ok
}

// readDataParam reads a parameter that is a declared type of the given kind.
func (r *reader) readDataParam(p *param, kind model.Kind, role string) (ok bool) {
	info, shown := kind.Info(), r.showType(p.base)
	switch {
	case info.Storage == model.InMembers, info.Many:
		r.reportWrongKind(model.Plain, p.base, p.expr, role)
	case info.Param == 0:
		var ways []string
		for _, way := range model.ParamKinds {
			if slices.Contains(way.Info().Takes, kind) {
				ways = append(ways, way.Info().Spell(shown))
			}
		}
		r.errorAt(p.Pos, "%s: %s is %s; take %s", role, shown, article(info.Noun), strings.Join(ways, " or "))
	case p.Form != model.Value && info.ByValue:
		r.errorAt(p.Pos, "%s has type %s, but %s is only read; take %s by value, and %s", role, types.ExprString(p.expr), article(info.Noun), shown, info.Remedy)
	case p.Form == model.Slice && info.Storage == model.PerWorld:
		r.errorAt(p.Pos, "%s is a slice, but a world has one value of %s %s; take %[3]s or *%[3]s", role, kind, shown)
	default:
		p.Kind, p.Write = info.Param, p.Form != model.Value
		p.Data, ok = r.ofKind(p.base, []model.Kind{kind}, p.expr, role)
	}
	if ok && p.Form == model.Slice && p.Uniform() {
		r.errorAt(p.Pos, "%s is a slice, but %s has one value for the whole chunk; take %s", role, article(info.Noun), shown)
		return false
	}
	return ok
}

func (r *reader) unknownParam(p *param, role string) {
	remedy := "a system takes components, resources, queries, ecs.Entity, ecs.Time, lookups, events, *ecs.Commands and the like, so put other data in a //ecs:resource"
	if named, ok := types.Unalias(p.base).(*types.Named); ok && named.Obj().Pkg() != nil {
		obj := named.Obj()
		if r.index(obj.Pkg().Path()).queries[obj.Name()+"Query"] != nil {
			remedy = "that is one row of a query, so take " + r.showType(named) + "Query"
		} else if r.specs[obj] != nil && r.isUndeclaredEnum(named) {
			remedy = "put //ecs:state, //ecs:component or //ecs:resource above the declaration of " + obj.Name()
		} else if r.specs[obj] != nil && named.TypeArgs() == nil {
			remedy = "put //ecs:component or //ecs:resource above the declaration of " + obj.Name()
		} else if path := obj.Pkg().Path(); obj.Pkg() != r.Pkg && path != model.ECSPath && named.TypeArgs() == nil {
			remedy = "hold it in a //ecs:component or //ecs:resource type, or if package " + obj.Pkg().Name() + " is yours, put the directive there and run ecsgen on it"
		}
	}
	r.faultAt(types.TypeString(p.base, nil), p.Pos, "%s has type %s, which is not a component, a resource or another kind of parameter; %s", role, types.ExprString(p.expr), remedy)
}

// paramsIn returns the good parameters that an option lists, each with the word
// that names it, and reports the words that name no parameter.
func (r *reader) paramsIn(s site, key string, params []param) map[*param]word {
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
	for p, w := range r.paramsIn(s, "readonly", params) {
		if !p.Kind.Info().Direct {
			r.errorf(w.pos, "readonly=%s is not a component or a resource; remove it, as the type of %[1]s says what it may write", w.text)
			continue
		}
		p.Write = false
	}
	for p, w := range r.paramsIn(s, "optional", params) {
		switch {
		case p.Kind.Info().Scope != model.OwnRows:
			r.errorf(w.pos, "optional=%s is not a component, so it is always there; remove it", w.text)
		case p.Form == model.Value:
			r.errorf(w.pos, "optional=%s is a value, which cannot be nil; take *%s and add readonly=%[1]s", w.text, r.showType(p.base))
		default:
			p.Optional = true
		}
	}
	for p, w := range r.paramsIn(s, "reduce", params) {
		switch {
		case p.Kind.Info().Split != model.SplitsIfRead || !p.Write:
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
	return form == model.Pointer && sig.TypeParams() == nil && sig.Results().Len() == 0 && sig.Params().Len() == 1 && types.Identical(sig.Params().At(0).Type(), t)
}

// checkRepeats reports each parameter that repeats an earlier one.
func (r *reader) checkRepeats(system string, params []param) {
	for i, p := range params {
		if p.bad || p.Kind.Info().Repeatable {
			continue
		}
		if j := slices.IndexFunc(params[:i], func(q param) bool { return !q.bad && q.Kind == p.Kind && q.Data.Name == p.Data.Name }); j >= 0 {
			remedy := "remove one"
			if p.Kind.Info().Scope == model.OwnRows {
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
