package decl

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/model"
)

func (r *reader) readQuery(s typeSite) {
	q := s.query
	owner := "query " + q.Name.Ident
	var columns []column
	for _, f := range r.fields(s) {
		qf, ok := r.readField(f, "field "+f.Name()+" of "+owner)
		if !ok {
			continue
		}
		if i := slices.IndexFunc(q.Fields, func(g model.Field) bool { return g.Data.Name == qf.Data.Name }); i >= 0 {
			what := "ecs.Entity"
			if !qf.Entity {
				what = r.show(qf.Data)
			}
			r.errorAt(qf.Pos, "%s names %s twice, as %s and as %s; remove one", owner, what, q.Fields[i].Name, qf.Name)
			continue
		}
		q.Fields = append(q.Fields, qf)
		if !qf.Entity {
			columns = append(columns, column{qf.Data, qf.Optional, "field " + qf.Name})
		}
	}
	q.Filter = r.readFilter(s.site, owner, columns)

	shared := map[string]model.Name{}
	for _, d := range q.Required() {
		if !d.Kind.Info().Grouped {
			continue
		}
		method := "Where" + model.Capitalize(d.Name.Ident)
		if first, ok := shared[method]; ok && first != d.Name {
			r.errorAt(q.Pos, "%s would have two methods %s, for %s and %s; rename one of the components", owner, method, first, d.Name)
		}
		shared[method] = d.Name
	}
}

func (r *reader) readField(f field, role string) (model.Field, bool) {
	qf := model.Field{Name: f.Name(), Pos: f.pos}
	if f.Name() == "Len" {
		r.errorAt(f.pos, "%s would clash with the Len method of its chunks; rename the field", role)
	}
	readonly := false
	tag, tagged := reflect.StructTag(f.tag).Lookup("ecs")
	if !tagged && (strings.Contains(f.tag, "readonly") || strings.Contains(f.tag, "optional")) && !strings.Contains(f.tag, `json:"`) {
		r.errorAt(f.pos, "%s has a tag that ecsgen cannot read; write it as `ecs:\"readonly,optional\"`, or with one of the two", role)
	}
	for _, w := range strings.Fields(strings.ReplaceAll(tag, ",", " ")) {
		switch w {
		case "readonly":
			readonly = true
		case "optional":
			qf.Optional = true
		default:
			r.errorAt(f.pos, "%s has the unknown tag %s; %s", role, w, choose(w, []string{"readonly", "optional"}, "the tags are"))
		}
	}

	t := f.Type()
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t, qf.Pointer = p.Elem(), true
	}
	if isEntity(t) {
		if qf.Pointer || qf.Optional {
			r.errorAt(f.pos, "%s is the entity, which is always there and never written; declare it as a plain ecs.Entity", role)
		}
		return model.Field{Name: qf.Name, Pos: qf.Pos, Entity: true}, true
	}
	data, ok := r.ofKind(t, model.ValueKinds, f.expr, role)
	if !ok {
		return qf, false
	}
	qf.Data, qf.Write = data, qf.Pointer && !readonly
	if qf.Optional && !qf.Pointer {
		r.errorAt(f.pos, "%s is optional, but a value cannot be nil; write *%s `ecs:\"optional,readonly\"`", role, r.showType(t))
	}
	if qf.Write && data.Kind.Info().Writers != model.AllWriters {
		r.errorAt(f.pos, "%s could write %s, but %s is read-only in a query; make the field a value, or tag it `ecs:\"readonly\"`", role, r.show(qf.Data), article(qf.Data.Kind.String()))
	}
	return qf, true
}

// queryOf returns the query whose generated type expr names, or nil. It goes by
// syntax, as that type does not exist while the output is hidden.
func (r *reader) queryOf(expr ast.Expr) *model.Query {
	for seen := map[ast.Expr]bool{}; !seen[expr]; {
		seen[expr] = true
		switch e := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			if id, ok := e.X.(*ast.Ident); ok {
				if p, ok := r.Info.Uses[id].(*types.PkgName); ok && e.Sel.IsExported() {
					if q := r.index(p.Imported().Path()).queries[e.Sel.Name]; q != nil {
						return q
					}
				}
			}
		case *ast.Ident:
			for _, p := range r.unqualified(r.fileAt(e.Pos())) {
				if q := r.index(p.Path()).queries[e.Name]; q != nil && (p == r.Pkg || e.IsExported()) {
					return q
				}
			}
			if spec, ok := r.specs[r.Info.Uses[e]].(*ast.TypeSpec); ok && spec.Assign.IsValid() {
				expr = spec.Type
			}
		}
	}
	// What remains is another package's alias, or a parameter of an instance.
	if named, ok := types.Unalias(r.typeOf(expr)).(*types.Named); ok && named.Obj().Pkg() != nil {
		return r.index(named.Obj().Pkg().Path()).queries[named.Obj().Name()]
	}
	return nil
}
