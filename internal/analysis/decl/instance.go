package decl

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/generic"
	"github.com/ecsgen/ecsgen/internal/model"
)

// A var that is a system is read as the func declaration that it stands for. That is made up
// here from the instance's signature, since the generic func's own may be in another package.

// checkVariable checks the shape of a var that has //ecs:system.
func (r *reader) checkVariable(d *directive, spec *ast.ValueSpec) bool {
	if len(spec.Names) > 1 {
		r.errorf(d.pos, "//ecs:system is on a var with several names; declare each on a line of its own, with its own directive")
	}
	return len(spec.Names) == 1
}

// readInstances gives the site of each var its func and, unless that is reported, its instance.
func (r *reader) readInstances(sites []site) {
	// A fault in a type keeps its methods from being generated, which a constraint may ask for.
	quiet := len(r.errs) > 0
	for i := range sites {
		s := &sites[i]
		switch {
		case s.variable == nil:
		case i > 0 && sites[i-1].variable == s.variable:
			s.fn = sites[i-1].fn
		default:
			s.fn = &ast.FuncDecl{Name: s.variable.Names[0]}
			if sig := r.instanceSignature(s.variable, quiet); sig != nil {
				s.fn.Type, s.instance = r.funcType(sig, s.variable.Values[0].Pos()), r.spellInstance(s.variable)
			}
		}
	}
}

// instanceSignature returns the signature of the instance that is a var's value, or reports
// that it is none. If quiet is set, it does not report one that fails to type-check.
func (r *reader) instanceSignature(spec *ast.ValueSpec, quiet bool) *types.Signature {
	name := spec.Names[0]
	noInstance := func(at token.Pos, what, remedy string) *types.Signature {
		r.errorf(at, "system %s is a var %s, not an instance of a generic func; %s", name.Name, what, remedy)
		return nil
	}
	if name.Name == "_" {
		r.errorf(name.Pos(), "_ cannot be a system, as Go reserves that name; rename it")
		return nil
	}
	if len(spec.Values) == 0 {
		return noInstance(name.Pos(), "with no value", "give it one where it is declared, as in var "+name.Name+" = Advance[Fade], or declare it as a func")
	}
	value := ast.Unparen(spec.Values[0])
	id := generic.Name(value)
	obj := r.Info.Uses[id]
	fn, _ := obj.(*types.Func)
	_, isLiteral := value.(*ast.FuncLit)
	switch {
	case isLiteral:
		return noInstance(value.Pos(), "that holds a func literal", "declare it as func "+name.Name+"(…)")
	case fn != nil && fn.Signature().TypeParams() == nil:
		return noInstance(value.Pos(), "that holds "+types.ExprString(value), "put //ecs:system on that func, or on a func that calls it")
	case fn == nil && (id == nil || obj != nil):
		return noInstance(value.Pos(), "that holds "+types.ExprString(value), "name the func and its type arguments, as in var "+name.Name+" = Advance[Fade], or declare a func that calls it")
	}
	instance, typed := r.Info.Instances[id]
	if fault, found := r.typeErrorIn(spec); found || !typed {
		if !found {
			fault = model.Error{Pos: r.pos(value.Pos()), Msg: types.ExprString(value) + " does not compile"}
		}
		if !quiet {
			reason, _, _ := strings.Cut(fault.Msg, "\n")
			r.errorAt(fault.Pos, "system %s is no valid instance: %s; name a generic func, with type arguments that meet its constraints", name.Name, reason)
		}
		return nil
	}
	if t := r.Info.Defs[name].Type(); types.IsInterface(t) {
		r.errorf(spec.Type.Pos(), "system %s has type %s, which is not a func's; leave the type out", name.Name, r.showType(t))
		return nil
	}
	return instance.Type.(*types.Signature)
}

