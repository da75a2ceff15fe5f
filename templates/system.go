package templates

import (
	"cmp"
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
	pure := map[*model.System]bool{}
	for _, sys := range in.Pure {
		pure[sys] = true
	}
	for _, sys := range s.pkg.Systems {
		r := s.newRunner(sys, in.KernelOf(sys))
		r.emit()
		table = append(table, r.describe(in.Rejected, pure[sys]))
	}
	name := s.pkg.SystemsName()
	s.doc("%s holds the package's systems, for schedules.", name)
	hidden := s.helper("Systems", "")
	s.export(name, hidden, jen.Index(jen.Op("...")).Op("*").Add(impl("System")).Add(lines(table...)))
	s.tellApart(hidden)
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
	if sys.Instance != nil {
		lit = append(lit, keyed("Var", jen.Parens(r.signature()).Call(jen.Id(sys.Name.Ident))))
	}
	var was []jen.Code
	for _, name := range sys.Was {
		was = append(was, jen.Lit(name.Text))
	}
	lit.list("Was", jen.String(), was)
	if r.ifName != "" {
		lit = append(lit, keyed("If", jen.Id(r.ifName)))
		lit.flag("IfTakesTime", slices.ContainsFunc(sys.Conditions, func(c model.Condition) bool { return has(c.Params, model.TimeParam) }))
	}
	r.describeWhen(&lit)
	lit.flag("Rejected", rejected)
	lit.flag("Exclusive", sys.Exclusive)
	lit.flag("Sync", sys.Sync)
	lit.flag("Split", sys.Split)
	lit.flag("PerEntity", sys.Mode == model.EachEntity)
	lit.flag("Pure", pure)
	if sys.Mode != model.Once {
		lit = append(lit, keyed("Rows", jen.Op("&").Add(impl("Filter")).Add(r.filter(r.columns, sys.Filter))))
	}
	for _, kind := range model.ParamKinds {
		if list := r.lists[kind]; list != nil {
			lit.list(kind.Info().Field, list.elem, list.values)
		} else if info := kind.Info(); info.Field != "" && !info.Direct {
			lit.flag(info.Field, r.takes(kind))
		}
	}
	lit.list("Reduce", impl("Reduction"), r.reductions)
	r.declList(&lit, "Added", sys.Added)
	r.declList(&lit, "Removed", sys.Removed)
	r.declList(&lit, "Changed", sys.Changed)
	r.declList(&lit, "ChangedResources", sys.ChangedResources)
	r.declList(&lit, "Touched", sys.Touched)
	return lines(lit...)
}

func (r *runner) takes(kind model.ParamKind) bool { return has(r.sys.Params, kind) }

func has(params []model.Param, kind model.ParamKind) bool {
	return slices.ContainsFunc(params, func(p model.Param) bool { return p.Kind == kind })
}

// function returns the system's function, or its method as an expression.
func (r *runner) function() *jen.Statement {
	if r.sys.Method == "" {
		return r.funcOf(r.sys)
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
	var t *jen.Statement
	info := p.Kind.Info()
	switch {
	case p.Query != nil:
		t = s.name(queryType(p.Query))
	case info.Type == "":
		t = s.typ(p.Data)
	case p.Write:
		t = jen.Qual(info.Package, cmp.Or(info.WriteType, info.Type))
	default:
		t = jen.Qual(info.Package, info.Type)
	}
	if info.Takes != nil {
		t.Types(s.typ(p.Data))
	}
	form := info.Form
	if info.Direct {
		form = p.Form
	}
	return [...]*jen.Statement{model.Value: t, model.Pointer: jen.Op("*").Add(t), model.Slice: jen.Index().Add(t)}[form]
}
