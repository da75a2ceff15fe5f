package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/ecsgen/ecsgen/internal/model"
)

// callEntry returns the statements that pass a run of rows to the system's kernel.
func (r *runner) callEntry(args []jen.Code) []jen.Code {
	for i, p := range r.sys.Params {
		if (simdSystem{r.sys, r.kernel}).hasCompanion(i) {
			args = append(args, jen.Op("&").Add(r.companion(p, args[i])))
		}
	}
	entry := jen.Id(kernelEntry(r.pkg, r.sys))
	if len(r.kernel.Scratch) == 0 {
		return []jen.Code{entry.Call(args...)}
	}
	scratch, from, rows := jen.Id(r.names.name("scratch")), jen.Id(r.names.name("from")), jen.Lit(batchRows(r.kernel))
	r.setup = append(r.setup, jen.Var().Add(scratch).Id(scratchType(r.pkg, r.sys)))
	for i, p := range r.sys.Params {
		if takesColumn(p) {
			args[i] = impl("Batch").Call(args[i], from, rows)
		}
	}
	return []jen.Code{jen.For(jen.Add(from).Op(":=").Lit(0), jen.Add(from).Op("<").Id(r.n), jen.Add(from).Op("+=").Add(rows)).Block(
		entry.Call(append(args, jen.Op("&").Add(scratch))...),
	)}
}

// companion defines the companion of p, whose own value is in the local arg.
func (r *runner) companion(p model.Param, arg jen.Code) jen.Code {
	local := jen.Id(r.names.name(p.Companion()))
	define := jen.Add(local).Op(":=")
	switch {
	case p.Kind == model.RandParam:
		r.setup = append(r.setup, define.Add(r.method("RandKey")))
	case p.Optional && p.Uniform():
		r.perRun = append(r.perRun, define.Add(arg).Op("!=").Nil(), jen.Add(arg).Op("=").Add(impl("OrZero")).Call(arg))
	case p.Optional:
		zeros := jen.Id(r.names.name("zeros"))
		r.setup = append(r.setup, jen.Var().Add(zeros).Index().Add(r.typ(p.Data)))
		r.perRun = append(r.perRun, define.Add(arg).Op("!=").Nil(), jen.If(jen.Op("!").Add(local)).Block(
			jen.Add(arg).Op("=").Add(impl("Zeros")).Call(jen.Op("&").Add(zeros), jen.Id(r.n), r.arena()),
		))
	default:
		row, count := jen.Id(r.names.name("row")), jen.Id(r.names.name("count"))
		r.setup = append(r.setup,
			jen.List(local, count).Op(":=").List(jen.Qual(model.ArenaPath, "Alloc").Types(r.yieldedType(p)).Call(r.arena(), jen.Add(arg).Dot("Len").Call()), jen.Lit(0)),
			jen.For(jen.Add(row).Op(":=").Range().Add(arg).Dot("All").Call()).Block(
				jen.Add(local).Index(count).Op("=").Add(row),
				jen.Add(count).Op("++"),
			),
		)
	}
	return local
}

// arena returns the worker's arena, and has the runner reset it at the end.
func (r *runner) arena() jen.Code {
	r.cleanup = []jen.Code{r.method("Arena").Dot("Reset").Call()}
	return r.method("Arena")
}