// typeErrorIn returns the type checker's first error within n.
func (r *reader) typeErrorIn(n ast.Node) (model.Error, bool) {
	start, end := r.pos(n.Pos()), r.pos(n.End())
	i := slices.IndexFunc(r.TypeErrors, func(e model.Error) bool { return start.Compare(e.Pos) <= 0 && e.Pos.Compare(end) < 0 })
	if i < 0 {
		return model.Error{}, false
	}
	return r.TypeErrors[i], true
}

// spellInstance returns a var's value as generated code will write it, or reports that it cannot.
func (r *reader) spellInstance(spec *ast.ValueSpec) *model.Instance {
	fn, args := generic.InstanceOf(r.Info, spec.Values[0])
	// Those that are inferred may be types that this package cannot name. But generated
	// code has no var whose type could supply them.
	if spec.Type == nil {
		switch e := ast.Unparen(spec.Values[0]).(type) {
		case *ast.IndexExpr:
			args = args[:1]
		case *ast.IndexListExpr:
			args = args[:len(e.Indices)]
		}
	}
	s := speller{r: r, generated: true}
	for i, arg := range args {
		if i > 0 {
			s.text(", ")
		}
		s.spell(arg)
		if s.failed {
			r.errorf(spec.Values[0].Pos(), "generated code cannot spell the type argument %s of system %s; declare a name for that type in this package, and write the name there", r.showType(arg), spec.Names[0].Name)
			return nil
		}
	}
	return &model.Instance{Func: nameOf(fn), Args: s.terms}
}

// funcType returns syntax for sig, all of which stands at pos.
func (r *reader) funcType(sig *types.Signature, pos token.Pos) *ast.FuncType {
	fields := func(list *types.Tuple) *ast.FieldList {
		fields := &ast.FieldList{Opening: pos}
		for v := range list.Variables() {
			fields.List = append(fields.List, &ast.Field{Names: []*ast.Ident{{NamePos: pos, Name: v.Name()}}, Type: r.typeExpr(v.Type(), pos)})
		}
		return fields
	}
	t := &ast.FuncType{Params: fields(sig.Params()), Results: fields(sig.Results())}
	if sig.Variadic() {
		last := t.Params.List[len(t.Params.List)-1]
		_, elem := unwrap(r.typeOf(last.Type))
		last.Type = &ast.Ellipsis{Ellipsis: pos, Elt: r.typeExpr(elem, pos)}
	}
	return t
}

// typeExpr returns an expression that prints as t, and that typeOf knows.
func (r *reader) typeExpr(t types.Type, pos token.Pos) ast.Expr {
	var e ast.Expr = &ast.BasicLit{ValuePos: pos, Value: r.showType(t)}
	if p, ok := t.(*types.Pointer); ok {
		e = &ast.StarExpr{Star: pos, X: r.typeExpr(p.Elem(), pos)}
	}
	r.madeUp[e] = t
	return e
}

// typeOf returns the type of an expression in a system's signature, or nil.
func (r *reader) typeOf(e ast.Expr) types.Type {
	if t, ok := r.madeUp[e]; ok {
		return t
	}
	return r.Info.TypeOf(e)
}

// ReadInstanceBodies sets [model.Param.UsedWhole] in the systems that are vars, which [Read] cannot: their
// bodies may be in other packages, whose syntax files gives. It reports whether it has set any.
func ReadInstanceBodies(pkg *model.Package, files func(path string) []*ast.File) (set bool) {
	for _, s := range pkg.Systems {
		i := slices.IndexFunc(s.Params, func(p model.Param) bool { return p.Kind == model.TimeParam })
		if s.Instance == nil || i < 0 {
			continue
		}
		for _, file := range files(s.Instance.Func.Pkg) {
			for _, d := range file.Decls {
				fn, ok := d.(*ast.FuncDecl)
				if ok && fn.Recv == nil && fn.Name.Name == s.Instance.Func.Ident && fn.Body != nil && usesWhole(fn.Body, s.Params[i].Name) {
					s.Params[i].UsedWhole, set = true, true
				}
			}
		}
	}
	return set
}
