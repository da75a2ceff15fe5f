package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// A runner is the function that fetches a system's arguments and calls it. As
// it is emitted, it lists what it fetches in the order of the indices it uses.
type runner struct {
	*source
	sys    *model.System
	kernel bool

	runName, ifName string
	names           namer
	c, n, i         string
	argLocals       []string // for each parameter that has one
	block           *block
	entities        string // the local that holds the rows' entities, once one is needed

	setup, perRun, afterCall []jen.Code

	columns                                 []column
	resources, reductions, queries, lookups []jen.Code
	related, reads, sends, olds             []model.Data
}

func (s *source) newRunner(sys *model.System, kernel bool) *runner {
	r := &runner{source: s, sys: sys, kernel: kernel, runName: s.helper("Run", sys.Name.Ident)}
	if kernel {
		s.reserved[kernelEntry(s.pkg, sys)] = true
	}
	r.names = s.locals()
	r.c, r.n, r.i = r.names.name("c"), r.names.name("n"), r.names.name("i")
	return r
}

// perRow reports whether the runner loops over rows itself.
func (r *runner) perRow() bool { return r.sys.Mode == model.EachEntity && !r.kernel }

func (r *runner) emit() {
	var args []jen.Code
	for _, p := range r.sys.Params {
		args = append(args, r.argument(p))
	}
	if r.wantsBlocks() {
		r.block = new(r.newBlock())
	}
	body := r.call(args)
	if r.sys.Mode != model.Once {
		body = []jen.Code{jen.For(r.method("Next")).Block(r.loop(body)...)}
	}
	r.doc("%s runs %s.", r.runName, r.sys.Name.Ident)
	r.declare(r.runName).Error().Block(slices.Concat(r.setup, body, []jen.Code{jen.Return(jen.Nil())})...)
	if r.block != nil {
		r.emitBlock(*r.block)
	}
	r.emitCondition()
}

func (r *runner) declare(name string) *jen.Statement {
	return r.Func().Id(name).Params(jen.Id(r.c).Op("*").Add(impl("Call")))
}

func (r *runner) method(name string, args ...jen.Code) *jen.Statement {
	return jen.Id(r.c).Dot(name).Call(args...)
}

// call returns the statements of one call of the user's function, or of its kernel.
func (r *runner) call(args []jen.Code) []jen.Code {
	call := r.function().Call(args...)
	if r.kernel {
		call = jen.Id(kernelEntry(r.pkg, r.sys)).Call(args...)
	}
	if !r.sys.ReturnsError {
		return append([]jen.Code{call}, r.afterCall...)
	}
	err := r.names.name("err")
	return slices.Concat(
		[]jen.Code{jen.Id(err).Op(":=").Add(call)},
		r.afterCall,
		[]jen.Code{jen.If(jen.Id(err).Op("!=").Nil()).Block(jen.Return(jen.Id(err)))},
	)
}

// loop returns what is done for each run of rows.
func (r *runner) loop(call []jen.Code) []jen.Code {
	indexed := r.entities != "" || slices.ContainsFunc(r.columns, func(c column) bool { return !c.uniform() })
	var body []jen.Code
	if indexed || r.perRow() {
		body = append(body, jen.Id(r.n).Op(":=").Id(r.c).Dot("Rows").Dot("Len").Call())
	}
	body = append(body, r.perRun...)
	switch {
	case !r.perRow():
		return append(body, call...)
	case r.block != nil:
		return append(body, r.block.loop(r.n))
	case indexed:
		return append(body, jen.For(jen.Id(r.i).Op(":=").Range().Id(r.n)).Block(call...))
	}
	return append(body, jen.For(jen.Range().Id(r.n)).Block(call...))
}

// define puts value in a local named after p, and returns the local.
func (r *runner) define(in *[]jen.Code, p model.Param, value jen.Code) *jen.Statement {
	name := r.names.name(p.Name)
	r.argLocals = append(r.argLocals, name)
	*in = append(*in, jen.Id(name).Op(":=").Add(value))
	return jen.Id(name)
}

// as converts what the runtime gives to p's own type.
func (r *runner) as(p model.Param, value jen.Code) *jen.Statement {
	switch p.Kind {
	case model.CommandsParam, model.EventWriterParam, model.RandParam, model.WorldParam:
		return jen.Parens(r.paramType(p)).Call(value)
	}
	return r.paramType(p).Call(value)
}

// next appends to a list, and returns the index of the new element.
func next[T any](list *[]T, element T) jen.Code {
	*list = append(*list, element)
	return jen.Lit(len(*list) - 1)
}

