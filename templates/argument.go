package templates

import (
	"fmt"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// define puts value in a local named after p, and returns the local.
func (r *runner) define(in *[]jen.Code, p model.Param, value jen.Code) *jen.Statement {
	name := r.names.name(p.Name)
	r.argLocals = append(r.argLocals, name)
	*in = append(*in, jen.Id(name).Op(":=").Add(value))
	return jen.Id(name)
}

// as converts what the runtime gives to p's own type.
func (r *runner) as(p model.Param, value jen.Code) *jen.Statement {
	switch info := p.Kind.Info(); {
	case info.Package != model.ECSPath && p.Query == nil:
		return jen.Add(value)
	case info.Form == model.Pointer:
		return jen.Parens(r.paramType(p)).Call(value)
	}
	return r.paramType(p).Call(value)
}

// enlist adds p to the list of its kind, and returns its index there. That is
// no argument at all for a kind that names no type, and so has only a flag.
func (r *runner) enlist(p model.Param) jen.Code {
	var elem, value jen.Code
	switch info := p.Kind.Info(); {
	case p.Query != nil:
		elem, value = impl("Filter"), r.paramType(p).Values().Dot(filterMethod).Call()
	case info.Direct || info.WriteType != "" && info.WriteType != info.Type: // it may or may not write
		elem, value = impl("Term"), r.term(p.Data, p.Write, false)
	case info.Takes != nil:
		elem, value = jen.Op("*").Add(impl("Decl")), r.decl(p.Data)
	default:
		return jen.Null()
	}
	if r.lists[p.Kind] == nil {
		r.lists[p.Kind] = &list{elem: elem}
	}
	l := r.lists[p.Kind]
	l.values = append(l.values, value)
	return jen.Lit(len(l.values) - 1)
}

// argument arranges for p's value to be fetched, and returns the expression to pass.
// A kind whose descriptor has a Getter needs no case here.
func (r *runner) argument(p model.Param) jen.Code {
	switch info := p.Kind.Info(); {
	case info.Direct && info.PerEntity:
		return r.column(p)
	case p.Reduce:
		return r.partial(p)
	case info.Direct && r.kernel != nil:
		return r.define(&r.setup, p, r.resource(p))
	case info.Direct:
		return inForm(p, r.define(&r.setup, p, r.resource(p)))
	case p.Kind == model.OldParam:
		return r.paramType(p).Values(keyed("Value", impl("Old").Types(r.typ(p.Data)).Call(jen.Id(r.c), r.enlist(p), r.entity())))
	case p.Kind == model.RandParam && r.kernel != nil:
		return r.allEntities()
	case p.Kind == model.RandParam:
		return r.as(p, r.method(info.Getter, r.entity()))
	case p.Kind == model.EventReaderParam:
		return r.define(&r.setup, p, r.as(p, impl("Inbox").Types(r.typ(p.Data)).Call(jen.Id(r.c), r.enlist(p))))
	case info.Getter == "":
		panic(fmt.Sprintf("%s has neither a Getter nor code of its own", info.Noun))
	}
	local := r.define(&r.setup, p, r.as(p, r.method(p.Kind.Info().Getter, r.enlist(p))))
	if p.Kind == model.ArenaParam {
		r.afterCall = append(r.afterCall, local.Clone().Dot("Reset").Call())
	}
	if r.kernel != nil && p.Kind.Info().InKernel {
		return jen.Op("&").Add(local)
	}
	return local
}

func (r *runner) column(p model.Param) jen.Code {
	r.columns = number(append(r.columns, column{
		entity: p.Kind == model.EntityParam, data: p.Data, pointer: p.Form == model.Pointer || r.kernel != nil,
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
	if r.perRow() {
		return r.allEntities().Index(jen.Id(r.i))
	}
	return r.allEntities().Index(jen.Lit(0))
}

// allEntities returns the local that holds the rows' entities.
func (r *runner) allEntities() *jen.Statement {
	if r.entities == "" {
		r.entities = r.names.name("entities")
		r.perRun = append(r.perRun, jen.Id(r.entities).Op(":=").Add(r.fetch(column{entity: true}, r.c, r.n)))
	}
	return jen.Id(r.entities)
}

// resource returns a pointer to the resource of p.
func (r *runner) resource(p model.Param) *jen.Statement {
	return impl("ResourceAt").Types(r.typ(p.Data)).Call(jen.Id(r.c), r.enlist(p))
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
	r.reductions = append(r.reductions, impl("Reduce").Call(r.decl(p.Data), merge))
	return r.define(&r.perRun, p, impl("Partial").Types(r.typ(p.Data)).Call(jen.Id(r.c), jen.Lit(len(r.reductions)-1)))
}
