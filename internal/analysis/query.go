package analysis

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/ecsgen/ecsgen/internal/analysis/effects/ir"
	"github.com/ecsgen/ecsgen/internal/analysis/effects/library"
	"github.com/ecsgen/ecsgen/internal/model"
)

// Generated queries are modelled from their declarations. Each field has two
// regions, whose names start with one of these.
const (
	columnPrefix = "column" // the components themselves
	copyPrefix   = "copy"   // a by-value field of a row
)

func fieldRegion(prefix string, q *model.Query, field string) string {
	return strings.Join([]string{prefix, q.Name.Pkg, q.Name.Ident, field}, " ")
}

// query returns the query of a package that spell gives the name ident, or nil.
func (p *Program) query(path, ident string, spell func(*model.Query) string) *model.Query {
	if pkg := p.model(path); pkg != nil {
		if i := slices.IndexFunc(pkg.Queries, func(q *model.Query) bool { return spell(q) == ident }); i >= 0 {
			return pkg.Queries[i]
		}
	}
	return nil
}

func rowName(q *model.Query) string { return q.Name.Ident }

// queryOf returns the query whose rows have type t, or nil.
func (p *Program) queryOf(t types.Type) *model.Query {
	// Asking for the generated type first saves reading packages that have no query.
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || named.Obj().Parent() != named.Obj().Pkg().Scope() {
		return nil
	}
	obj := named.Obj()
	if obj.Pkg().Scope().Lookup((&model.Query{Name: model.Name{Ident: obj.Name()}}).TypeName()) == nil {
		return nil
	}
	return p.query(obj.Pkg().Path(), obj.Name(), rowName)
}

// watched names the region of a row's by-value component, to which a write is lost.
func (p *Program) watched(owner types.Type, field *types.Var) string {
	q := p.queryOf(owner)
	if q != nil && slices.ContainsFunc(q.Fields, func(f model.Field) bool { return f.Name == field.Name() && !f.Entity && !f.Pointer }) {
		return fieldRegion(copyPrefix, q, field.Name())
	}
	return ""
}

// functionModel returns the model of a function that is not to be analysed.
func (p *Program) functionModel(name ir.Name) (library.Model, bool) {
	if m, ok := p.generatedModel(name); ok {
		return m, true
	}
	return library.Find(name)
}

// generatedModel returns the model of a generated query's constructor or method.
func (p *Program) generatedModel(name ir.Name) (library.Model, bool) {
	owner, method, _ := strings.Cut(name.Ident, ".")
	if !strings.HasSuffix(owner, "Query") && !strings.HasSuffix(owner, "Chunk") {
		return "", false
	}
	if p.query(name.Pkg, name.Ident, (*model.Query).ConstructorName) != nil {
		return "use(a); r = a", true
	}
	if q := p.query(name.Pkg, owner, (*model.Query).TypeName); q != nil {
		switch {
		case method == "All":
			return library.Model("r = func(y) { use(a); y(" + rowModel(q) + ") }"), true
		case method == "Chunks":
			return library.Model("r = func(y) { use(a); y(" + chunkModel(q) + ") }"), true
		case method == "Get" || method == "Single":
			return library.Model("use(a); r = " + rowModel(q)), true
		case method == "Len":
			return "use(a)", true
		case strings.HasPrefix(method, "Where"):
			return "use(a); r = a", true
		}
	}
	if q := p.query(name.Pkg, owner, (*model.Query).ChunkName); q != nil {
		if i := slices.IndexFunc(q.Fields, func(f model.Field) bool { return f.Name == method }); i >= 0 {
			// A chunk kept from an earlier call may be any, so it is judged like a handle.
			return library.Model(`use(field(a, "origin")); r = ` + columnModel(q, q.Fields[i])), true
		}
		return library.Pure, method == "Len"
	}
	return "", false
}

// rowModel returns the model of a row of q.
func rowModel(q *model.Query) string {
	var fields []string
	for _, f := range q.Fields {
		if !f.Entity {
			fields = append(fields, f.Name+": "+pointerOrCopy(fieldRegion(columnPrefix, q, f.Name), f.Pointer))
		}
	}
	return "v{" + strings.Join(fields, ", ") + "}"
}

// chunkModel returns the model of a chunk of q, whose fields the user's package can see.
func chunkModel(q *model.Query) string {
	var fields []string
	for _, f := range q.Fields {
		fields = append(fields, "ecs"+f.Name+": "+columnModel(q, f))
	}
	return "v{" + strings.Join(fields, ", ") + "}"
}

func columnModel(q *model.Query, f model.Field) string {
	single := !f.Entity && f.Data.Kind.Info().Storage == model.PerRun
	return pointerOrCopy(fieldRegion(columnPrefix, q, f.Name), f.Pointer || !single)
}

func pointerOrCopy(region string, pointer bool) string {
	if pointer {
		return fmt.Sprintf("region(%q)", region)
	}
	return fmt.Sprintf("*region(%q)", region)
}

// queryFieldRegion returns the region of a query's field that has the given name, or nil.
func (p *Program) queryFieldRegion(name, from string) *region {
	words := strings.Fields(name)
	if len(words) != 4 {
		return nil
	}
	q := p.query(words[1], words[2], rowName)
	f := q.Fields[slices.IndexFunc(q.Fields, func(f model.Field) bool { return f.Name == words[3] })]
	r := &region{role: storage, data: f.Data, rows: q.Rows(), what: spellData(f.Data, from), writable: f.Write, declarer: "query " + q.Name.From(from)}
	switch {
	case f.Entity:
		r.what, r.remedy = entityColumn, workOnACopy
	case f.Pointer:
		r.remedy = redeclare(f.Data, "remove readonly from the tag of its field %s", f.Name)
	default:
		r.remedy = redeclare(f.Data, "give it the field %s *%s", f.Name, r.what)
	}
	if words[0] == copyPrefix {
		r.role = rowCopy
	}
	return r
}
