package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// systems emits each system's runner, and the table that describes them all.
func (s *source) systems(in Input) {
	if len(s.pkg.Systems) == 0 {
		return
	}
	var table []jen.Code
	for _, sys := range s.pkg.Systems {
		r := s.newRunner(sys, sys.SIMD && len(in.Kernels) > 0)
		r.emit()
		table = append(table, r.describe(in.Rejected, slices.Contains(in.Pure, sys)))
	}
	name := s.pkg.SystemsName()
	s.doc("%s holds the package's systems, for schedules.", name)
	s.export(name, s.helper("Systems", ""), jen.Index(jen.Op("...")).Op("*").Add(impl("System")).Add(lines(table...)))
}

// describe returns the system's ecsimpl.System, once its runner is emitted.
func (r *runner) describe(rejected, pure bool) jen.Code {
	sys := r.sys
	lit := literal{
		keyed("Package", jen.Lit(sys.Name.Pkg)),
		keyed("Name", jen.Lit(sys.Name.String())),
		// The conversion stops compiling when the signature changes.
		keyed("Func", jen.Parens(r.signature()).Call(r.function())),
		keyed("Run", jen.Id(r.runName)),
	}
	if r.ifName != "" {
		lit = append(lit, keyed("If", jen.Id(r.ifName)))
		lit.flag("IfTakesTime", slices.ContainsFunc(sys.Conditions, func(c model.Condition) bool { return has(c.Params, model.TimeParam) }))
	}
	lit.flag("Rejected", rejected)
	lit.flag("Exclusive", sys.Exclusive)
	lit.flag("Sync", sys.Sync)
	lit.flag("TakesWorld", r.takes(model.WorldParam))
	lit.flag("Split", sys.Split)
	lit.flag("PerEntity", sys.Mode == model.EachEntity)
	lit.flag("Pure", pure)
	lit.flag("Commands", r.takes(model.CommandsParam))
	lit.flag("Rand", r.takes(model.RandParam))
	if sys.Mode != model.Once {
		lit = append(lit, keyed("Rows", jen.Op("&").Add(impl("Filter")).Add(r.filter(r.columns, sys.Filter))))
	}
	lit.list("Resources", impl("Term"), r.resources)
	lit.list("Reduce", impl("Reduction"), r.reductions)
	lit.list("Queries", impl("Filter"), r.queries)
	lit.list("Lookups", impl("Term"), r.lookups)
	r.declList(&lit, "Related", r.related)
	r.declList(&lit, "Reads", r.reads)
	r.declList(&lit, "Sends", r.sends)
	r.declList(&lit, "Added", sys.Added)
	r.declList(&lit, "Removed", sys.Removed)
	r.declList(&lit, "Changed", sys.Changed)
	r.declList(&lit, "ChangedResources", sys.ChangedResources)
	r.declList(&lit, "Touched", sys.Touched)
	r.declList(&lit, "Old", r.olds)
	return lines(lit...)
}

func (r *runner) takes(kind model.ParamKind) bool { return has(r.sys.Params, kind) }

func has(params []model.Param, kind model.ParamKind) bool {
	return slices.ContainsFunc(params, func(p model.Param) bool { return p.Kind == kind })
}

// function returns the system's function, or its method as an expression.
func (r *runner) function() *jen.Statement {
	if r.sys.Method == "" {
		return jen.Id(r.sys.Name.Ident)
	}
	return jen.Parens(r.paramType(r.sys.Params[0])).Dot(r.sys.Method)
}

func (r *runner) signature() *jen.Statement {
	var params []jen.Code
	for _, p := range r.sys.Params {
		params = append(params, r.paramType(p))
	}
	signature := jen.Func().Params(params...)
	if r.sys.ReturnsError {
		signature.Error()
	}
	return signature
}

func (s *source) paramType(p model.Param) *jen.Statement {
	pointer := func(to jen.Code) *jen.Statement { return jen.Op("*").Add(to) }
	formed := func(t *jen.Statement) *jen.Statement {
		return [...]*jen.Statement{model.Value: t, model.Pointer: pointer(t), model.Slice: jen.Index().Add(t)}[p.Form]
	}
	generic := func(name string) *jen.Statement { return ecs(name).Types(s.typ(p.Data)) }
	switch p.Kind {
	case model.ComponentParam, model.ResourceParam:
		return formed(s.typ(p.Data))
	case model.EntityParam:
		return formed(ecs("Entity"))
	case model.TimeParam:
		return ecs("Time")
	case model.QueryParam:
		return s.name(queryType(p.Query))
	case model.LookupParam:
		if p.Write {
			return generic("LookupRW")
		}
		return generic("Lookup")
	case model.RelatedParam:
		return generic("Related")
	case model.OldParam:
		return generic("Old")
	case model.CommandsParam:
		return pointer(ecs("Commands"))
	case model.EventReaderParam:
		return generic("EventReader")
	case model.EventWriterParam:
		return pointer(generic("EventWriter"))
	case model.RandParam:
		return pointer(ecs("Rand"))
	case model.ArenaParam:
		return pointer(jen.Qual(model.ArenaPath, "Arena"))
	case model.PoolParam:
		return pointer(jen.Qual(model.JobPath, "Pool"))
	}
	return pointer(ecs("World"))
}
