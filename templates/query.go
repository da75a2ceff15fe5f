package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A queryWriter emits one query. Its methods share the names of their locals.
type queryWriter struct {
	*source
	*model.Query
	columns []column // as in Fields

	q, w, e, c, it, version, was, row, yield, n, i, value string
}

func (s *source) query(q *model.Query) {
	names := s.locals()
	w := queryWriter{
		source: s, Query: q,
		q: names.name("q"), w: names.name("w"), e: names.name("e"), c: names.name("c"), it: names.name("it"),
		version: names.name("version"), was: names.name("was"), row: names.name("row"), yield: names.name("yield"),
		n: names.name("n"), i: names.name("i"), value: names.name("value"),
	}
	for _, f := range q.Fields {
		w.columns = append(w.columns, column{
			entity: f.Entity, data: f.Data, pointer: f.Pointer, write: f.Write, optional: f.Optional,
			local: names.name(lowerFirst(f.Name)),
		})
	}
	number(w.columns)
	w.declare()
	w.all()
	w.chunks()
	w.get()
	w.where()
	w.chunkType()
}

// named yields the fields that have a name, and so a value to give.
func (w queryWriter) named(yield func(string, column) bool) {
	for i, f := range w.Fields {
		if f.Name != "_" && !yield(f.Name, w.columns[i]) {
			return
		}
	}
}

func (w queryWriter) method(name string) *jen.Statement {
	return w.Func().Params(jen.Id(w.q).Id(w.TypeName())).Id(name)
}

func (w queryWriter) view() *jen.Statement { return impl("View").Call(jen.Id(w.q)) }

func (w queryWriter) declare() {
	name, typ := w.Name.Ident, w.TypeName()
	w.doc("%s is the entities that match %s. A system takes it as a parameter.", typ, name)
	w.Type().Id(typ).Add(impl("View"))

	w.doc("%s returns the query for use outside systems.", w.ConstructorName())
	w.Func().Id(w.ConstructorName()).Params(jen.Id(w.w).Op("*").Add(ecs("World"))).Id(typ).Block(
		jen.Return(jen.Id(typ).Call(impl("NewView").Types(jen.Id(name)).Call(
			jen.Parens(jen.Op("*").Add(impl("World"))).Call(jen.Id(w.w)),
			jen.Id(typ).Values().Dot(filterMethod),
		))),
	)

	w.doc("%s makes %s an ecs.Query.", model.QueryMethod, typ)
	w.method(model.QueryMethod).Params().Add(impl("View")).Block(jen.Return(w.view()))

	w.doc("%s describes the query to the runtime.", filterMethod)
	w.Func().Params(jen.Id(typ)).Id(filterMethod).Params().Add(impl("Filter")).Block(
		jen.Return(impl("Filter").Add(w.filter(w.columns, w.Filter))),
	)

	w.doc("Len returns the number of entities.")
	w.method("Len").Params().Int().Block(jen.Return(w.view().Dot("Len").Call()))
}

const filterMethod = "ECSFilter"

// iterator emits a method that returns an iter.Seq, with body for each run of rows.
// It has no defer, which would keep the compiler from inlining it into the user's loop.
func (w queryWriter) iterator(method, elem string, body ...jen.Code) {
	w.method(method).Params().Qual("iter", "Seq").Types(jen.Id(elem)).Block(
		jen.Return(jen.Func().Params(jen.Id(w.yield).Func().Params(jen.Id(elem)).Bool()).Block(
			jen.Id(w.it).Op(":=").Add(w.view()).Dot("Iter").Call(),
			jen.List(jen.Id(w.version), jen.Id(w.was)).Op(":=").Id(w.it).Dot("Version").Call(),
			jen.For(jen.Id(w.it).Dot("Next").Call()).Block(
				append([]jen.Code{jen.Id(w.n).Op(":=").Id(w.it).Dot("Len").Call()}, body...)...,
			),
		)),
	)
}

func (w queryWriter) yielding(value jen.Code) []jen.Code {
	return []jen.Code{
		jen.If(jen.Op("!").Id(w.yield).Call(value)).Block(jen.Return()),
		// Spelt out, because a package that imports only this one could not inline a call.
		jen.If(jen.Op("*").Id(w.version).Op("!=").Id(w.was)).Block(impl("PanicChanged").Call(), jen.Return()),
	}
}

func (w queryWriter) all() {
	var body, fields []jen.Code
	loop := jen.Range().Id(w.n)
	for name, c := range w.named {
		body = append(body, jen.Id(c.local).Op(":=").Add(w.fetch(c, w.it, w.n)))
		fields = append(fields, keyed(name, c.row(w.i)))
		if !c.uniform() {
			loop = jen.Id(w.i).Op(":=").Range().Id(w.n)
		}
	}
	body = append(body, jen.For(loop).Block(w.yielding(jen.Id(w.Name.Ident).Values(fields...))...))
	w.doc("All yields each entity. A structural change inside the loop panics.")
	w.iterator("All", w.Name.Ident, body...)
}

