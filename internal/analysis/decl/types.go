package decl

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/ecsgen/ecsgen/internal/model"
)

// maxInline bounds inline=, as every row of a chunk pays for that many elements.
const maxInline = 1024

// A typeSite is a directive with the type that it declares.
type typeSite struct {
	site
	named *types.Named
	typ   *model.Type  // unless it is a query
	query *model.Query // if it is
}

// readTypes reads components, bundles, resources, events and queries.
func (r *reader) readTypes(sites []site) {
	// All are named before any is read, as they may mention each other in any order.
	var list []typeSite
	seen := map[*types.Named]site{}
	for _, s := range sites {
		named := r.annotatedType(s)
		if named == nil {
			continue
		}
		name := nameOf(named.Obj())
		if first, ok := seen[named]; ok {
			r.errorf(s.pos, "%s already has //ecs:%s, and a type takes one directive; put all options on one line, or declare a second type", name.Ident, first.keyword)
			continue
		}
		seen[named] = s
		ts := typeSite{site: s, named: named}
		if s.keyword == queryKeyword {
			ts.query = &model.Query{Name: name, Pos: r.pos(s.spec.Name.Pos())}
			r.pkg.Queries = append(r.pkg.Queries, ts.query)
			r.own.queries[ts.query.TypeName()] = ts.query
		} else {
			ts.typ = &model.Type{Data: model.Data{Name: name, Kind: s.kind()}, Pos: r.pos(s.spec.Name.Pos())}
			r.pkg.Types = append(r.pkg.Types, ts.typ)
			r.own.types[name.Ident] = ts.typ
		}
		list = append(list, ts)
	}
	for _, s := range list {
		if s.typ != nil {
			r.readTypeOptions(s)
			r.readSaving(s)
			r.readHooks(s)
			r.readReferences(&s.typ.Data, s.named)
			s.typ.Shape = r.shape(s.named)
			r.checkMarker(s)
		}
	}
	for _, s := range list {
		if s.query != nil {
			r.readQuery(s)
		} else if s.typ.Kind.Info().Storage == model.InMembers {
			r.readBundle(s)
		}
	}
	for _, t := range r.pkg.Types {
		r.checkMembers(t)
	}
}

// annotatedType returns the type that s declares, or nil if it declares none or the
// type cannot be given methods.
func (r *reader) annotatedType(s site) *types.Named {
	if s.spec == nil {
		return nil
	}
	id := s.spec.Name
	obj := r.Info.Defs[id]
	if obj == nil || r.Pkg.Scope().Lookup(id.Name) != obj {
		r.errorf(id.Pos(), "%s is blank or redeclared in this package; give the type a name of its own", id.Name)
		return nil
	}
	if s.spec.TypeParams != nil {
		r.errorf(id.Pos(), "%s is generic, so it cannot take //ecs:%s; put the directive on an instance with a name of its own, as in type My%[1]s %[1]s[int]", id.Name, s.keyword)
		return nil
	}
	if r.reportInvalid(obj.Type(), s.spec.Type) {
		return nil
	}
	named, ok := types.Unalias(obj.Type()).(*types.Named)
	if !ok || r.specs[named.Obj()] == nil || named.TypeArgs() != nil {
		r.errorf(id.Pos(), "%s is an alias, and cannot be given the methods of //ecs:%s; drop the \"=\" to declare a type", id.Name, s.keyword)
		return nil
	}
	what := ""
	switch u := named.Underlying().(type) {
	case *types.Struct:
		return named
	case *types.Interface:
		what = "an interface"
	case *types.Pointer:
		what = "a pointer"
	case *types.Basic:
		if u.Kind() == types.UnsafePointer {
			what = "a pointer"
		}
	}
	switch {
	case s.keyword == queryKeyword || s.kind() != 0 && s.kind().Info().Struct:
		r.errorf(id.Pos(), "%s %s is not a struct; declare it as one", s.keyword, id.Name)
		return nil
	case what != "" && s.kind() != model.State: // which has a better remedy
		r.errorf(id.Pos(), "%s %s is %s type; declare a struct that holds one", s.keyword, id.Name, what)
	}
	return named
}