// argument arranges for p's value to be fetched, and returns the expression to pass.
func (r *runner) argument(p model.Param) jen.Code {
	var value jen.Code
	switch p.Kind {
	case model.ComponentParam, model.EntityParam:
		return r.column(p)
	case model.OldParam:
		old := impl("Old").Types(r.typ(p.Data)).Call(jen.Id(r.c), next(&r.olds, p.Data), r.entity())
		return r.paramType(p).Values(keyed("Value", old))
	case model.RandParam:
		return r.as(p, r.method("Rand", r.entity()))
	case model.ResourceParam:
		if p.Reduce {
			return r.partial(p)
		}
		resource := r.define(&r.setup, p, r.resource(p))
		if r.kernel {
			return resource
		}
		return inForm(p, resource)
	case model.ArenaParam:
		arena := r.define(&r.setup, p, r.method("Arena"))
		r.afterCall = append(r.afterCall, arena.Clone().Dot("Reset").Call())
		return arena
	case model.PoolParam:
		return r.method("Pool")
	case model.TimeParam:
		value = r.method("Time")
		if r.kernel {
			return jen.Op("&").Add(r.define(&r.setup, p, r.as(p, value)))
		}
	case model.QueryParam:
		value = r.method("View", next[jen.Code](&r.queries, r.paramType(p).Values().Dot(filterMethod).Call()))
	case model.LookupParam:
		value = r.method("Lookup", next(&r.lookups, r.term(p.Data, p.Write, false)))
	case model.RelatedParam:
		value = r.method("Related", next(&r.related, p.Data))
	case model.CommandsParam:
		value = r.method("Commands")
	case model.EventReaderParam:
		value = impl("Inbox").Types(r.typ(p.Data)).Call(jen.Id(r.c), next(&r.reads, p.Data))
	case model.EventWriterParam:
		value = r.method("Outbox", next(&r.sends, p.Data))
	case model.WorldParam:
		value = r.method("World")
	}
	return r.define(&r.setup, p, r.as(p, value))
}

func (r *runner) column(p model.Param) jen.Code {
	r.columns = number(append(r.columns, column{
		entity: p.Kind == model.EntityParam, data: p.Data, pointer: p.Form == model.Pointer || r.kernel,
		write: p.Write, optional: p.Optional, local: r.names.name(p.Name),
	}))
	c := r.columns[len(r.columns)-1]
	r.argLocals = append(r.argLocals, c.local)
	r.perRun = append(r.perRun, jen.Id(c.local).Op(":=").Add(r.fetch(c, r.c, r.n)))
	if c.entity {
		r.entities = c.local
	}
	if r.perRow() {
		return c.row(r.i)
	}
	return jen.Id(c.local)
}

// entity returns the entity that a call is for: its own, the first of its rows, or none.
func (r *runner) entity() jen.Code {
	if r.sys.Mode == model.Once {
		return ecs("Entity").Values()
	}
	if r.entities == "" {
		r.entities = r.names.name("entities")
		r.perRun = append(r.perRun, jen.Id(r.entities).Op(":=").Add(r.fetch(column{entity: true}, r.c, r.n)))
	}
	if r.perRow() {
		return jen.Id(r.entities).Index(jen.Id(r.i))
	}
	return jen.Id(r.entities).Index(jen.Lit(0))
}

// resource returns a pointer to the resource of p.
func (r *runner) resource(p model.Param) *jen.Statement {
	return impl("ResourceAt").Types(r.typ(p.Data)).Call(jen.Id(r.c), next(&r.resources, r.term(p.Data, p.Write, false)))
}

// inForm returns a pointer, or what it points at if p is a value.
func inForm(p model.Param, pointer jen.Code) jen.Code {
	if p.Form == model.Value {
		return jen.Op("*").Add(pointer)
	}
	return pointer
}

func (r *runner) partial(p model.Param) jen.Code {
	names := r.locals()
	total, part := names.name("total"), names.name("part")
	merge := jen.Func().Params(jen.List(jen.Id(total), jen.Id(part)).Op("*").Add(r.typ(p.Data))).Block(
		jen.Id(total).Dot("Merge").Call(jen.Op("*").Id(part)),
	)
	index := next[jen.Code](&r.reductions, impl("Reduce").Call(r.decl(p.Data), merge))
	return r.define(&r.perRun, p, impl("Partial").Types(r.typ(p.Data)).Call(jen.Id(r.c), index))
}

// emitCondition emits the function that asks the system's if= conditions, left to right.
func (r *runner) emitCondition() {
	if len(r.sys.Conditions) == 0 {
		return
	}
	all := jen.Null()
	for i, cond := range r.sys.Conditions {
		var args []jen.Code
		for _, p := range cond.Params {
			if p.Kind == model.TimeParam {
				args = append(args, r.as(p, r.method("Time")))
			} else {
				args = append(args, inForm(p, r.resource(p)))
			}
		}
		if i > 0 {
			all.Op("&&")
		}
		if cond.Negate {
			all.Op("!")
		}
		all.Add(r.name(cond.Func)).Call(args...)
	}
	r.ifName = r.helper("If", r.sys.Name.Ident)
	r.doc("%s reports whether %s runs.", r.ifName, r.sys.Name.Ident)
	r.declare(r.ifName).Bool().Block(jen.Return(all))
}