func (w queryWriter) chunks() {
	fields := []jen.Code{keyed(chunkField("Len"), jen.Id(w.n))}
	for name, c := range w.named {
		fields = append(fields, keyed(chunkField(name), w.fetch(c, w.it, w.n)))
	}
	w.doc("Chunks yields the entities a run of rows at a time. A structural change inside the loop panics.")
	w.iterator("Chunks", w.ChunkName(), append(
		[]jen.Code{jen.Id(w.c).Op(":=").Id(w.ChunkName()).Add(lines(fields...))}, w.yielding(jen.Id(w.c))...,
	)...)
}

func (w queryWriter) get() {
	name, row := w.Name.Ident, jen.Id(w.row)
	var fields, stamps []jen.Code
	for field, c := range w.named {
		if c.entity {
			fields = append(fields, keyed(field, jen.Id(w.e)))
		} else {
			fields = append(fields, keyed(field, w.single(c, "Field", row)))
		}
	}
	for _, c := range w.columns {
		if c.write {
			stamps = append(stamps, w.view().Dot("Stamp").Call(row, jen.Lit(c.term)))
		}
	}
	body := slices.Concat([]jen.Code{
		jen.Add(row).Op(":=").Add(w.view()).Dot("Locate").Call(jen.Id(w.e)),
		jen.If(jen.Op("!").Add(row).Dot("Found").Call()).Block(jen.Return(jen.Id(name).Values(), jen.False())),
	}, stamps, []jen.Code{jen.Return(jen.Id(name).Add(lines(fields...)), jen.True())})
	results := jen.Params(jen.Id(name), jen.Bool())
	w.doc("Get returns e, or false if it is dead or does not match.")
	w.method("Get").Params(jen.Id(w.e).Add(ecs("Entity"))).Add(results).Block(
		jen.Return(impl("InlineGet").Call(jen.Func().Params().Add(results).Block(body...))),
	)

	w.doc("Single returns the only entity, or false if there are none or several.")
	w.method("Single").Params().Add(results).Block(
		jen.Return(jen.Id(w.q).Dot("Get").Call(w.view().Dot("Only").Call())),
	)
}

// where emits a method for each shared component that the query requires.
func (w queryWriter) where() {
	var required []model.Data
	for _, c := range w.columns {
		if !c.entity && !c.optional {
			required = append(required, c.data)
		}
	}
	var methods []string
	for _, d := range append(required, w.Filter.With...) {
		if !d.Kind.Info().Grouped {
			continue
		}
		method := "Where" + model.Capitalize(d.Name.Ident)
		for slices.Contains(methods, method) { // two packages' types of one name
			method += model.Capitalize(d.Name.PkgName)
		}
		methods = append(methods, method)
		w.doc("%s returns the query narrowed to the entities whose %s equals %s.", method, d.Name.Ident, w.value)
		w.method(method).Params(jen.Id(w.value).Add(w.typ(d))).Id(w.TypeName()).Block(
			jen.Return(jen.Id(w.TypeName()).Call(impl("Where").Call(w.view(), w.decl(d), jen.Id(w.value)))),
		)
	}
}

func chunkField(field string) string { return "ecs" + field }

func (w queryWriter) chunkType() {
	fields := []jen.Code{jen.Id(chunkField("Len")).Int()}
	for name, c := range w.named {
		fields = append(fields, jen.Id(chunkField(name)).Add(w.fetchedType(c)))
	}
	w.doc("%s is a run of rows that match %s. It is good until the next structural change.", w.ChunkName(), w.Name.Ident)
	w.Type().Id(w.ChunkName()).Struct(fields...)

	accessor := func(name string, result jen.Code) {
		w.Func().Params(jen.Id(w.c).Id(w.ChunkName())).Id(name).Params().Add(result).Block(
			jen.Return(jen.Id(w.c).Dot(chunkField(name))),
		)
	}
	w.doc("Len returns the number of rows.")
	accessor("Len", jen.Int())
	for name, c := range w.named {
		w.doc("%s returns %s.", name, c.describe())
		accessor(name, w.fetchedType(c))
	}
}

func (c column) describe() string {
	text := "the rows' entities"
	switch {
	case c.uniform():
		text = "the " + c.data.Name.Ident + " that all the rows have"
	case !c.entity:
		text = "the column of " + c.data.Name.Ident
	}
	if !c.write {
		text += ", read-only"
	}
	if c.optional {
		text += ", or nil if they lack it"
	}
	return text
}