// readTypeOptions sets the type's options, and checks what its kind asks of it.
func (r *reader) readTypeOptions(s typeSite) {
	t, info := s.typ, s.typ.Kind.Info()
	t.Enableable, t.Cascade = s.has("enableable"), s.has("cascade")
	if flags := slices.DeleteFunc(sortedKeys(s.flags), func(f string) bool { return f == "transient" || f == hooksFlag }); len(flags) > 1 && s.keyword == model.Plain.Info().Directive {
		r.errorf(s.flags[flags[1]], "component %s cannot be both %s and %s; choose one", t.Name.Ident, flags[0], flags[1])
	}
	for _, w := range s.values["inline"] {
		n, err := strconv.Atoi(w.text)
		if err != nil || n < 0 || n > maxInline {
			r.errorf(w.pos, "inline=%s is not a count of elements; write a number from 0 to %d", w.text, maxInline)
		}
		t.Inline = n
	}
	if info.Grouped {
		if part := incomparable(s.named); part != nil {
			r.errorAt(t.Pos, "%s %s holds %s, which == cannot always compare; hold a handle or a pointer instead, or drop %s", t.Kind, t.Name.Ident, r.showType(part), info.Flag)
		}
	}
	if t.Kind == model.State {
		r.readState(s)
	}
	if info.Target && !slices.ContainsFunc(slices.Collect(s.named.Underlying().(*types.Struct).Fields()), isTarget) {
		r.errorAt(t.Pos, "%s %s has no target; give it the field Target ecs.Entity", t.Kind, t.Name.Ident)
	}
}

func isTarget(f *types.Var) bool { return f.Name() == "Target" && isEntity(f.Type()) }

// incomparable returns a part of t that is not strictly comparable, or nil.
func incomparable(t types.Type) types.Type {
	switch u := t.Underlying().(type) {
	case *types.Slice, *types.Map, *types.Signature, *types.Interface:
		return t
	case *types.Array:
		return incomparable(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if part := incomparable(f.Type()); part != nil {
				return part
			}
		}
	}
	return nil
}

// A field is a field of a bundle or a query.
type field struct {
	*types.Var
	tag  string
	expr ast.Expr // its type, or the declaration's if that is not a struct literal
	pos  model.Pos
}

// fields returns those fields of a bundle or query that generated code can
// reach, and reports the others.
func (r *reader) fields(s typeSite) []field {
	spec := r.specs[s.named.Obj()].(*ast.TypeSpec)
	syntax := map[string]*ast.Field{}
	if literal, ok := spec.Type.(*ast.StructType); ok {
		for _, f := range literal.Fields.List {
			ast.Inspect(f, func(n ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok && r.Info.Defs[id] != nil && syntax[id.Name] == nil {
					syntax[id.Name] = f
				}
				return true
			})
		}
	}
	var list []field
	st := s.named.Underlying().(*types.Struct)
	for i := range st.NumFields() {
		f := field{Var: st.Field(i), tag: st.Tag(i), expr: spec.Type, pos: r.pos(spec.Type.Pos())}
		if node := syntax[f.Name()]; node != nil {
			f.expr, f.pos = node.Type, r.pos(f.Pos())
		}
		if f.Name() == "_" || !f.Exported() && f.Pkg() != r.Pkg {
			r.errorAt(f.pos, "generated code cannot reach field %s of %s %s; give it a name that this package can use", f.Name(), s.keyword, spec.Name.Name)
			continue
		}
		list = append(list, f)
	}
	return list
}

func (r *reader) readBundle(s typeSite) {
	for _, f := range r.fields(s) {
		role := "field " + f.Name() + " of bundle " + s.typ.Name.Ident
		if p, ok := types.Unalias(f.Type()).(*types.Pointer); ok && r.declared(p.Elem()) != nil {
			r.errorAt(f.pos, "%s is a pointer; a bundle holds values, so write %s", role, r.showType(p.Elem()))
		} else if t := r.declared(f.Type()); t != nil && t.Kind.Info().Storage == model.InMembers {
			s.typ.Members = append(s.typ.Members, model.Member{Field: f.Name(), Data: r.use(t, f.expr.Pos())})
		} else if d, ok := r.ofKind(f.Type(), model.ComponentKinds, f.expr, role); ok {
			s.typ.Members = append(s.typ.Members, model.Member{Field: f.Name(), Data: d})
		}
	}
}

// checkMembers reports each component that a bundle holds twice, at any depth.
func (r *reader) checkMembers(bundle *model.Type) {
	paths := map[model.Name]string{}
	var walk func(t *model.Type, prefix string)
	walk = func(t *model.Type, prefix string) {
		for _, m := range t.Members {
			path := prefix + m.Field
			if first, ok := paths[m.Data.Name]; ok {
				r.errorAt(bundle.Pos, "bundle %s holds %s twice, as %s and as %s; an entity has one of each, so remove one", bundle.Name.Ident, r.show(m.Data), first, path)
				continue
			}
			paths[m.Data.Name] = path
			if inner := r.index(m.Data.Name.Pkg).types[m.Data.Name.Ident]; inner != nil {
				walk(inner, path+".")
			}
		}
	}
	walk(bundle, "")
}
