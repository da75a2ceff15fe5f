package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A column is a query's field or a system's parameter that comes from the rows.
type column struct {
	entity                   bool
	data                     model.Data
	pointer, write, optional bool
	term                     int // its index in the filter's Columns
	local                    string
}

// uniform reports whether all the rows of a run have one value.
func (c column) uniform() bool {
	return !c.entity && c.data.Kind.Info().Storage == model.PerRun
}

// number gives each column its term.
func number(columns []column) []column {
	term := 0
	for i := range columns {
		if !columns[i].entity {
			columns[i].term = term
			term++
		}
	}
	return columns
}

// fetch returns c's slice for the n rows of owner.Rows, or its one value if it is uniform.
func (s *source) fetch(c column, owner, n string) *jen.Statement {
	switch rows := jen.Op("&").Id(owner).Dot("Rows"); {
	case c.entity:
		return jen.Id(owner).Dot("Rows").Dot("Entities").Call().Index(jen.Empty(), jen.Id(n))
	case c.uniform():
		return s.single(c, "First", rows)
	case c.optional:
		return impl("OptionalColumn").Types(s.typ(c.data)).Call(rows, jen.Lit(c.term), jen.Id(n))
	default:
		return impl("Column").Types(s.typ(c.data)).Call(rows, jen.Lit(c.term), jen.Id(n))
	}
}

// single returns one row's component, as a pointer or a value, by way of ecsimpl's First or Field.
func (s *source) single(c column, getter string, from jen.Code) *jen.Statement {
	call := jen.Types(s.typ(c.data)).Call(from, jen.Lit(c.term))
	switch {
	case c.optional:
		return impl("Optional" + getter).Add(call)
	case getter == "Field" && c.uniform():
		getter = "UniformField"
	}
	if c.pointer {
		return impl(getter).Add(call)
	}
	return jen.Op("*").Add(impl(getter)).Add(call)
}

// row returns one row's value, from what fetch put in the local.
func (c column) row(i string) *jen.Statement {
	switch {
	case c.uniform():
		return jen.Id(c.local)
	case c.optional:
		return impl("At").Call(jen.Id(c.local), jen.Id(i))
	case c.pointer:
		return jen.Op("&").Id(c.local).Index(jen.Id(i))
	}
	return jen.Id(c.local).Index(jen.Id(i))
}

// elemType returns the type of one row's value.
func (s *source) elemType(c column) *jen.Statement {
	if c.entity {
		return ecs("Entity")
	}
	return s.typ(c.data)
}

// fetchedType returns the type of what fetch gives.
func (s *source) fetchedType(c column) *jen.Statement {
	switch {
	case !c.uniform():
		return jen.Index().Add(s.elemType(c))
	case c.pointer:
		return jen.Op("*").Add(s.elemType(c))
	}
	return s.elemType(c)
}

// filter returns an ecsimpl.Filter literal, without its type.
func (s *source) filter(columns []column, f model.Filter) *jen.Statement {
	var terms []jen.Code
	for _, c := range columns {
		if !c.entity {
			terms = append(terms, s.term(c.data, c.write, c.optional))
		}
	}
	var lit literal
	lit.list("Columns", impl("Term"), terms)
	s.declList(&lit, "With", f.With)
	s.declList(&lit, "Without", f.Without)
	s.declList(&lit, "Any", f.Any)
	return lines(lit...)
}

func (s *source) term(d model.Data, write, optional bool) jen.Code {
	lit := literal{keyed("Type", s.decl(d))}
	lit.flag("Write", write)
	lit.flag("Optional", optional)
	return jen.Values(lit...)
}

// A literal is the elements of a struct literal. Zero fields are left out.
type literal []jen.Code

func (l *literal) flag(key string, on bool) {
	if on {
		*l = append(*l, keyed(key, jen.True()))
	}
}

// list adds a slice, on one line if it has one element.
func (l *literal) list(key string, elem jen.Code, values []jen.Code) {
	switch len(values) {
	case 0:
	case 1:
		*l = append(*l, keyed(key, jen.Index().Add(elem).Values(values...)))
	default:
		*l = append(*l, keyed(key, jen.Index().Add(elem).Add(lines(values...))))
	}
}

func (s *source) declList(l *literal, key string, list []model.Data) {
	var decls []jen.Code
	for _, d := range list {
		decls = append(decls, s.decl(d))
	}
	if len(decls) > 0 {
		*l = append(*l, keyed(key, jen.Index().Op("*").Add(impl("Decl")).Values(decls...)))
	}
}
